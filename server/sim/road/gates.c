/* Gates: a vehicle asks at each just before it would have to brake for it, and gives leave back if it loses the use of
 * it while it can still stop. junction.c judges. */
#include "server/sim/road/traffic.h"

#define AT_THE_LINE_M 1.5F
#define DEAD_END_M 30.0F

enum { HOLDS_PER_GATE = 2 };

void gates_choose_link(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->last];
    hold_rouse_follower(traffic, hold);
    plan_extend(traffic, vehicle);
    driver->next_link = lane_is_link(&traffic->lanes[hold->lane])
                            ? NONE
                            : prospects_choose_link(traffic, vehicle, hold->lane, hold->step);
}

static Slice zones_of_gate(const Traffic *traffic, const Driver *driver, uint32_t lane, uint32_t gate) {
    return traffic_gate(traffic, traffic_course(traffic, lane, driver), gate)->zones;
}

static bool is_at_line(const Traffic *traffic, const Hold *hold) {
    const Course *course = traffic_course(traffic, hold->lane, &traffic->drivers[hold->vehicle]);
    return !lane_is_link(&traffic->lanes[hold->lane]) && hold->gate + 1U == course->gates.count;
}

/* The one ahead, if it has yet to pass the gate. One that is changing out of the lane never will. */
static uint32_t unpassed_leader(const Traffic *traffic, const Hold *hold, float gate_m, bool is_line) {
    const Hold *ahead = holds_ahead(traffic, hold);
    while (ahead && traffic->drivers[ahead->vehicle].shadow == (uint32_t)(ahead - traffic->holds)) {
        ahead = holds_ahead(traffic, ahead);
    }
    return ahead && (is_line ? ahead->cleared_m < INFINITY : ahead->cleared_m <= gate_m) ? ahead->vehicle : NONE;
}

static char lamp_for(const Traffic *traffic, uint32_t link) {
    return crossings_clears_the_way(traffic, &traffic->lanes[link].link) ? 'G' : traffic->lamps[link];
}

static bool must_yield(const Link *link, char lamp) {
    return lamp != 'G' && link->rule != RULE_ALL_WAY && link->rule != RULE_ZIPPER;
}

/* Once its lamp has turned red, one at a waiting point clears the junction. */
static bool yields_inside(const Traffic *traffic, uint32_t link) {
    char lamp = traffic->lamps[link];
    return must_yield(&traffic->lanes[link].link, lamp) && lamp != 'r' && lamp != 'u';
}

static bool goes_on(const Traffic *traffic, const Hold *hold) {
    return is_at_line(traffic, hold) && !plan_ends_at(traffic, hold->vehicle, hold->step);
}

static float out_of_sight_m(const Traffic *traffic, const Hold *hold, const Link *link) {
    return hold->cleared_m - hold_front_m(traffic, hold) - maths_max(link->sight_m, AT_THE_LINE_M) -
           traffic->speed_mps[hold->vehicle] * THINK_S;
}

float gates_blind_m(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->last];
    if (lane_is_link(&traffic->lanes[hold->lane])) {
        return yields_inside(traffic, hold->lane) ? out_of_sight_m(traffic, hold, &traffic->lanes[hold->lane].link) : 0;
    }
    if (driver->next_link == NONE || !goes_on(traffic, hold)) {
        return 0;
    }
    const Link *link = &traffic->lanes[driver->next_link].link;
    char lamp = lamp_for(traffic, driver->next_link);
    if (lamp == 's' || (!lamp && (link->rule == RULE_STOP || link->rule == RULE_ALL_WAY))) {
        bool has_halted =
            traffic->speed_mps[vehicle] < STANDING_MPS && hold->cleared_m - hold_front_m(traffic, hold) < AT_THE_LINE_M;
        return has_halted ? 0 : FAR_M;
    }
    bool is_minor = lamp == 'g' || lamp == 'o' || (!lamp && link->rule == RULE_MINOR);
    bool looks_here = is_minor && traffic_course(traffic, driver->next_link, driver)->gates.count == 1;
    return looks_here ? out_of_sight_m(traffic, hold, link) : 0;
}

