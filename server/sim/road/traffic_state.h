/* The state of the traffic, shared by the files of this folder.
 *
 * A vehicle has a *hold* on every lane and link that it is on or has been cleared for. Each lane keeps its holds in a
 * queue, in the order of travel. A hold measures the front bumper from the start of its own lane: negative before the
 * vehicle gets there, and past the lane's length until its tail has left. So a vehicle's leaders are the holds in front
 * of its own. That one rule looks across lane ends and seams, and covers a leader who turns off or has merged in.
 *
 * What the queues cannot see, the zones do (zones.h). A vehicle may not pass a gate until it has been given leave.
 *
 * Every tick, each vehicle follows one leader and keeps short of one fixed limit. Only every fifth does its driver
 * *think*: ask at gates, change lanes, and choose that leader and limit anew. In between they can only be too strict,
 * since the place where a leader could stop never comes nearer. */
#pragma once

#include "server/sim/road/body.h"
#include "server/sim/road/driver.h"
#include "server/sim/road/roads.h"
#include "server/sim/road/router.h"
#include "server/sim/road/signals.h"
#include "server/sim/road/sketch.h"

#define THINK_S (THINK_TICKS * TICK_S)
#define ALERT_S 0.3F /* the reaction of a driver who is ready for it; more than the time between thoughts */
#define CHANGE_S 3.0F
#define STANDING_MPS 0.1F
#define LINE_MARGIN_M 0.3F           /* it stops this far short of a gate */
#define BRAKING_MPS (0.5F * THINK_S) /* lost between two thoughts, it lights the brake lights */
#define EARLY_SHARE 0.8F             /* of its braking, which it uses for a lower speed limit */
#define MARGIN_S 0.15F               /* it always keeps this much of its headway */

enum { THINK_TICKS = 5, REVIEW_TICKS = 2 * TICKS_PER_S };
enum { SLIP_LIMIT = 4, INCIDENT_LIMIT = 16, CHAIN_LIMIT = 12, ZONE_BATCH = 64 };
enum { SQUAD = 16, WAVE_SQUADS = 256 }; /* think.c */
enum { EXTRA_NAME_SIZE = 63, EXTRA_EDGE_LIMIT = 64 };

/* A collision or a removal, with who waited for whom. */
typedef struct Incident {
    Tick at;
    uint32_t count;
    float x, y, z;
    struct {
        uint32_t departure, lane, limit;
    } chain[CHAIN_LIMIT];
} Incident;

typedef struct Totals {
    uint64_t begun; /* departures, listed or added, that no longer wait */
    uint64_t inserted, arrived, collisions, teleports, removed, added, reroutes, lane_changes, missed_stops;
    Tick duration_ticks;
    double time_loss_s;
    uint32_t running, parked;       /* the second are among the first */
    uint32_t slots;                 /* none from here on has been used */
    uint32_t first_freed, freed;    /* in the ring of slots that may be used again */
    uint32_t free_hold, free_holds; /* the first of a list, or NONE; and how many are in it, or new */
    uint32_t new_hold;              /* none from here on has been used */
    Stamp siren_at;                 /* when one last sounded */
    uint32_t due;                   /* departures that have joined the queue for their lane */
} Totals;

typedef struct LaneTotals {
    uint64_t passed; /* vehicles that have left by its end */
    double time_loss_s;
} LaneTotals;

typedef struct CrossingState {
    Tick asked_until;
    uint64_t users;
} CrossingState;

/* Until then, a junction is kept for the traffic from one edge. */
typedef struct Siren {
    Tick until;
    uint32_t vehicle, edge;
} Siren;

/* A vehicle added by command, or sent on an errand. */
typedef struct Extra {
    Departure departure;
    uint32_t edges[EXTRA_EDGE_LIMIT];
    char name[EXTRA_NAME_SIZE];
    bool used;
} Extra;

