/* Keeping things moving: new routes for those whose way is shut or slow, and removal as the last resort. */
#include "server/sim/road/traffic.h"

enum {
    RETRY_TICKS = 10 * TICKS_PER_S,      /* between searches for a way, when there was none */
    WRONG_LANE_TICKS = 20 * TICKS_PER_S, /* standing in a lane that does not go its way, before it goes the lane's */
    NO_ROOM_TICKS = 60 * TICKS_PER_S,    /* standing before a full road, before it takes another */
    WANDER_TICKS = 5 * TICKS_PER_S,      /* the same, for one that has no route */
    FLOWING_TICKS = 10 * TICKS_PER_S,    /* a vehicle that has moved as lately as this is not stuck */
    WALK_LIMIT = 1024,
};

void gridlock_note(const Traffic *traffic, Incident *incident, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    if (incident->count == 0) {
        Box box;
        traffic_place(traffic, vehicle, 0, &box);
        *incident = (Incident){.at = traffic_now(traffic), .x = box.centre.x, .y = box.centre.y, .z = box.centre.z};
    }
    incident->chain[incident->count].departure = driver->departure;
    incident->chain[incident->count].lane = holds_front(traffic, driver)->lane;
    incident->chain[incident->count++].limit = driver->limit != LIMIT_NONE ? driver->limit : driver->refusal;
}

static uint32_t awaited_on_road(const Traffic *traffic, uint32_t vehicle) {
    uint32_t other = driver_awaits(&traffic->drivers[vehicle]);
    return other != NONE && traffic->drivers[other].presence == PRESENCE_ON_ROAD ? other : NONE;
}

/* Of a queue, the chain names only the first and the last. It ends where it comes round to a vehicle again. */
static void note_chain(const Traffic *traffic, Incident *incident, uint32_t vehicle) {
    bool after_leader = false;
    for (uint32_t hops = 0; vehicle != NONE && hops < WALK_LIMIT && incident->count < CHAIN_LIMIT; hops++) {
        const Driver *driver = &traffic->drivers[vehicle];
        bool is_repeat = false;
        for (uint32_t i = 0; i < incident->count; i++) {
            is_repeat |= incident->chain[i].departure == driver->departure;
        }
        if (is_repeat || !after_leader || driver->limit != LIMIT_LEADER) {
            gridlock_note(traffic, incident, vehicle);
        }
        after_leader = driver->limit == LIMIT_LEADER;
        vehicle = is_repeat ? NONE : awaited_on_road(traffic, vehicle);
    }
}

/* Removing one from the middle of a queue would free nobody, and a queue that is moving at its head will clear. */
static bool is_hopeless(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    bool is_overdue = traffic_since(traffic, driver->moved_at) >= 2 * traffic->def->stuck_ticks;
    bool only_leaders = driver->limit == LIMIT_LEADER;
    uint32_t other = awaited_on_road(traffic, vehicle);
    for (uint32_t hops = 0; other != NONE && other != vehicle && hops < WALK_LIMIT; hops++) {
        const Driver *its = &traffic->drivers[other];
        if (its->resume_at) {
            return hops == 0 || driver->limit != LIMIT_LEADER;
        }
        if (traffic_since(traffic, its->moved_at) < FLOWING_TICKS) {
            return is_overdue && driver->limit != LIMIT_LEADER;
        }
        only_leaders &= its->limit == LIMIT_LEADER;
        other = awaited_on_road(traffic, other);
    }
    return driver->limit != LIMIT_LEADER || (other == vehicle && only_leaders) || is_overdue;
}

static void remove_stuck(Traffic *traffic, uint32_t vehicle) {
    Incident *incident = &traffic->teleports[traffic->totals->teleports++ % INCIDENT_LIMIT];
    incident->count = 0;
    note_chain(traffic, incident, vehicle);
    trips_emit(traffic, vehicle, EVENT_VEHICLE_TELEPORTED);
    trips_remove(traffic, vehicle);
}

static void find_another_way(Traffic *traffic, uint32_t vehicle, Tick stood) {
    Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->last];
    Tick since = traffic_since(traffic, driver->routed_at);
    Tick period = traffic_departure(traffic, driver->departure)->reroute_ticks;
    if (driver->must_replan && since >= RETRY_TICKS) {
        driver->must_replan = !plan_reroute(traffic, vehicle, NONE, NONE) || driver->must_replan;
        if (driver->must_replan && driver->serial) {
            driver->has_access = true;
            driver->must_replan = false;
            gates_choose_link(traffic, vehicle);
        }
    } else if (driver->refusal == LIMIT_LANE && stood >= WRONG_LANE_TICKS && since >= RETRY_TICKS) {
        plan_reroute(traffic, vehicle, hold->lane, NONE);
    } else if (driver->refusal == LIMIT_NO_ROOM && driver->next_link != NONE && MIN(stood, since) >= NO_ROOM_TICKS) {
        plan_reroute(traffic, vehicle, hold->lane, traffic->lanes[traffic->lanes[driver->next_link].link.to].edge);
    } else if (period > 0 && since >= period) {
        plan_reroute(traffic, vehicle, NONE, NONE);
    }
}

bool gridlock_is_near(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    Tick stood = traffic_since(traffic, driver->moved_at);
    Tick period = traffic->any_reroute ? traffic_departure(traffic, driver->departure)->reroute_ticks : 0;
    return driver->must_replan || (period > 0 && traffic_since(traffic, driver->routed_at) >= period) ||
           (traffic->def->stuck_ticks > 0 && stood >= traffic->def->stuck_ticks) ||
           (stood >= WANDER_TICKS && driver->refusal >= LIMIT_NO_ROOM && driver->refusal != LIMIT_SIGNAL);
}

void gridlock_avoid(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    Tick stood = traffic_since(traffic, driver->moved_at);
    if (driver->presence != PRESENCE_ON_ROAD) {
        return;
    }
    if (traffic->def->stuck_ticks > 0 && stood >= traffic->def->stuck_ticks && is_hopeless(traffic, vehicle)) {
        remove_stuck(traffic, vehicle);
    } else if (driver->plan_end > 0) {
        find_another_way(traffic, vehicle, stood);
    } else if (driver->refusal >= LIMIT_NO_ROOM && driver->refusal != LIMIT_SIGNAL &&
               MIN(stood, traffic_since(traffic, driver->routed_at)) >= WANDER_TICKS) {
        driver->routed_at = traffic_stamp(traffic);
        gates_choose_link(traffic, vehicle);
    }
}

/* Each looks for its new way when it next thinks. */
void gridlock_review_plans(Traffic *traffic) {
    for (uint32_t vehicle = 0; vehicle < traffic->totals->slots; vehicle++) {
        Driver *driver = &traffic->drivers[vehicle];
        traffic->suited[vehicle] = traffic->odometer[vehicle];
        traffic_rouse(traffic, vehicle);
        if (driver->presence != PRESENCE_NONE && driver->plan_end > 0) {
            driver->must_replan |= !plan_is_open(traffic, vehicle);
            driver->routed_at = driver->must_replan ? traffic_stamp(traffic) - RETRY_TICKS : driver->routed_at;
        }
        if (driver->presence == PRESENCE_ON_ROAD &&
            (driver->next_link == NONE || traffic->lane_closed[traffic->lanes[driver->next_link].link.to])) {
            gates_choose_link(traffic, vehicle);
        }
    }
}