static void judge_line(const Traffic *traffic, const Hold *hold, Bid *bid, Verdict *verdict) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    const Lane *link = &traffic->lanes[driver->next_link];
    char lamp = lamp_for(traffic, driver->next_link);
    bool waits_inside = traffic_course(traffic, driver->next_link, driver)->gates.count > 1;
    crossings_judge(traffic, bid->vehicle, driver->next_link, verdict);
    junction_judge_zones(traffic, bid, zones_of_gate(traffic, driver, hold->lane, hold->gate), verdict);
    bid->front_m -= traffic->lanes[hold->lane].length_m;
    bid->yields = must_yield(&link->link, lamp);
    beyond_judge_room(traffic, bid, driver->next_link, hold->step, verdict);
    junction_judge_zones(traffic, bid, zones_of_gate(traffic, driver, driver->next_link, 0), verdict);
    if (!waits_inside) {
        junction_judge_entry(traffic, bid, driver->next_link, verdict);
    }
}

static void judge_waiting_point(const Traffic *traffic, const Hold *hold, Bid *bid, Verdict *verdict) {
    bid->yields = yields_inside(traffic, hold->lane);
    junction_judge_zones(traffic, bid, zones_of_gate(traffic, &traffic->drivers[bid->vehicle], hold->lane, 1), verdict);
    junction_judge_entry(traffic, bid, hold->lane, verdict);
}

/* One that has yet to change lanes does so before the last zones of its lane, and not standing in them. */
static bool is_nearly_at_dead_end(const Traffic *traffic, const Hold *hold, const Bid *bid) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    return driver->wish != 0 && !lane_is_link(&traffic->lanes[hold->lane]) &&
           !plan_ends_at(traffic, bid->vehicle, hold->step) && bid->front_m < hold->cleared_m &&
           hold->cleared_m > driver->clear_m + AT_THE_LINE_M &&
           traffic->lanes[hold->lane].length_m - hold->cleared_m < DEAD_END_M;
}

/* What refuses it whatever any other stream is doing. It needs no more than a look. */
static Limit plain_refusal(const Traffic *traffic, const Hold *hold, const Bid *bid, uint32_t *leader) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    *leader = unpassed_leader(traffic, hold, hold->cleared_m, is_at_line(traffic, hold));
    if (*leader != NONE && bid->front_m < hold->cleared_m) {
        return LIMIT_LEADER;
    }
    const Stop *stop =
        lane_is_link(&traffic->lanes[hold->lane]) ? NULL : plan_stop_at(traffic, bid->vehicle, hold->step);
    if (stop && follow_stop_m(traffic, hold, stop) < hold->cleared_m && bid->front_m < hold->cleared_m) {
        return LIMIT_STOP;
    }
    if (driver->next_link == NONE) {
        bool is_astray = goes_on(traffic, hold) || is_nearly_at_dead_end(traffic, hold, bid);
        if (is_astray) {
            return driver->must_replan ? LIMIT_NO_WAY : LIMIT_LANE;
        }
    } else if (is_at_line(traffic, hold) && lamp_stops(lamp_for(traffic, driver->next_link))) {
        return LIMIT_SIGNAL;
    }
    *leader = NONE;
    return gates_blind_m(traffic, bid->vehicle) > 0 ? LIMIT_LOOKING : LIMIT_NONE;
}

static Verdict judge(const Traffic *traffic, const Hold *hold, Bid *bid) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    Verdict verdict = {0};
    verdict.refusal = plain_refusal(traffic, hold, bid, &verdict.foe);
    if (verdict.refusal != LIMIT_NONE) {
        return verdict;
    }
    memcpy(verdict.awaited, driver->awaited, sizeof verdict.awaited);
    bool is_line = goes_on(traffic, hold);
    if (traffic->totals->free_holds < HOLDS_PER_GATE) {
        verdict.refusal = LIMIT_NO_ROOM;
    } else if (is_line) {
        judge_line(traffic, hold, bid, &verdict);
    } else if (lane_is_link(&traffic->lanes[hold->lane])) {
        judge_waiting_point(traffic, hold, bid, &verdict);
    } else {
        junction_judge_zones(traffic, bid, zones_of_gate(traffic, driver, hold->lane, hold->gate), &verdict);
    }
    beyond_judge_run(traffic, hold, is_line ? 2 : 1, &verdict);
    return verdict;
}