#define TRAFFIC_STATE(X)                                                                                             \
    X(Odometer, odometer, vehicles)                                                                                  \
    X(float, speed_mps, vehicles)                                                                                    \
    X(float, urge_mps, vehicles) /* what it adds to its speed in a tick, if it may */                                \
    X(float, cap_mps, vehicles)  /* the most that its urge may take it to */                                         \
    X(float, decel_mps2, vehicles)                                                                                   \
    X(float, headway_s, vehicles)                                                                                    \
    X(uint32_t, leader, vehicles)        /* itself, if it has none */                                                \
    X(Odometer, leader_offset, vehicles) /* makes the readings' difference the free gap */                           \
    X(float, leader_braking, vehicles)   /* makes its speed squared a braking distance */                            \
    X(Odometer, limit, vehicles)                                                                                     \
    X(Odometer, milestone, vehicles) /* where it arrives, or crosses a seam */                                       \
    X(Odometer, rest, vehicles)   /* where it will come to stand, as things are; FAR_M on if nothing will stop it */ \
    X(Odometer, suited, vehicles) /* up to here it knows whether its lane suits its route */                         \
    X(float, thought_mps, vehicles)                                                                                  \
    X(Odometer, calm_until, vehicles) /* these three as in calm.c */                                                 \
    X(Odometer, calm_sight, vehicles)                                                                                \
    X(uint32_t, calm_pace, vehicles)                                                                                 \
    X(Odometer, own_rest, vehicles) /* its `rest`, if it had no leader */                                            \
    X(Driver, drivers, vehicles)                                                                                     \
    X(FinishedTrip, trips, vehicles) /* so far */                                                                    \
    X(PlanStep, plans, planners *(size_t)PLAN_STEPS)                                                                 \
    X(uint32_t, freed, vehicles)                                                                                     \
    X(Hold, holds, holds)                                                                                            \
    X(uint32_t, lane_first, lanes)                                                                                   \
    X(uint32_t, lane_last, lanes)                                                                                    \
    X(uint32_t, lane_count, lanes)                                                                                   \
    X(uint32_t, bulk_count, lanes *(size_t)bulks) /* as the courses are numbered */                                  \
    X(uint32_t, lane_plea, lanes)                 /* who was last refused it */                                      \
    X(bool, lane_closed, lanes)                                                                                      \
    X(LaneTotals, lane_totals, lanes)                                                                                \
    X(SignalState, signals, signals)                                                                                 \
    X(char, lamps, lanes)           /* as in Signals */                                                              \
    X(bool, lane_has_waiter, lanes) /* a departure from it has a slot, and waits for room */                         \
    X(CrossingState, crossings, crossings)                                                                           \
    X(Siren, sirens, junctions)                                                                                      \
    X(Extra, extras, extras)                                                                                         \
    X(uint32_t, trailer_owner, trailers)                                                                             \
    X(Incident, collisions, INCIDENT_LIMIT) /* the latest, in a ring */                                              \
    X(Incident, teleports, INCIDENT_LIMIT)                                                                           \
    X(Totals, totals, 1)

typedef struct Traffic {
    TRAFFIC_STATE(STATE_MEMBER)
    const RoadsDef *def;
    const LaneGraph *graph;
    const Lane *lanes;
    const Zones *zones;
    Signals programs;
    const struct Exit *exits; /* prospects.c */
    Context *context;
    Dice dice;
    uint32_t capacity, extra_count;
    uint32_t trailer_count, most_units; /* of the vehicles that bend */
    uint32_t *next_waiter;              /* by departure: the next from the same lane */
    uint32_t *heads, head_count;        /* the lanes that have a signal at their end */
    EntityId first_head_id;
    bool any_reroute; /* some departure looks for a quicker way now and then */
    bool all_wander;  /* of the scene's own vehicles, so that only the extras have plans */
    Sketch sketch;

    /* Scratch. */
    Router *router;
    float *leader_room_m;
    uint16_t *called; /* by squad: a bit for each that needs attention */
    Odometer *next_rest;
    struct Easing *easings;
    struct Overlaps *overlaps;
} Traffic;

typedef enum Draw { DRAW_WAY, DRAW_DAWDLE, DRAW_LANE, DRAW_POSITION, DRAW_SPEED } Draw;

static inline Tick traffic_now(const Traffic *traffic) {
    return *traffic->context->now;
}

static inline Stamp traffic_stamp(const Traffic *traffic) {
    return (Stamp)traffic_now(traffic);
}

static inline Tick traffic_since(const Traffic *traffic, Stamp stamp) {
    return traffic_stamp(traffic) - stamp;
}

/* Those that have a slot in use. The arrays are whole squads long. */
static inline uint32_t traffic_squads(const Traffic *traffic) {
    return (traffic->totals->slots + SQUAD - 1) / SQUAD;
}

/* Whether this thought is the one in every two seconds at which it takes stock. A squad does so together. */
static inline bool traffic_is_review(const Traffic *traffic, uint32_t vehicle) {
    return (traffic_stamp(traffic) + vehicle / SQUAD) % REVIEW_TICKS < THINK_TICKS;
}

/* From a thought to the next review. */
static inline uint32_t traffic_ticks_to_review(const Traffic *traffic, uint32_t vehicle) {
    return REVIEW_TICKS - (traffic_stamp(traffic) + vehicle / SQUAD) % REVIEW_TICKS / THINK_TICKS * THINK_TICKS;
}

/* Something has changed that a calm driver would not notice. */
static inline void traffic_rouse(const Traffic *traffic, uint32_t vehicle) {
    traffic->calm_until[vehicle] = traffic->odometer[vehicle];
}

static inline void hold_rouse_follower(Traffic *traffic, const Hold *hold) {
    if (hold->behind != NONE) {
        traffic_rouse(traffic, traffic->holds[hold->behind].vehicle);
    }
}

