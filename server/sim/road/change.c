/* Lane changes. A vehicle takes the new lane at once, as far as its holds go, and keeps a *shadow* on the old one while
 * its body moves over. One who must change and cannot drops in behind the vehicle beside it, and asks the next to leave
 * room. */
#include "server/sim/road/urge.h"

#define QUICKEST_S 1.0F /* a change that is squeezed by the end of its lane takes at least this long, */
#define NIMBLE_MPS 6.0F /* and below this speed longer, up to the whole time from a standstill */
#define PRESSING_S 5.0F /* from here it slows down for a gap */
#define PRESSING_M 40.0F

static float span_of_m(const Driver *driver) {
    return odometer_m(driver->change_ends, driver->change_began);
}

static float quickest_s(float speed_mps) {
    return maths_max(CHANGE_S - (CHANGE_S - QUICKEST_S) * speed_mps / NIMBLE_MPS, QUICKEST_S);
}

float change_progress(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    float by_time = (float)(traffic_since(traffic, driver->changed_at)) * (TICK_S / CHANGE_S);
    float by_distance = odometer_m(traffic->odometer[vehicle], driver->change_began) / span_of_m(driver);
    return maths_min(maths_max(by_time, by_distance), 1);
}

float change_left_m(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    float left_s = CHANGE_S - (float)traffic_since(traffic, driver->changed_at) * TICK_S;
    return maths_min(left_s * traffic->speed_mps[vehicle], odometer_m(driver->change_ends, traffic->odometer[vehicle]));
}

/* It takes the new lane on trial. If it is refused a gate there that it cannot stop for, all is put back. */
static bool try_change(Traffic *traffic, uint32_t vehicle, const Beside *beside) {
    Driver *driver = &traffic->drivers[vehicle];
    Hold *old = &traffic->holds[driver->first];
    float speed_mps = traffic->speed_mps[vehicle];
    float left_m = maths_min(old->cleared_m, traffic->lanes[old->lane].length_m) - hold_front_m(traffic, old);
    float span_m = maths_max(left_m - 1, 1);
    if (left_m < 0 || span_m < speed_mps * quickest_s(speed_mps) || traffic->totals->free_holds == 0) {
        return false;
    }
    const Driver before = *driver;
    const Odometer milestone = traffic->milestone[vehicle];
    const Odometer odometer = traffic->odometer[vehicle];
    driver->first = driver->last = holds_add(traffic, (Hold){.lane = beside->lane,
                                                             .vehicle = vehicle,
                                                             .origin = odometer_plus(odometer, -beside->front_m),
                                                             .via = VIA_ANY,
                                                             .step = old->step});
    driver->refusal = LIMIT_NONE;
    bool fits = gates_adopt(traffic, vehicle);
    if (fits) {
        gates_advance(traffic, vehicle);
        Outlook outlook;
        follow_look(traffic, vehicle, &outlook);
        float braking_m = traffic_braking_m(traffic, vehicle);
        fits = outlook.room_m + LINE_MARGIN_M >= braking_m + speed_mps * TICK_S &&
               outlook.leader_room_m + LINE_MARGIN_M >= braking_m + speed_mps * ALERT_S;
    }
    if (!fits) {
        holds_drop_from(traffic, driver->first);
        *driver = before;
        traffic->milestone[vehicle] = milestone;
        return false;
    }
    hold_rouse_follower(traffic, old);
    holds_drop_from(traffic, old->next);
    old->next = NONE;
    driver->shadow = before.first;
    driver->changed_at = traffic_stamp(traffic);
    traffic->suited[vehicle] = driver->change_began = odometer;
    driver->change_ends = odometer_plus(odometer, span_m);
    driver->wish = 0;
    driver->desire = 0;
    traffic->totals->lane_changes++;
    return true;
}

/* The speed at which it would be following a vehicle, a little farther back than it must, when it next thinks. */
static float speed_behind(const Traffic *traffic, uint32_t vehicle, uint32_t leader, float gap_m) {
    float closing_m = maths_max(traffic->speed_mps[vehicle] - traffic->speed_mps[leader], 0) * THINK_S;
    return follow_safe_speed(follow_room_m(traffic, vehicle, leader, gap_m - closing_m - 0.5F),
                             traffic->decel_mps2[vehicle], traffic->headway_s[vehicle]);
}

static float gently(const Traffic *traffic, uint32_t vehicle, float speed_mps) {
    return maths_max(speed_mps, traffic->speed_mps[vehicle] - 0.5F * traffic->decel_mps2[vehicle] * THINK_S);
}

/* Asks the first vehicle behind that could still let it in. */
static void ask_for_room(Traffic *traffic, uint32_t vehicle, const Beside *beside) {
    const Driver *driver = &traffic->drivers[vehicle];
    for (const Hold *hold = beside->behind; hold; hold = hold->behind != NONE ? &traffic->holds[hold->behind] : NULL) {
        float gap_m = beside_gap_behind_m(traffic, driver, beside, hold);
        bool drops_back =
            traffic->speed_mps[hold->vehicle] < traffic->speed_mps[vehicle] + 1 && traffic->speed_mps[vehicle] > 1;
        if (drops_back || follow_is_safe(traffic, hold->vehicle, vehicle, gap_m + 0.1F, ALERT_S)) {
            Driver *helper = &traffic->drivers[hold->vehicle];
            traffic_rouse(traffic, hold->vehicle);
            helper->favoured = vehicle;
            helper->favoured_offset =
                odometer_plus(traffic->odometer[hold->vehicle] - traffic->odometer[vehicle], gap_m);
            return;
        }
    }
}

