/* Zones are drawn generously, so two vehicles can be in each other's way by the zones and not by their bodies. When one
 * is held up by a foe who stands waiting for it, it is measured past that foe's body as it really lies. If it
 * fits it goes, and the foe stands still until it is by. */
#include "server/sim/road/traffic.h"

#define STEP_M 0.25F
#define CLEARANCE_M 0.04F

static void extend(const Traffic *traffic, Trail *trail, uint32_t lane) {
    uint32_t last = trail->count - 1;
    if (trail->count < TRAIL_LIMIT) {
        trail->lanes[trail->count] = lane;
        trail->starts_m[trail->count++] = trail->starts_m[last] + traffic->lanes[trail->lanes[last]].length_m;
    }
}

static bool fits_past(const Traffic *traffic, uint32_t vehicle, float way_m, uint32_t foe) {
    const Driver *driver = &traffic->drivers[vehicle];
    Trail trail = holds_trail(traffic, vehicle, driver->length_m);
    if (driver->next_link != NONE) {
        extend(traffic, &trail, driver->next_link);
    }
    const Lane *last = &traffic->lanes[trail.lanes[trail.count - 1]];
    if (lane_is_link(last)) {
        extend(traffic, &trail, last->link.to);
    }
    float unit_m = driver->length_m / (float)driver->units;
    float width_m = traffic_type(traffic, driver)->size.x + 2 * CLEARANCE_M;
    int32_t steps = maths_floor(way_m / STEP_M) + 1;
    for (uint32_t unit = 0; unit < traffic->drivers[foe].units; unit++) {
        Box standing;
        traffic_place(traffic, foe, unit, &standing);
        for (int32_t step = maths_floor((unit_m - driver->length_m) / STEP_M); step <= steps; step++) {
            Box box = trail_box(traffic->graph, &trail, (float)step * STEP_M, unit_m, width_m);
            if (boxes_overlap(&box, &standing)) {
                return false;
            }
        }
    }
    return true;
}

static bool can_be_halted(const Traffic *traffic, uint32_t foe, uint32_t vehicle) {
    Driver *its = &traffic->drivers[foe];
    return traffic->speed_mps[foe] == 0 && its->shadow == NONE && traffic->drivers[vehicle].shadow == NONE &&
           awaited_room(its->awaited, vehicle) &&
           (slip_has_halted(traffic, foe, vehicle) || priority_waits_on(traffic, foe, vehicle));
}

/* `claims` is as in an Awaited. */
static void halt(Traffic *traffic, uint32_t foe, uint32_t vehicle, Odometer claims, float way_m) {
    awaited_add(awaited_room(traffic->drivers[foe].awaited, vehicle),
                (Awaited){vehicle, traffic->odometer[foe], claims, odometer_plus(traffic->odometer[vehicle], way_m)});
    traffic->limit[foe] = traffic->odometer[foe];
    traffic_rouse(traffic, foe);
}

bool slip_is_possible(const Traffic *traffic, const Bid *bid, const Zone *zone, uint32_t foe, Verdict *verdict) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    uint32_t nth = 0;
    while (nth < verdict->halted_count && verdict->halted[nth].vehicle != foe) {
        nth++;
    }
    float way_m = zone->mine.leave_m + driver->length_m - bid->front_m;
    if (driver->refusal != LIMIT_CROSSING || nth == SLIP_LIMIT || slip_has_halted(traffic, bid->vehicle, foe) ||
        !can_be_halted(traffic, foe, bid->vehicle) || !fits_past(traffic, bid->vehicle, way_m, foe)) {
        return false;
    }
    verdict->halted_count += nth == verdict->halted_count;
    verdict->halted[nth].vehicle = foe;
    verdict->halted[nth].way_m = maths_max(verdict->halted[nth].way_m, way_m);
    return true;
}

void slip_halt_others(Traffic *traffic, const Hold *hold, const Verdict *verdict) {
    for (uint32_t i = 0; i < verdict->halted_count; i++) {
        halt(traffic, verdict->halted[i].vehicle, hold->vehicle, odometer_plus(hold->origin, hold->cleared_m),
             verdict->halted[i].way_m);
    }
}

/* How far it has to go to be out of every zone that it has claimed along with the foe; 0 if there is none. */
static float way_out_m(const Traffic *traffic, const Driver *driver, uint32_t foe) {
    float way_m = 0;
    for (uint32_t index = driver->first; index != NONE; index = traffic->holds[index].next) {
        const Hold *hold = &traffic->holds[index];
        const Course *course = traffic_course(traffic, hold->lane, driver);
        for (uint32_t gate = 0; gate < hold->gate; gate++) {
            Slice zones = traffic_gate(traffic, course, gate)->zones;
            for (uint32_t i = zones.first; i < zones.first + zones.count; i++) {
                const Zone *zone = &traffic->zones->zones.items[i];
                for (uint32_t its = traffic->drivers[foe].first; its != NONE; its = traffic->holds[its].next) {
                    bool is_shared = traffic->holds[its].lane == zone->theirs.lane &&
                                     side_applies(&zone->mine, hold->via) &&
                                     hold_claims(traffic, &traffic->holds[its], zone);
                    way_m = is_shared ? maths_max(way_m, zone->mine.leave_m - hold_tail_m(traffic, hold)) : way_m;
                }
            }
        }
    }
    return way_m;
}

void slip_untie(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    uint32_t foe = driver->blocker;
    if (foe == NONE || traffic->drivers[foe].blocker != vehicle || traffic->drivers[foe].presence != PRESENCE_ON_ROAD ||
        traffic->speed_mps[vehicle] > 0 || foe == driver->foe || !can_be_halted(traffic, foe, vehicle)) {
        return;
    }
    float way_m = way_out_m(traffic, driver, foe);
    if (way_m > 0 && fits_past(traffic, vehicle, way_m, foe)) {
        Awaited *awaited = awaited_room(driver->awaited, foe);
        if (awaited) {
            awaited->vehicle = NONE;
        }
        halt(traffic, foe, vehicle, traffic->odometer[vehicle] - 1, way_m);
    }
}
