/* Coming on to the road: choosing a lane, a place and a speed, and taking them if that is safe for everyone. */
#include "server/sim/road/traffic.h"

#define BASE_M 0.1F /* the tail's distance from the start of the lane, by default */

enum { SPEED_TRIALS = 3 };

static bool has_gaps(const Traffic *traffic, uint32_t vehicle, Neighbours around, float front_m) {
    const Driver *driver = &traffic->drivers[vehicle];
    if (around.ahead != NONE && hold_tail_m(traffic, &traffic->holds[around.ahead]) - front_m < driver->gap_m) {
        return false;
    }
    if (around.behind == NONE) {
        return true;
    }
    const Hold *behind = &traffic->holds[around.behind];
    float gap_m = front_m - driver->length_m - hold_front_m(traffic, behind) - traffic->drivers[behind->vehicle].gap_m;
    return follow_is_safe(traffic, behind->vehicle, vehicle, gap_m,
                          maths_max(traffic->headway_s[behind->vehicle], ALERT_S));
}

/* Takes the place at its present speed. False if it has no leave to be there; either way it has holds. */
static bool take_place(Traffic *traffic, uint32_t vehicle, uint32_t lane, float front_m, Outlook *outlook) {
    Driver *driver = &traffic->drivers[vehicle];
    driver->first = driver->last =
        holds_add(traffic, (Hold){.lane = lane,
                                  .vehicle = vehicle,
                                  .origin = odometer_plus(traffic->odometer[vehicle], -front_m),
                                  .via = VIA_DEPARTURE,
                                  .step = driver->parked_step});
    if (!gates_adopt(traffic, vehicle)) {
        return false;
    }
    for (uint32_t index = traffic->holds[driver->first].next; index != NONE; index = traffic->holds[index].next) {
        const Hold *hold = &traffic->holds[index]; /* its body spans more lanes than one */
        if (!has_gaps(traffic, vehicle, (Neighbours){hold->ahead, hold->behind}, hold_front_m(traffic, hold))) {
            return false;
        }
    }
    gates_advance(traffic, vehicle);
    follow_look(traffic, vehicle, outlook);
    return outlook->gap_m >= 0 && outlook->room_m >= -LINE_MARGIN_M - 0.1F;
}

static float speed_asked(const Traffic *traffic, uint32_t vehicle, uint32_t lane, Choice speed) {
    const Driver *driver = &traffic->drivers[vehicle];
    float limit_mps = driver_speed_on(driver, &traffic->lanes[lane]);
    switch (speed.pick) {
    case PICK_DEFAULT:
        return 0;
    case PICK_GIVEN:
        return maths_min(speed.value, driver->top_mps);
    case PICK_RANDOM:
        return limit_mps * dice_unit(traffic_dice(traffic, vehicle), DRAW_SPEED);
    default:
        return limit_mps;
    }
}

/* A speed that was insisted on waits for the traffic ahead to draw away. It gives way to the road itself, which never
 * will. Leave is given for a speed, so a slower one must ask again. */
bool entry_try(Traffic *traffic, uint32_t vehicle, uint32_t lane, float front_m, Choice speed) {
    Driver *driver = &traffic->drivers[vehicle];
    bool insists = speed.pick == PICK_GIVEN || speed.pick == PICK_LIMIT;
    float speed_mps = speed_asked(traffic, vehicle, lane, speed);
    front_m = maths_min(front_m, traffic->lanes[lane].length_m);
    front_m = maths_max(front_m, lane_is_source(traffic->graph, &traffic->lanes[lane]) ? 0 : driver->length_m);
    Neighbours around = holds_around(traffic, lane, front_m, NONE);
    for (uint32_t trial = 0; trial < SPEED_TRIALS && traffic->totals->free_holds > 0; trial++) {
        traffic->speed_mps[vehicle] = speed_mps;
        Outlook outlook;
        if (!has_gaps(traffic, vehicle, around, front_m) || !take_place(traffic, vehicle, lane, front_m, &outlook)) {
            break;
        }
        float decel_mps2 = traffic->decel_mps2[vehicle];
        float behind_mps = follow_safe_speed(outlook.leader_room_m, decel_mps2, traffic->headway_s[vehicle]);
        float safe_mps = maths_min(behind_mps, follow_safe_speed(outlook.room_m, decel_mps2, TICK_S));
        if (speed_mps <= safe_mps) {
            driver->presence = PRESENCE_ON_ROAD;
            driver->thought = traffic->odometer[vehicle];
            driver->thought_at = driver->moved_at = traffic_stamp(traffic);
            traffic->thought_mps[vehicle] = speed_mps;
            traffic->suited[vehicle] = traffic->odometer[vehicle];
            traffic->rest[vehicle] = follow_steer(traffic, vehicle, &outlook, NO_EASING);
            return true;
        }
        if (insists && behind_mps < speed_mps) {
            break;
        }
        trips_leave_road(traffic, vehicle);
        speed_mps = trial + 2 < SPEED_TRIALS ? safe_mps * 0.999F : 0;
    }
    trips_leave_road(traffic, vehicle);
    return false;
}

