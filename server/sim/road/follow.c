/* Following. A driver who thinks looks along its holds for what limits it, and move.c then keeps it to that. */
#include "server/sim/road/traffic.h"

#define LIMP_MPS 1.5F
#define PULL_OVER_M 4.0F

/* Assuming the harder of the two brakings means that the gap is least when both have stopped. */
static float braking_of(const Traffic *traffic, uint32_t vehicle, uint32_t leader) {
    return 0.5F / maths_max(traffic->decel_mps2[vehicle], traffic->decel_mps2[leader]);
}

float follow_room_m(const Traffic *traffic, uint32_t vehicle, uint32_t leader, float gap_m) {
    return gap_m + traffic->speed_mps[leader] * traffic->speed_mps[leader] * braking_of(traffic, vehicle, leader);
}

bool follow_is_safe(const Traffic *traffic, uint32_t vehicle, uint32_t leader, float gap_m, float reaction_s) {
    float needed_m = traffic->speed_mps[vehicle] * reaction_s + traffic_braking_m(traffic, vehicle);
    return gap_m >= 0 && follow_room_m(traffic, vehicle, leader, gap_m) >= needed_m;
}

/* Where on the hold's lane its front is to stand. */
float follow_stop_m(const Traffic *traffic, const Hold *hold, const Stop *stop) {
    const Course *course = traffic_course(traffic, hold->lane, &traffic->drivers[hold->vehicle]);
    return maths_min(stop->to_m, course->line_m - LINE_MARGIN_M);
}

static void see_limit(Outlook *outlook, float room_m, Limit limit, uint32_t blocker) {
    if (room_m < outlook->room_m) {
        outlook->room_m = room_m;
        outlook->limit = limit;
        outlook->blocker = blocker;
    }
}

/* The strictest leader is followed. Any other is a fixed limit, at the place where it could stop. */
static void see_leader(const Traffic *traffic, uint32_t vehicle, Outlook *outlook, uint32_t leader, float gap_m) {
    float room_m = follow_room_m(traffic, vehicle, leader, gap_m);
    bool is_other = leader != outlook->leader;
    if (room_m < outlook->leader_room_m) {
        if (is_other) {
            see_limit(outlook, outlook->leader_room_m, LIMIT_LEADER, outlook->leader);
        }
        outlook->leader = leader;
        outlook->gap_m = gap_m;
        outlook->leader_room_m = room_m;
    } else if (is_other) {
        see_limit(outlook, room_m, LIMIT_LEADER, leader);
    }
}

/* Of two that share a zone, the one that is nearer to being clear ahead leads. The other may follow it in, or stop
 * outside. */
static void see_sharer(const Traffic *traffic, const Hold *hold, const Zone *zone, uint32_t foe, float its_front_m,
                       Outlook *outlook) {
    float front_m = hold_front_m(traffic, hold);
    float tail_m = front_m - traffic->drivers[hold->vehicle].length_m;
    float gap_m = its_front_m - traffic->drivers[foe].length_m - front_m - zone->theirs.lead_m;
    bool is_trailing = zone->precedence == PRECEDENCE_TRAILING;
    if (is_trailing ? its_front_m + zone->mine.lead_m <= front_m : gap_m <= tail_m - its_front_m - zone->mine.lead_m) {
        return;
    }
    float outside_m = zone->mine.enter_m - LINE_MARGIN_M - front_m;
    float inside_m = follow_room_m(traffic, hold->vehicle, foe, gap_m) - traffic->speed_mps[hold->vehicle] * MARGIN_S;
    if (outside_m > inside_m || (is_trailing && gap_m < 0)) {
        see_limit(outlook, outside_m, LIMIT_LEADER, foe);
    } else {
        outlook->sight_m = foe == outlook->leader ? outlook->sight_m : maths_min(outlook->sight_m, inside_m);
        see_leader(traffic, hold->vehicle, outlook, foe, gap_m);
    }
}