static inline Dice traffic_dice(const Traffic *traffic, uint32_t vehicle) {
    return dice_for(traffic->dice, (uint64_t)traffic_now(traffic) << 24 ^ vehicle);
}

/* Those after the scene's own are the extras. */
static inline const Departure *traffic_departure(const Traffic *traffic, uint32_t departure) {
    uint32_t listed = traffic->def->demand.departures.count;
    return departure < listed ? &traffic->def->demand.departures.items[departure]
                              : &traffic->extras[departure - listed].departure;
}

static inline const uint32_t *traffic_waypoints(const Traffic *traffic, uint32_t departure) {
    const Demand *demand = &traffic->def->demand;
    return departure < demand->departures.count
               ? &demand->waypoints.items[demand->departures.items[departure].route.first]
               : traffic->extras[departure - demand->departures.count].edges;
}

static inline const VehicleType *traffic_type(const Traffic *traffic, const Driver *driver) {
    return &traffic->def->demand.types.items[driver->type];
}

static inline const Course *traffic_course(const Traffic *traffic, uint32_t lane, const Driver *driver) {
    return zones_course(traffic->zones, lane, driver->bulk);
}

static inline const Gate *traffic_gate(const Traffic *traffic, const Course *course, uint32_t nth) {
    return &traffic->zones->gates.items[course->gates.first + nth];
}

static inline float hold_front_m(const Traffic *traffic, const Hold *hold) {
    return odometer_m(traffic->odometer[hold->vehicle], hold->origin);
}

static inline float hold_tail_m(const Traffic *traffic, const Hold *hold) {
    return hold_front_m(traffic, hold) - hold->length_m;
}

static inline bool side_applies(const ZoneSide *side, uint32_t via) {
    return (side->via == VIA_ANY) | (side->via == via);
}

/* Whether the hold has a claim on the other side of the zone, and has yet to leave it. */
static inline bool hold_claims(const Traffic *traffic, const Hold *hold, const Zone *zone) {
    return hold->cleared_m > zone->theirs.enter_m && hold->bulk == zone->bulk &&
           side_applies(&zone->theirs, hold->via) && hold_tail_m(traffic, hold) < zone->theirs.leave_m;
}

/* Whether a foe has leave to go right through, and those ahead of it seem about to let it. */
static inline bool zone_is_sure_to_be_left(const Traffic *traffic, const Zone *zone, const Hold *foe) {
    const Driver *driver = &traffic->drivers[foe->vehicle];
    const Hold *last = &traffic->holds[driver->last];
    float sure_m = maths_min(last->cleared_m - LINE_MARGIN_M - hold_front_m(traffic, last),
                             odometer_m(traffic->rest[foe->vehicle], traffic->odometer[foe->vehicle]));
    return sure_m >= zone->theirs.leave_m - hold_tail_m(traffic, foe);
}

/* The first hold that might; NONE if the lane has nobody of that bulk. */
static inline uint32_t zone_first_foe(const Traffic *traffic, const Zone *zone) {
    uint32_t lane = zone->theirs.lane;
    return traffic->bulk_count[lane * traffic->zones->bulk_count + zone->bulk] ? traffic->lane_first[lane] : NONE;
}

/* Of up to ZONE_BATCH zones from the first, a bit for each that may have somebody on its other side. Sifting them
 * without a branch lets their cache misses overlap. */
static inline uint64_t zones_sift(const Traffic *traffic, uint32_t first, uint32_t count) {
    const ZoneTag *tags = &traffic->zones->tags[first];
    uint32_t bulks = traffic->zones->bulk_count;
    uint64_t busy = 0;
    for (uint32_t i = 0; i < MIN(count, ZONE_BATCH); i++) {
        const uint32_t *counts = &traffic->bulk_count[tags[i].bulk];
        busy |= (uint64_t)((counts[tags[i].lane * bulks] | counts[tags[i].feeder * bulks]) > 0) << i;
    }
    return busy;
}

static inline float driver_speed_on(const Driver *driver, const Lane *lane) {
    return maths_min(lane->speed_mps * driver->speed_factor, driver->top_mps);
}

/* By lane; NULL for one that is let through. */
static inline const bool *driver_closures(const Traffic *traffic, const Driver *driver) {
    return driver->has_access ? NULL : traffic->lane_closed;
}

static inline bool driver_is_barred(const Traffic *traffic, const Driver *driver, uint32_t lane) {
    return traffic->lane_closed[lane] && !driver->has_access;
}

static inline bool driver_limps(const Traffic *traffic, const Driver *driver) {
    return traffic_now(traffic) < driver->mended_at;
}

static inline float traffic_braking_m(const Traffic *traffic, uint32_t vehicle) {
    return traffic->speed_mps[vehicle] * traffic->speed_mps[vehicle] / (2 * traffic->decel_mps2[vehicle]);
}
