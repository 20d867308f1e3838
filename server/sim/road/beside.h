/* The lane on one side of a hold, and the vehicles there. A side is 1 away from the kerb, or -1. */
#pragma once

#include "server/sim/road/traffic.h"

typedef struct Beside {
    uint32_t lane; /* NONE if it may not go there */
    float front_m;
    const Hold *ahead, *behind; /* or NULL */
} Beside;

uint32_t beside_lane(const Traffic *traffic, const Hold *hold, int32_t side); /* as in a Beside */

/* Places on the lanes of an edge are taken to be in proportion. `exactly` corrects that where the shapes are unlike. */
Beside beside_look(const Traffic *traffic, const Hold *hold, int32_t side, bool exactly);

/* Each is less the gap that the follower must keep. */
float beside_gap_ahead_m(const Traffic *traffic, const Driver *driver, const Beside *beside);
float beside_gap_behind_m(const Traffic *traffic, const Driver *driver, const Beside *beside, const Hold *behind);

bool beside_has_gap(const Traffic *traffic, uint32_t vehicle, const Beside *beside, float share_of_headway);