/* A favour lasts for one thought; whoever still needs it asks again. */
static Easing do_favour(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    uint32_t other = driver->favoured;
    driver->favoured = NONE;
    if (other == NONE || traffic->drivers[other].wish == 0 || priority_waits_on(traffic, other, vehicle)) {
        return NO_EASING;
    }
    float gap_m = odometer_m(traffic->odometer[other] + driver->favoured_offset, traffic->odometer[vehicle]);
    float speed_mps = speed_behind(traffic, vehicle, other, gap_m);
    return (Easing){gap_m < 0 ? gently(traffic, vehicle, speed_mps) : speed_mps, other};
}

/* Not behind one who waits for it. Two that are level may each have begun to, and then the later carries on. */
static bool may_drop_behind(const Traffic *traffic, uint32_t vehicle, uint32_t ahead) {
    const Driver *its = &traffic->drivers[ahead];
    bool is_mutual = its->limit == LIMIT_LANE && its->blocker == vehicle && traffic->drivers[vehicle].blocker == ahead;
    return is_mutual ? vehicle > ahead : !priority_waits_on(traffic, ahead, vehicle);
}

static Easing change_for_route(Traffic *traffic, const Hold *hold) {
    uint32_t vehicle = hold->vehicle;
    Driver *driver = &traffic->drivers[vehicle];
    Beside beside = beside_look(traffic, hold, driver->wish, true);
    float left_m = odometer_m(driver->lane_ends, traffic->odometer[vehicle]);
    bool pressing = left_m < PRESSING_M + PRESSING_S * traffic->speed_mps[vehicle];
    if (beside.lane == NONE) {
        return NO_EASING;
    }
    bool is_free = urge_may_act(traffic, driver, hold);
    if (is_free && beside_has_gap(traffic, vehicle, &beside, pressing ? 0.5F : 0.8F)) {
        try_change(traffic, vehicle, &beside); /* if a zone forbids it, nobody can help by leaving room */
        return NO_EASING;
    }
    if (left_m < urge_notice_m(traffic, hold)) {
        ask_for_room(traffic, vehicle, &beside);
    }
    uint32_t ahead = beside.ahead ? beside.ahead->vehicle : NONE;
    driver->foe = driver->refusal == LIMIT_LANE ? ahead : driver->foe;
    if (!pressing || !is_free || ahead == NONE || !may_drop_behind(traffic, vehicle, ahead)) {
        return NO_EASING;
    }
    float speed_mps = speed_behind(traffic, vehicle, ahead, beside_gap_ahead_m(traffic, driver, &beside));
    return (Easing){gently(traffic, vehicle, speed_mps), ahead};
}

static Easing slower_of(Easing a, Easing b) {
    return b.speed_mps < a.speed_mps ? b : a;
}

/* Gathering speed would squeeze a change that is under way. */
static Easing steadiness(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    float speed_mps = traffic->speed_mps[vehicle];
    return driver->shadow == NONE ? NO_EASING
                                  : (Easing){maths_max(speed_mps, span_of_m(driver) / quickest_s(speed_mps)), NONE};
}

bool change_is_content(Traffic *traffic, uint32_t vehicle, Easing *easing) {
    Driver *driver = &traffic->drivers[vehicle];
    *easing = steadiness(traffic, vehicle);
    if (driver->favoured != NONE || driver->wish != 0) {
        return false;
    }
    if (driver->shadow != NONE || !urge_is_due(traffic, vehicle)) {
        return driver->shadow == NONE || change_progress(traffic, vehicle) < 1;
    }
    Beside beside;
    float desire = driver->desire;
    bool is_content = urge_find(traffic, vehicle, &beside, &desire) == URGE_NONE;
    driver->desire = is_content ? desire : driver->desire;
    return is_content;
}

Easing change_consider(Traffic *traffic, uint32_t vehicle) {
    Driver *driver = &traffic->drivers[vehicle];
    Easing easing = do_favour(traffic, vehicle);
    if (driver->shadow != NONE && change_progress(traffic, vehicle) >= 1) {
        holds_drop(traffic, driver->shadow);
        driver->shadow = NONE;
    }
    if (driver->shadow == NONE && (driver->wish != 0 || urge_is_due(traffic, vehicle))) {
        Beside beside;
        Urge urge = urge_find(traffic, vehicle, &beside, &driver->desire);
        driver->wish = urge == URGE_ROUTE ? driver->wish : 0;
        if (urge == URGE_ROUTE) {
            easing = slower_of(easing, change_for_route(traffic, holds_front(traffic, driver)));
        } else if (urge == URGE_SPEED) {
            try_change(traffic, vehicle, &beside);
        }
    }
    return slower_of(easing, steadiness(traffic, vehicle));
}
