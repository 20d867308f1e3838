/* Whether a gate may be passed. Safety comes first: nobody claims a zone that another has claimed, unless one of them
 * can follow the other through it, or will be out of it first. Then comes the right of way. Each
 * function does nothing if the verdict is already a refusal. */
#include "server/sim/road/traffic.h"

#define SPARE_S 0.2F /* by which a foe must be gone before the vehicle could get there */

static bool can_stop_within(const Traffic *traffic, uint32_t vehicle, float distance_m) {
    return traffic_braking_m(traffic, vehicle) + traffic->speed_mps[vehicle] * TICK_S <= distance_m;
}

/* A foe who is on its way out need not hold up one who is still some way off. */
static bool can_await(const Traffic *traffic, const Bid *bid, const Zone *zone, const Hold *foe, Verdict *verdict) {
    float its_way_m = zone->theirs.leave_m - hold_tail_m(traffic, foe);
    float my_way_m = zone->mine.enter_m - LINE_MARGIN_M - bid->front_m;
    float top_mps = driver_speed_on(&traffic->drivers[bid->vehicle], &traffic->lanes[zone->mine.lane]);
    if (traffic->def->cautious || !can_stop_within(traffic, bid->vehicle, my_way_m) ||
        !zone_is_sure_to_be_left(traffic, zone, foe) ||
        its_way_m > traffic->speed_mps[foe->vehicle] *
                        (priority_time_to_cover_s(traffic, bid->vehicle, my_way_m, top_mps) - SPARE_S)) {
        return false;
    }
    Awaited wanted = {foe->vehicle, odometer_plus(traffic->odometer[bid->vehicle], my_way_m),
                      odometer_plus(foe->origin, zone->theirs.enter_m),
                      odometer_plus(traffic->odometer[foe->vehicle], its_way_m)};
    Awaited *room = awaited_room(verdict->awaited, foe->vehicle);
    if (room) {
        awaited_add(room, wanted);
    }
    return room;
}

static bool can_share(const Traffic *traffic, const Bid *bid, const Zone *zone, const Hold *foe, Verdict *verdict) {
    if (zone->theirs.lead_m == INFINITY) {
        return can_await(traffic, bid, zone, foe, verdict);
    }
    uint32_t vehicle = bid->vehicle;
    float behind_m = hold_tail_m(traffic, foe) - bid->front_m - zone->theirs.lead_m;
    float ahead_m = bid->front_m - traffic->drivers[vehicle].length_m - hold_front_m(traffic, foe) - zone->mine.lead_m;
    if (behind_m > ahead_m) {
        return zone_is_sure_to_be_left(traffic, zone, foe) &&
               (follow_is_safe(traffic, vehicle, foe->vehicle, behind_m, ALERT_S) ||
                (behind_m >= 0 &&
                 can_stop_within(traffic, vehicle, zone->mine.enter_m - LINE_MARGIN_M - bid->front_m)));
    }
    traffic_rouse(traffic, foe->vehicle);
    const Lane *mine = &traffic->lanes[zone->mine.lane];
    bool forks = bid->front_m <= 0 && lane_is_link(mine) && lane_is_link(&traffic->lanes[foe->lane]) &&
                 mine->link.from == traffic->lanes[foe->lane].link.from;
    return forks || follow_is_safe(traffic, foe->vehicle, vehicle, ahead_m, traffic->headway_s[foe->vehicle]) ||
           (traffic->speed_mps[foe->vehicle] == 0 && traffic->drivers[foe->vehicle].blocker == vehicle);
}

static bool is_before(const Traffic *traffic, const Bid *bid, const Zone *zone) {
    return side_applies(&zone->mine, bid->via) &&
           bid->front_m - traffic->drivers[bid->vehicle].length_m < zone->mine.leave_m;
}

static void judge_claims(const Traffic *traffic, const Bid *bid, const Zone *zone, Verdict *verdict) {
    for (uint32_t index = zone_first_foe(traffic, zone); !verdict->refusal && index != NONE;
         index = traffic->holds[index].behind) {
        const Hold *foe = &traffic->holds[index];
        if (foe->vehicle != bid->vehicle && hold_claims(traffic, foe, zone) &&
            !can_share(traffic, bid, zone, foe, verdict) &&
            !slip_is_possible(traffic, bid, zone, foe->vehicle, verdict)) {
            verdict_refuse(verdict, LIMIT_CROSSING, foe->vehicle);
        }
    }
}

static void judge_right_of_way(const Traffic *traffic, const Bid *bid, const Zone *zone, Verdict *verdict) {
    uint32_t pleader = priority_find_pleader(traffic, bid, zone);
    bool yields = pleader == NONE && bid->yields && zone->precedence == PRECEDENCE_THEIRS;
    uint32_t foe = yields ? priority_find_foe(traffic, bid, zone) : pleader;
    if (foe != NONE) {
        verdict_refuse(verdict, yields ? LIMIT_PRIORITY : LIMIT_COURTESY, foe);
    }
}

void junction_judge_zones(const Traffic *traffic, const Bid *bid, Slice zones, Verdict *verdict) {
    const Zone *first = &traffic->zones->zones.items[zones.first];
    for (uint32_t done = 0; !verdict->refusal && done < zones.count; done += ZONE_BATCH) {
        for (uint64_t busy = zones_sift(traffic, zones.first + done, zones.count - done); busy; busy &= busy - 1) {
            const Zone *zone = first + done + __builtin_ctzll(busy);
            if (is_before(traffic, bid, zone)) {
                judge_claims(traffic, bid, zone, verdict);
            }
        }
    }
    for (uint32_t i = 0; !verdict->refusal && i < zones.count; i++) {
        const ZoneTag *tag = &traffic->zones->tags[zones.first + i];
        bool is_contested =
            (traffic->lane_plea[tag->lane] != NONE) | (bid->yields & (tag->precedence == PRECEDENCE_THEIRS));
        if (is_contested && is_before(traffic, bid, first + i)) {
            judge_right_of_way(traffic, bid, first + i, verdict);
        }
    }
}

/* Whether it fits into the queue of the lane that the link leads to, among those who come by other links. */
void junction_judge_entry(const Traffic *traffic, const Bid *bid, uint32_t link, Verdict *verdict) {
    if (verdict->refusal) {
        return;
    }
    uint32_t vehicle = bid->vehicle;
    const Driver *driver = &traffic->drivers[vehicle];
    float front_m = bid->front_m - traffic->lanes[link].length_m;
    Neighbours around = holds_around(traffic, traffic->lanes[link].link.to, front_m, vehicle);
    const Hold *ahead = around.ahead != NONE ? &traffic->holds[around.ahead] : NULL;
    const Hold *behind = around.behind != NONE ? &traffic->holds[around.behind] : NULL;
    if (ahead && ahead->via != link) {
        float gap_m = hold_tail_m(traffic, ahead) - front_m - driver->gap_m;
        if (!follow_is_safe(traffic, vehicle, ahead->vehicle, gap_m, ALERT_S)) {
            verdict_refuse(verdict, LIMIT_CROSSING, ahead->vehicle);
        }
    }
    if (behind && behind->via != link) {
        uint32_t follower = behind->vehicle;
        float gap_m = front_m - driver->length_m - hold_front_m(traffic, behind) - traffic->drivers[follower].gap_m;
        if (!follow_is_safe(traffic, follower, vehicle, gap_m, traffic->headway_s[follower])) {
            verdict_refuse(verdict, LIMIT_CROSSING, follower);
        }
    }
}