static Hold *append_hold(Traffic *traffic, uint32_t vehicle, uint32_t lane) {
    Driver *driver = &traffic->drivers[vehicle];
    Hold *last = &traffic->holds[driver->last];
    bool leaves_link = lane_is_link(&traffic->lanes[last->lane]);
    last->next = holds_add(traffic, (Hold){.lane = lane,
                                           .vehicle = vehicle,
                                           .origin = odometer_plus(last->origin, traffic->lanes[last->lane].length_m),
                                           .via = leaves_link ? last->lane : last->via,
                                           .step = last->step + leaves_link});
    driver->last = last->next;
    return &traffic->holds[driver->last];
}

static void withdraw_plea(Traffic *traffic, const Hold *hold) {
    uint32_t *plea = &traffic->lane_plea[hold->lane];
    *plea = *plea == hold->vehicle ? NONE : *plea;
}

static void pass(Traffic *traffic, uint32_t vehicle, Hold *hold) {
    Driver *driver = &traffic->drivers[vehicle];
    hold_rouse_follower(traffic, hold);
    withdraw_plea(traffic, hold);
    if (is_at_line(traffic, hold) && driver->next_link != NONE) {
        holds_aim_at_gate(traffic, hold, hold->gate + 1);
        hold = append_hold(traffic, vehicle, driver->next_link);
        withdraw_plea(traffic, hold);
        driver->next_link = NONE;
        if (traffic->lamps[hold->lane] == 'G') {
            traffic->signals[traffic->lanes[hold->lane].link.signal].called_at = traffic_now(traffic);
        }
    }
    holds_aim_at_gate(traffic, hold, hold->gate + 1);
    if (hold->cleared_m == INFINITY && lane_is_link(&traffic->lanes[hold->lane])) {
        append_hold(traffic, vehicle, traffic->lanes[hold->lane].link.to);
        gates_choose_link(traffic, vehicle);
        trips_set_milestone(traffic, vehicle);
    }
}

static void note_refusal(Traffic *traffic, const Bid *bid, Limit refusal, uint32_t foe) {
    Driver *driver = &traffic->drivers[bid->vehicle];
    if (driver->refusal == LIMIT_NONE || driver->refusal == LIMIT_LEADER || driver->refusal == LIMIT_SIGNAL ||
        driver->refusal == LIMIT_LOOKING || driver->refusal >= LIMIT_PEOPLE) {
        driver->refused_since = traffic_stamp(traffic);
    }
    bool is_same_lane_wait = driver->refusal == LIMIT_LANE && refusal == LIMIT_LANE; /* change.c says for whom */
    driver->foe = is_same_lane_wait ? driver->foe : foe;
    driver->refusal = (uint8_t)refusal;
    driver->meek = bid->yields;
}

static void refuse(Traffic *traffic, const Hold *hold, const Bid *bid, const Verdict *verdict) {
    const Driver *driver = &traffic->drivers[bid->vehicle];
    note_refusal(traffic, bid, verdict->refusal, verdict->foe);
    if (verdict->refusal == LIMIT_CROSSING || verdict->refusal == LIMIT_PRIORITY ||
        verdict->refusal == LIMIT_COURTESY) {
        traffic->lane_plea[hold->lane] = bid->vehicle;
        if (is_at_line(traffic, hold) && driver->next_link != NONE) {
            traffic->lane_plea[driver->next_link] = bid->vehicle;
        }
    }
}

/* Asks at every gate within `horizon_m`. False if one is refused. */
static bool ask_within(Traffic *traffic, uint32_t vehicle, float horizon_m) {
    Driver *driver = &traffic->drivers[vehicle];
    for (;;) {
        Hold *hold = &traffic->holds[driver->last];
        Bid bid = {.vehicle = vehicle, .via = hold->via, .front_m = hold_front_m(traffic, hold)};
        if (hold->cleared_m - bid.front_m > horizon_m) {
            driver->refusal = LIMIT_NONE;
            driver->foe = NONE;
            return true;
        }
        Verdict verdict = judge(traffic, hold, &bid);
        if (verdict.refusal != LIMIT_NONE) {
            refuse(traffic, hold, &bid, &verdict);
            return false;
        }
        memcpy(driver->awaited, verdict.awaited, sizeof driver->awaited);
        slip_halt_others(traffic, hold, &verdict);
        driver->refusal = LIMIT_NONE;
        pass(traffic, vehicle, hold);
    }
}

/* For one that has just come on to a lane, and is already past some of its gates. */
bool gates_adopt(Traffic *traffic, uint32_t vehicle) {
    gates_choose_link(traffic, vehicle);
    trips_set_milestone(traffic, vehicle);
    return ask_within(traffic, vehicle, -0.001F);
}

