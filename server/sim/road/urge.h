/* Why a driver would change lanes: for its route, for speed, or to keep to the kerb. change.c does it. */
#pragma once

#include "server/sim/road/beside.h"

typedef enum Urge { URGE_NONE, URGE_ROUTE, URGE_SPEED } Urge;

/* Whether it is time to look for one. */
static inline bool urge_is_due(const Traffic *traffic, uint32_t vehicle) {
    bool is_unsuited = odometer_m(traffic->suited[vehicle], traffic->odometer[vehicle]) <= 0;
    return traffic_is_review(traffic, vehicle) | is_unsuited;
}

/* For the route, the side is the driver's `wish`; for speed, `beside` is where to. Only if there is no urge is its new
 * desire its own. */
Urge urge_find(Traffic *traffic, uint32_t vehicle, Beside *beside, float *desire);

/* Whether it could begin a change from the hold that its front is on. */
bool urge_may_act(const Traffic *traffic, const Driver *driver, const Hold *hold);

/* How far ahead it thinks of each change that its route needs. */
float urge_notice_m(const Traffic *traffic, const Hold *hold);
