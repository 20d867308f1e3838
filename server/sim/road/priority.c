/* The right of way: who is coming that must be let past, and who has waited long enough to be let out. */
#include "server/sim/road/traffic.h"

#define SPARE_S 1.0F      /* between one that yields leaving a zone, and one with priority getting there */
#define LOOK_BACK_S 10.0F /* at the speed limit */
#define PLEADING_M 25.0F  /* from a gate on a lane to the farthest zone that a plea is for */

enum { FOES_PER_LANE = 3, LOOK_BACK_LANES = 4, TURN_TICKS = 2 * TICKS_PER_S };

_Static_assert(TURN_TICKS - REVIEW_TICKS >= 0, "a calm driver notes that it has moved only at its review");

float priority_time_to_cover_s(const Traffic *traffic, uint32_t vehicle, float distance_m, float top_mps) {
    const VehicleType *type = traffic_type(traffic, &traffic->drivers[vehicle]);
    float accel_mps2 = type->accel_mps2 * (1 - type->dawdle / 3);
    float speed_mps = traffic->speed_mps[vehicle];
    top_mps = maths_max(top_mps, maths_max(speed_mps, STANDING_MPS));
    distance_m = maths_max(distance_m, 0);
    float end_mps = maths_min(sqrtf(speed_mps * speed_mps + 2 * accel_mps2 * distance_m), top_mps);
    float gaining_s = (end_mps - speed_mps) / accel_mps2;
    return gaining_s + (distance_m - gaining_s * (speed_mps + end_mps) / 2) / top_mps;
}

bool priority_waits_on(const Traffic *traffic, uint32_t waiter, uint32_t vehicle) {
    for (uint32_t hops = 0; waiter != NONE && hops < 4 * CHAIN_LIMIT && traffic->speed_mps[waiter] < 1; hops++) {
        waiter = driver_awaits(&traffic->drivers[waiter]);
        if (waiter == vehicle) {
            return true;
        }
    }
    return false;
}

static bool waits_for_a_gap(const Driver *driver) {
    return driver->refusal == LIMIT_CROSSING || driver->refusal == LIMIT_PRIORITY || driver->refusal == LIMIT_COURTESY;
}

static Tick waited_ticks(const Traffic *traffic, const Driver *driver) {
    return waits_for_a_gap(driver) ? traffic_since(traffic, driver->refused_since) : 0;
}

/* One that yields, and what it needs. */
typedef struct Watch {
    const Traffic *traffic;
    const Zone *zone;
    uint32_t vehicle;
    float clear_s;   /* until its tail is out of the zone */
    float clear_mps; /* its speed then */
} Watch;

/* Nobody waits for a vehicle that cannot go, or that is itself waiting for them. */
static bool is_coming(const Watch *watch, uint32_t foe, float distance_m) {
    const Traffic *traffic = watch->traffic;
    const Driver *driver = &traffic->drivers[foe];
    float speed_mps = traffic->speed_mps[foe];
    bool hindered =
        driver->refusal == LIMIT_NO_ROOM || driver->refusal == LIMIT_SIGNAL || driver->refusal >= LIMIT_LANE;
    if (driver->bulk != watch->zone->bulk || hindered || (speed_mps < STANDING_MPS && driver->limit == LIMIT_LEADER) ||
        priority_waits_on(traffic, foe, watch->vehicle)) {
        return false;
    }
    if (traffic->def->cautious) {
        float to_line_m = distance_m - watch->zone->theirs.enter_m;
        return to_line_m <= maths_max(traffic->def->yield_m, follow_horizon_m(traffic, foe));
    }
    float top_mps = driver_speed_on(driver, &traffic->lanes[watch->zone->theirs.lane]);
    float needed_s = watch->clear_s + SPARE_S;
    if (watch->zone->theirs.lead_m < INFINITY && speed_mps > watch->clear_mps) {
        float closing_mps = speed_mps - watch->clear_mps;
        needed_s += closing_mps * closing_mps / (2 * traffic->decel_mps2[foe] * speed_mps);
    }
    return priority_time_to_cover_s(traffic, foe, distance_m, top_mps) < needed_s;
}

/* Whether the vehicle, which has no leave beyond its hold's lane yet, means to take the link after `edges` more. */
static bool is_bound_for(const Traffic *traffic, const Hold *hold, uint32_t first_link, uint32_t edges, uint32_t link) {
    const Driver *driver = &traffic->drivers[hold->vehicle];
    uint32_t step = hold->step + edges + 1;
    uint32_t exit = traffic->lanes[traffic->lanes[link].link.to].edge;
    return driver->next_link == first_link && &traffic->holds[driver->last] == hold &&
           (edges == 0 || step >= driver->plan_end || plan_step(traffic, hold->vehicle, step)->edge == exit);
}