/* One that is to swing round a tight bend is left room for it before it has leave to go. */
static void see_turners(const Traffic *traffic, const Hold *hold, const Zone *zone, Outlook *outlook) {
    const Lane *link = &traffic->lanes[zone->theirs.lane];
    const Hold *before = hold;
    while (before->lane != link->link.from && before->next != NONE) {
        before = &traffic->holds[before->next];
    }
    for (uint32_t index = before->ahead; index != NONE; index = traffic->holds[index].ahead) {
        const Hold *foe = &traffic->holds[index];
        const Driver *its = &traffic->drivers[foe->vehicle];
        if (its->next_link == zone->theirs.lane && its->last == index && its->bulk == zone->bulk &&
            side_applies(&zone->theirs, foe->via)) {
            see_sharer(traffic, hold, zone, foe->vehicle,
                       hold_front_m(traffic, foe) - traffic->lanes[foe->lane].length_m, outlook);
            return;
        }
    }
}

static void see_zone(const Traffic *traffic, const Hold *hold, const Zone *zone, Outlook *outlook) {
    for (uint32_t index = zone_first_foe(traffic, zone); index != NONE; index = traffic->holds[index].behind) {
        const Hold *foe = &traffic->holds[index];
        if (foe->vehicle != hold->vehicle && hold_claims(traffic, foe, zone) &&
            !slip_has_halted(traffic, foe->vehicle, hold->vehicle)) {
            see_sharer(traffic, hold, zone, foe->vehicle, hold_front_m(traffic, foe), outlook);
        }
    }
    if (zone->precedence == PRECEDENCE_TRAILING && lane_is_link(&traffic->lanes[zone->theirs.lane])) {
        see_turners(traffic, hold, zone, outlook);
    }
}

static void see_traffic(const Traffic *traffic, const Hold *hold, float front_m, Outlook *outlook) {
    const Driver *driver = &traffic->drivers[hold->vehicle];
    const Hold *ahead = holds_ahead(traffic, hold);
    if (ahead) {
        float gap_m = hold_tail_m(traffic, ahead) - front_m - driver->gap_m;
        see_leader(traffic, hold->vehicle, outlook, ahead->vehicle, gap_m);
        float its_rest_m = odometer_m(traffic->rest[ahead->vehicle], traffic->odometer[ahead->vehicle]);
        bool is_nearer = (gap_m + its_rest_m < outlook->rest_m) & (hold - traffic->holds != driver->shadow);
        outlook->rest_m = is_nearer ? gap_m + its_rest_m : outlook->rest_m;
        outlook->rests_behind = is_nearer ? ahead->vehicle : outlook->rests_behind;
    }
    const Course *course = traffic_course(traffic, hold->lane, driver);
    float near_m = maths_min(hold->cleared_m, front_m + follow_horizon_m(traffic, hold->vehicle));
    bool is_in_the_open = front_m - driver->length_m >= course->open_from_m && near_m <= course->open_to_m;
    if (is_in_the_open) {
        float open_m = course->open_to_m < hold->cleared_m ? course->open_to_m - front_m : FAR_M;
        outlook->sight_m = maths_min(outlook->sight_m, open_m);
        return;
    }
    Slice followed = course->followed;
    for (uint32_t done = 0; done < followed.count; done += ZONE_BATCH) {
        for (uint64_t busy = zones_sift(traffic, followed.first + done, followed.count - done); busy;
             busy &= busy - 1) {
            const Zone *zone = &traffic->zones->zones.items[followed.first + done + (uint32_t)__builtin_ctzll(busy)];
            if ((front_m - driver->length_m < zone->mine.leave_m) & (hold->cleared_m > zone->mine.enter_m) &
                side_applies(&zone->mine, hold->via)) {
                if (near_m > zone->mine.enter_m) {
                    see_zone(traffic, hold, zone, outlook);
                } else {
                    outlook->sight_m = maths_min(outlook->sight_m, zone->mine.enter_m - front_m);
                }
            }
        }
    }
}

