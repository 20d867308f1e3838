/* Most of the time a driver has nothing to mind but its leader and its limit, which every tick keeps to anyway. It is
 * *calm*: its next thought would come to what its last did, so until its review a glance at a few numbers does instead.
 * It thinks again as soon as its pace is not `calm_pace`, it gets to `calm_until`, or `calm_sight` comes over its
 * horizon. Others rouse it when one of its queues changes, when they cut in ahead of it in a zone, or when they need
 * something of it; and so does a lamp that changes. */
#include "server/sim/road/traffic.h"

#define STEADY_MPS 0.01F /* over the time between reviews */
#define AT_LIMIT_M 0.02F /* one that stands this near to its limit cannot run into anything */

static bool slows_to_arrive(const Traffic *traffic, const Driver *driver) {
    return traffic->holds[driver->last].step + 1 == driver->plan_end &&
           traffic_departure(traffic, driver->departure)->arrival_speed.pick == PICK_GIVEN;
}

static bool is_at_ease(const Traffic *traffic, uint32_t vehicle, Pace pace) {
    const Driver *driver = &traffic->drivers[vehicle];
    bool is_free = (driver->wish == 0) & !driver->is_urgent & (traffic->urge_mps[vehicle] * REVIEW_TICKS > -STEADY_MPS);
    for (uint32_t i = 0; i < AWAITED; i++) {
        is_free &= driver->awaited[i].vehicle == NONE;
    }
    is_free &= (driver->refusal <= LIMIT_LEADER) | (driver->refusal == LIMIT_SIGNAL) |
               ((driver->refusal == LIMIT_LOOKING) & (pace != PACE_STANDING));
    is_free &= (pace == PACE_ROLLING) | (driver->shadow == NONE);
    /* One that stands may have leave to give back, or a stop to make. */
    is_free &= (pace != PACE_STANDING) | (driver->braking & (driver->first == driver->last));
    return is_free && (pace != PACE_STANDING || stops_are_far(traffic, vehicle)) && !slows_to_arrive(traffic, driver);
}

/* How far it can go before the lanes that it holds call for a thought: it leaves the first, must slow down for one, or
 * may go faster on one. Leave that it has under a red lamp, it gives back as soon as it can. */
static float even_road_m(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->first];
    float gain_mps = traffic->urge_mps[vehicle] * (float)traffic_ticks_to_review(traffic, vehicle);
    float soon_mps = maths_min(traffic->speed_mps[vehicle] + gain_mps, traffic->cap_mps[vehicle]);
    float before_mps = driver_speed_on(driver, &traffic->lanes[hold->lane]);
    float even_m = traffic->lanes[hold->lane].length_m + driver->clear_m - hold_front_m(traffic, hold);
    while (hold->next != NONE) {
        hold = &traffic->holds[hold->next];
        float lane_mps = driver_speed_on(driver, &traffic->lanes[hold->lane]);
        float start_m = -hold_front_m(traffic, hold);
        if (start_m > 0 && lamp_stops(traffic->lamps[hold->lane])) {
            return 0;
        }
        if (start_m > 0 && lane_mps != before_mps) {
            even_m = maths_min(even_m, start_m - follow_slowing_m(traffic, vehicle, soon_mps, lane_mps));
        }
        before_mps = lane_mps;
    }
    return even_m;
}

static float calm_road_m(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    float road_m = driver->first != driver->last ? even_road_m(traffic, vehicle) : FAR_M;
    if (driver->shadow != NONE) {
        road_m = maths_min(road_m, change_left_m(traffic, vehicle));
    } else if (driver->first == driver->last) {
        road_m = odometer_m(traffic->suited[vehicle], traffic->odometer[vehicle]);
    }
    if (driver->refusal == LIMIT_LOOKING) {
        float gain_m = (traffic->cap_mps[vehicle] - traffic->speed_mps[vehicle]) * THINK_S;
        road_m = maths_min(road_m, gates_blind_m(traffic, vehicle) - gain_m);
    }
    return road_m;
}

void calm_settle(Traffic *traffic, uint32_t vehicle, const Outlook *outlook) {
    const Driver *driver = &traffic->drivers[vehicle];
    Odometer odometer = traffic->odometer[vehicle];
    bool stands = traffic->speed_mps[vehicle] < STANDING_MPS;
    Pace pace = stands ? PACE_STANDING : driver->braking ? PACE_BRAKING : PACE_ROLLING;
    if (!is_at_ease(traffic, vehicle, pace)) {
        traffic_rouse(traffic, vehicle);
        return;
    }
    bool is_at_its_limit = stands & (outlook->room_m < AT_LIMIT_M) & (outlook->limit == LIMIT_SIGNAL);
    float own_rest_m = outlook->rests_behind == outlook->leader ? outlook->own_rest_m : outlook->rest_m;
    traffic->calm_pace[vehicle] = pace;
    traffic->calm_until[vehicle] = odometer_plus(odometer, calm_road_m(traffic, vehicle));
    traffic->calm_sight[vehicle] = odometer_plus(odometer, is_at_its_limit ? FAR_M : outlook->sight_m - driver->gap_m);
    traffic->own_rest[vehicle] = odometer_plus(odometer, stands ? 0 : own_rest_m);
}

/* Those who have leave to pass its lamps, and on each lane the first who has not. */
void calm_heed_signal(Traffic *traffic, uint32_t signal) {
    for (uint32_t link = traffic->programs.first_link[signal]; link != NONE; link = traffic->programs.next_link[link]) {
        for (uint32_t index = traffic->lane_first[traffic->lanes[link].link.from]; index != NONE;) {
            const Hold *hold = &traffic->holds[index];
            bool is_first = hold->cleared_m < INFINITY && traffic->drivers[hold->vehicle].shadow != index;
            traffic_rouse(traffic, hold->vehicle);
            index = is_first ? NONE : hold->behind;
        }
        for (uint32_t index = traffic->lane_first[link]; index != NONE; index = traffic->holds[index].behind) {
            traffic_rouse(traffic, traffic->holds[index].vehicle);
        }
    }
}