void gates_advance(Traffic *traffic, uint32_t vehicle) {
    ask_within(traffic, vehicle, follow_horizon_m(traffic, vehicle));
}

bool gates_wait(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->last];
    Bid bid = {.vehicle = vehicle, .via = hold->via, .front_m = hold_front_m(traffic, hold)};
    if (hold->cleared_m - bid.front_m > follow_horizon_m(traffic, vehicle)) {
        driver->refusal = LIMIT_NONE;
        driver->foe = NONE;
        return true;
    }
    uint32_t leader;
    Limit refusal = plain_refusal(traffic, hold, &bid, &leader);
    if (refusal != LIMIT_NONE) {
        note_refusal(traffic, &bid, refusal, leader);
    }
    return refusal != LIMIT_NONE;
}

/* Everything from the line of that hold's lane on. */
void gates_give_back(Traffic *traffic, uint32_t vehicle, uint32_t index) {
    Driver *driver = &traffic->drivers[vehicle];
    Hold *hold = &traffic->holds[index];
    driver->next_link = traffic->holds[hold->next].lane;
    hold_rouse_follower(traffic, hold);
    holds_drop_from(traffic, hold->next);
    hold->next = NONE;
    driver->last = index;
    holds_aim_at_gate(traffic, hold, traffic_course(traffic, hold->lane, driver)->gates.count - 1);
    trips_set_milestone(traffic, vehicle);
}

/* Leave is of no use under a red lamp, behind a leader who has none, or to one that stands in a queue. */
static bool is_useless(const Traffic *traffic, const Hold *hold, float distance_m) {
    const Hold *next = &traffic->holds[hold->next];
    const Link *link = &traffic->lanes[next->lane].link;
    if (next->cleared_m < INFINITY && distance_m + next->cleared_m < AT_THE_LINE_M) {
        return false; /* its waiting point is no farther on than this */
    }
    return lamp_stops(lamp_for(traffic, next->lane)) ||
           driver_is_barred(traffic, &traffic->drivers[hold->vehicle], link->to) ||
           traffic->speed_mps[hold->vehicle] == 0 || unpassed_leader(traffic, hold, 0, true) != NONE;
}

/* The foe has been through, or has given back its leave. */
static bool has_lapsed(const Traffic *traffic, const Awaited *awaited) {
    const Driver *foe = &traffic->drivers[awaited->vehicle];
    if (foe->last == NONE || odometer_m(traffic->odometer[awaited->vehicle], awaited->leaves) >= 0) {
        return true;
    }
    const Hold *last = &traffic->holds[foe->last];
    return odometer_m(odometer_plus(last->origin, last->cleared_m), awaited->claims) <= 0;
}

/* The first of its holds whose line it has leave to pass, could still stop at, and had better; or NONE. */
static uint32_t find_useless(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    for (uint32_t index = driver->first; index != driver->last; index = traffic->holds[index].next) {
        const Hold *hold = &traffic->holds[index];
        if (lane_is_link(&traffic->lanes[hold->lane])) {
            continue;
        }
        float distance_m = traffic_course(traffic, hold->lane, driver)->line_m - hold_front_m(traffic, hold);
        if (distance_m - LINE_MARGIN_M + 0.05F >=
                traffic_braking_m(traffic, vehicle) + traffic->speed_mps[vehicle] * (3 * TICK_S) &&
            is_useless(traffic, hold, distance_m)) {
            return index;
        }
    }
    return NONE;
}

bool gates_are_settled(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    for (const Awaited *awaited = driver->awaited; awaited < driver->awaited + AWAITED; awaited++) {
        if (awaited->vehicle != NONE && has_lapsed(traffic, awaited)) {
            return false;
        }
    }
    return find_useless(traffic, vehicle) == NONE;
}

void gates_reconsider(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    for (Awaited *awaited = driver->awaited; awaited < driver->awaited + AWAITED; awaited++) {
        if (awaited->vehicle != NONE && has_lapsed(traffic, awaited)) {
            awaited->vehicle = NONE;
        }
    }
    uint32_t useless = find_useless(traffic, vehicle);
    if (useless != NONE) {
        gates_give_back(traffic, vehicle, useless);
        if (traffic->lane_closed[traffic->lanes[driver->next_link].link.to]) {
            gates_choose_link(traffic, vehicle);
        }
    }
}