/* The speed that it may have when it next thinks, if it is to be down to `limit_mps` in `distance_m`. */
static void see_speed(const Traffic *traffic, uint32_t vehicle, Outlook *outlook, float limit_mps, float distance_m) {
    if (limit_mps < outlook->wanted_mps) {
        float left_m = maths_max(distance_m - traffic->speed_mps[vehicle] * THINK_S, 0);
        float early_mps2 = EARLY_SHARE * traffic->decel_mps2[vehicle];
        outlook->wanted_mps = maths_min(outlook->wanted_mps, sqrtf(limit_mps * limit_mps + 2 * early_mps2 * left_m));
    }
}

/* Whether it is known, before it has asked, that it will have to wait at its gate. */
static bool expects_to_wait(const Traffic *traffic, const Driver *driver) {
    if (traffic->def->cautious || driver->next_link == NONE) {
        return true;
    }
    return lamp_stops(traffic->lamps[driver->next_link]);
}

static void see_the_end(const Traffic *traffic, uint32_t vehicle, Outlook *outlook) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->last];
    float front_m = hold_front_m(traffic, hold);
    float room_m = hold->cleared_m - LINE_MARGIN_M - front_m;
    if (driver->refusal == LIMIT_LANE) { /* it leaves itself room to pull over in, if it still can */
        float least_m = maths_max(driver->clear_m + LINE_MARGIN_M - front_m, traffic_braking_m(traffic, vehicle));
        room_m = maths_min(room_m, maths_max(room_m - PULL_OVER_M, least_m));
    }
    if (hold->cleared_m < INFINITY) {
        see_limit(outlook, room_m, driver->refusal, driver->foe);
        bool waits =
            (driver->refusal != LIMIT_NONE && driver->refusal != LIMIT_LEADER) || expects_to_wait(traffic, driver);
        outlook->own_rest_m = waits ? room_m : FAR_M;
        outlook->sight_m = driver->refusal == LIMIT_NONE ? maths_min(outlook->sight_m, room_m) : outlook->sight_m;
    }
    const Stop *stop = lane_is_link(&traffic->lanes[hold->lane]) ? NULL : plan_stop_at(traffic, vehicle, hold->step);
    if (stop) {
        room_m = driver->resume_at ? 0 : follow_stop_m(traffic, hold, stop) - front_m;
        see_limit(outlook, room_m - 0.01F, stop->lane == hold->lane ? LIMIT_STOP : LIMIT_LANE, NONE);
        outlook->own_rest_m = maths_min(outlook->own_rest_m, room_m);
        outlook->sight_m = maths_min(outlook->sight_m, room_m);
    } else if (hold->step + 1 == driver->plan_end) {
        Choice speed = traffic_departure(traffic, driver->departure)->arrival_speed;
        float distance_m = odometer_m(traffic->milestone[vehicle], traffic->odometer[vehicle]);
        see_speed(traffic, vehicle, outlook, speed.pick == PICK_GIVEN ? maths_max(speed.value, 0.5F) : INFINITY,
                  distance_m);
    }
}

/* It is filled in place: copying it just afterwards would stall the processor. */
void follow_look(const Traffic *traffic, uint32_t vehicle, Outlook *restrict outlook) {
    const Driver *driver = &traffic->drivers[vehicle];
    float top_mps = driver_limps(traffic, driver) ? maths_min(LIMP_MPS, driver->top_mps) : driver->top_mps;
    *outlook = (Outlook){NONE, FAR_M, FAR_M, FAR_M, LIMIT_NONE, NONE, top_mps, FAR_M, FAR_M, NONE, FAR_M};
    for (uint32_t index = driver->first; index != NONE; index = traffic->holds[index].next) {
        const Hold *hold = &traffic->holds[index];
        const Lane *lane = &traffic->lanes[hold->lane];
        float front_m = hold_front_m(traffic, hold);
        see_traffic(traffic, hold, front_m, outlook);
        if (front_m <= lane->length_m) {
            see_speed(traffic, vehicle, outlook, driver_speed_on(driver, lane), -front_m);
        }
    }
    if (driver->shadow != NONE) {
        const Hold *shadow = &traffic->holds[driver->shadow];
        see_traffic(traffic, shadow, hold_front_m(traffic, shadow), outlook);
    }
    for (const Awaited *awaited = driver->awaited; awaited < driver->awaited + AWAITED; awaited++) {
        if (awaited->vehicle != NONE) {
            see_limit(outlook, odometer_m(awaited->enters, traffic->odometer[vehicle]), LIMIT_CROSSING,
                      awaited->vehicle);
        }
    }
    outlook->sight_m = maths_min(outlook->sight_m, outlook->room_m);
    see_the_end(traffic, vehicle, outlook);
    outlook->rest_m = maths_min(outlook->rest_m, outlook->own_rest_m);
}