/* How far its rearmost vehicle is from the start. */
static float free_length_m(const Traffic *traffic, uint32_t lane) {
    uint32_t last = traffic->lane_last[lane];
    return last == NONE ? FAR_M : hold_tail_m(traffic, &traffic->holds[last]);
}

/* NONE while none is open to it. */
static uint32_t pick_lane(const Traffic *traffic, uint32_t vehicle, uint32_t edge, Choice choice) {
    Slice lanes = traffic->graph->edges.items[edge].lanes;
    uint32_t given = choice.pick == PICK_GIVEN ? lanes.first + (uint32_t)choice.value : NONE;
    if (given != NONE && !traffic->lane_closed[given]) {
        return given;
    }
    float reach_m[EDGE_LANE_LIMIT] = {0};
    if (choice.pick == PICK_BEST) {
        prospects_of_lanes(traffic, vehicle, 0, edge, reach_m);
    }
    uint32_t best = NONE;
    float best_m = -INFINITY;
    float best_reach_m = -INFINITY;
    for (uint32_t i = 0, lane = lanes.first; i < lanes.count; i++, lane++) {
        bool is_open = traffic->lanes[lane].allowed & traffic_type(traffic, &traffic->drivers[vehicle])->permit &&
                       (!traffic->lane_closed[lane] || traffic->drivers[vehicle].serial);
        float merit_m = choice.pick == PICK_RANDOM ? dice_unit(dice_for(traffic_dice(traffic, vehicle), i), DRAW_LANE)
                        : choice.pick == PICK_FREE || choice.pick == PICK_BEST ? free_length_m(traffic, lane)
                                                                               : 0;
        if (is_open && (reach_m[i] > best_reach_m + 1 || (reach_m[i] > best_reach_m - 1 && merit_m > best_m))) {
            best = lane;
            best_m = merit_m;
            best_reach_m = reach_m[i];
        }
    }
    return best;
}

/* Just behind a vehicle, at a gap that suits the speed. */
static float place_behind_m(const Traffic *traffic, uint32_t vehicle, const Hold *hold, Choice speed) {
    float speed_mps = speed_asked(traffic, vehicle, hold->lane, speed);
    float needed_m = speed_mps * (traffic->headway_s[vehicle] + speed_mps / (2 * traffic->decel_mps2[vehicle]));
    float gap_m = maths_max(needed_m - follow_room_m(traffic, vehicle, hold->vehicle, 0), 0);
    return hold_tail_m(traffic, hold) - traffic->drivers[vehicle].gap_m - gap_m - BASE_M;
}

/* The start of the lane, and then the gaps along it. */
static bool try_free_places(Traffic *traffic, uint32_t vehicle, uint32_t lane, float base_m, Choice speed) {
    if (entry_try(traffic, vehicle, lane, base_m, speed)) {
        return true;
    }
    for (uint32_t index = traffic->lane_last[lane]; index != NONE; index = traffic->holds[index].ahead) {
        const Hold *hold = &traffic->holds[index];
        float its_mps = traffic->speed_mps[hold->vehicle];
        float front_m = hold_front_m(traffic, hold) + traffic->drivers[hold->vehicle].gap_m + base_m +
                        its_mps * traffic->headway_s[hold->vehicle] + traffic_braking_m(traffic, hold->vehicle);
        if (front_m <= traffic->lanes[lane].length_m && entry_try(traffic, vehicle, lane, front_m, speed)) {
            return true;
        }
    }
    return false;
}

bool entry_depart(Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Departure *departure = traffic_departure(traffic, driver->departure);
    uint32_t lane = pick_lane(traffic, vehicle, traffic_waypoints(traffic, driver->departure)[0], departure->lane);
    if (lane == NONE) {
        return false;
    }
    const Stop *stop = driver->plan_end > 0 ? plan_stop_at(traffic, vehicle, 0) : NULL;
    float end_m = stop ? stop->to_m : traffic->lanes[lane].length_m;
    float base_m = driver->length_m + BASE_M;
    uint32_t last = traffic->lane_last[lane];
    switch (departure->position.pick) {
    case PICK_GIVEN:
        return entry_try(traffic, vehicle, lane, departure->position.value, departure->speed);
    case PICK_RANDOM:
        return entry_try(traffic, vehicle, lane, end_m * dice_unit(traffic_dice(traffic, vehicle), DRAW_POSITION),
                         departure->speed);
    case PICK_FREE:
        return try_free_places(traffic, vehicle, lane, base_m, departure->speed);
    case PICK_LAST:
        end_m = last == NONE ? end_m : place_behind_m(traffic, vehicle, &traffic->holds[last], departure->speed);
        return end_m >= 0 && entry_try(traffic, vehicle, lane, end_m, departure->speed);
    default:
        return entry_try(traffic, vehicle, lane, base_m, departure->speed);
    }
}