/* Looks up the lane that leads to `link`, whose start is `distance_m` from the zone, and on up the lanes before. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than LOOK_BACK_LANES */
static uint32_t find_upstream(const Watch *watch, uint32_t link, float distance_m, uint32_t edges) {
    const Traffic *traffic = watch->traffic;
    if (lamp_stops(traffic->lamps[link])) {
        return NONE;
    }
    uint32_t from = traffic->lanes[link].link.from;
    const Lane *lane = &traffic->lanes[from];
    distance_m += lane->length_m;
    uint32_t seen = 0;
    for (uint32_t index = traffic->lane_first[from]; index != NONE && seen < FOES_PER_LANE;
         index = traffic->holds[index].behind) {
        const Hold *hold = &traffic->holds[index];
        if (hold->cleared_m == INFINITY || hold->vehicle == watch->vehicle) {
            continue;
        }
        if (is_bound_for(traffic, hold, link, edges, watch->zone->theirs.lane)) {
            return is_coming(watch, hold->vehicle, distance_m - hold_front_m(traffic, hold)) ? hold->vehicle : NONE;
        }
        seen += traffic->speed_mps[hold->vehicle] < 1 ? FOES_PER_LANE : 1;
    }
    bool looks_on = seen < FOES_PER_LANE && edges + 1 < LOOK_BACK_LANES &&
                    distance_m < lane->speed_mps * maths_min(watch->clear_s + 2 * SPARE_S, LOOK_BACK_S);
    for (uint32_t i = 0; looks_on && i < lane->in.count; i++) {
        uint32_t before = traffic->graph->ways[lane->in.first + i];
        uint32_t foe = find_upstream(watch, before, distance_m + traffic->lanes[before].length_m, edges + 1);
        if (foe != NONE) {
            return foe;
        }
    }
    return NONE;
}

/* A driver who has waited beyond its patience no longer yields. */
uint32_t priority_find_foe(const Traffic *traffic, const Bid *bid, const Zone *zone) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    if (waited_ticks(traffic, driver) >= traffic->def->patience_ticks) {
        return NONE;
    }
    float way_m = zone->mine.leave_m + driver->length_m - bid->front_m;
    float top_mps = driver_speed_on(driver, &traffic->lanes[zone->mine.lane]);
    Watch watch = {traffic, zone, bid->vehicle, priority_time_to_cover_s(traffic, bid->vehicle, way_m, top_mps), 0};
    watch.clear_mps = maths_min(top_mps, 2 * way_m / maths_max(watch.clear_s, TICK_S));
    for (uint32_t index = traffic->lane_first[zone->theirs.lane]; index != NONE; index = traffic->holds[index].behind) {
        const Hold *hold = &traffic->holds[index];
        if (hold->cleared_m <= zone->theirs.enter_m) {
            return is_coming(&watch, hold->vehicle, zone->theirs.enter_m - hold_front_m(traffic, hold)) ? hold->vehicle
                                                                                                        : NONE;
        }
    }
    return find_upstream(&watch, zone->theirs.lane, zone->theirs.enter_m, 0);
}

static bool pleads_for(const Traffic *traffic, uint32_t pleader, const Zone *zone) {
    const Driver *driver = &traffic->drivers[pleader];
    if (driver->presence != PRESENCE_ON_ROAD || driver->bulk != zone->bulk || !waits_for_a_gap(driver)) {
        return false;
    }
    const Hold *hold = &traffic->holds[driver->last];
    if (!side_applies(&zone->theirs, hold->via)) {
        return false;
    }
    if (hold->lane == zone->theirs.lane) {
        return hold->cleared_m <= zone->theirs.enter_m && zone->theirs.enter_m < hold->cleared_m + PLEADING_M;
    }
    Slice gates = traffic_course(traffic, zone->theirs.lane, driver)->gates;
    return driver->next_link == zone->theirs.lane &&
           (gates.count == 1 || zone->theirs.enter_m < traffic->zones->gates.items[gates.first + 1].at_m);
}

/* One who must yield is let out after its patience, and anyone else after a moment, so that streams take turns. The
 * order is strict, so that of any number who wait for each other exactly one goes. */
uint32_t priority_find_pleader(const Traffic *traffic, const Bid *bid, const Zone *zone) {
    uint32_t pleader = traffic->lane_plea[zone->theirs.lane];
    if (pleader == NONE || pleader == bid->vehicle || !pleads_for(traffic, pleader, zone)) {
        return NONE;
    }
    const Driver *driver = &traffic->drivers[pleader];
    Rule rule = traffic->lanes[zone->theirs.lane].link.rule;
    Tick patience = driver->meek && zone->precedence != PRECEDENCE_NONE ? traffic->def->patience_ticks
                    : rule == RULE_ALL_WAY || rule == RULE_ZIPPER       ? 0
                                                                        : TURN_TICKS;
    Tick waited = waited_ticks(traffic, driver);
    Tick longer = waited - waited_ticks(traffic, &traffic->drivers[bid->vehicle]);
    bool is_blocked = driver->refusal == LIMIT_CROSSING &&
                      traffic_since(traffic, traffic->drivers[driver->foe].moved_at) > TURN_TICKS;
    return waited >= patience && (longer > 0 || (longer == 0 && pleader < bid->vehicle)) && !is_blocked &&
                   !priority_waits_on(traffic, pleader, bid->vehicle)
               ? pleader
               : NONE;
}