/* For the story that it tells, and for those who ask whom it waits for. */
static void note_limit(Traffic *traffic, uint32_t vehicle, const Outlook *outlook, float hoped_mps) {
    Driver *driver = &traffic->drivers[vehicle];
    float braking_m = hoped_mps * hoped_mps / (2 * traffic->decel_mps2[vehicle]);
    float leader_spare_m = outlook->leader_room_m - braking_m - hoped_mps * traffic->headway_s[vehicle];
    float spare_m = outlook->room_m - braking_m - hoped_mps * THINK_S;
    bool by_leader = outlook->leader_room_m < outlook->room_m || outlook->limit == LIMIT_NONE;
    bool limited = maths_min(leader_spare_m, spare_m) < 0.1F;
    driver->limit = (uint8_t)(!limited ? LIMIT_NONE : by_leader ? LIMIT_LEADER : outlook->limit);
    driver->blocker = !limited ? NONE : by_leader ? outlook->leader : outlook->blocker;
}

Odometer follow_steer(Traffic *traffic, uint32_t vehicle, const Outlook *outlook, Easing easing) {
    Driver *driver = &traffic->drivers[vehicle];
    const VehicleType *type = traffic_type(traffic, driver);
    Odometer odometer = traffic->odometer[vehicle];
    float speed_mps = traffic->speed_mps[vehicle];
    uint32_t leader = outlook->leader == NONE ? vehicle : outlook->leader;
    traffic->leader[vehicle] = leader;
    traffic->leader_offset[vehicle] = odometer_plus(odometer - traffic->odometer[leader], outlook->gap_m);
    traffic->leader_braking[vehicle] = braking_of(traffic, vehicle, leader);
    traffic->limit[vehicle] = odometer_plus(odometer, outlook->room_m);

    float unused = type->dawdle > 0 ? type->dawdle * dice_unit(traffic_dice(traffic, vehicle), DRAW_DAWDLE) : 0;
    float accel_mps2 = type->accel_mps2 - unused * maths_min(type->accel_mps2, speed_mps);
    float wanted_mps = maths_min(outlook->wanted_mps, easing.speed_mps);
    float slowing_mps = maths_max((wanted_mps - speed_mps) * (1.0F / THINK_TICKS), -type->decel_mps2 * TICK_S);
    traffic->urge_mps[vehicle] = wanted_mps < speed_mps ? slowing_mps : accel_mps2 * TICK_S;
    traffic->cap_mps[vehicle] = maths_max(wanted_mps, speed_mps);

    note_limit(traffic, vehicle, outlook, maths_min(wanted_mps, speed_mps + accel_mps2 * THINK_S));
    if (driver->limit == LIMIT_NONE && easing.speed_mps < maths_min(outlook->wanted_mps, speed_mps + STANDING_MPS)) {
        driver->limit = driver->wish ? LIMIT_LANE : LIMIT_MERGER;
        driver->blocker = easing.behind;
    }
    bool is_held = speed_mps < STANDING_MPS && (driver->limit != LIMIT_NONE || wanted_mps < STANDING_MPS);
    driver->braking = is_held || speed_mps < traffic->thought_mps[vehicle] - BRAKING_MPS;
    traffic->thought_mps[vehicle] = speed_mps;
    if (easing.behind != NONE || easing.speed_mps < outlook->wanted_mps) {
        traffic_rouse(traffic, vehicle);
    } else {
        calm_settle(traffic, vehicle, outlook);
    }
    return odometer_plus(odometer, is_held ? 0 : maths_max(outlook->rest_m, 0));
}
