#include "server/sim/road/urge.h"

#define NOTICE_S 15.0F /* at the speed limit, for each change that the route needs */
#define QUEUED_M 7.0F  /* that each vehicle takes up in the lane that it needs */
#define SEEING_S 4.0F  /* a leader who is farther off than this does not make a lane slower */
#define OVERTAKE 0.2F  /* desire, which is the share of speed to be gained times the seconds that it has been so */
#define RETURN 1.0F
#define KEEP_TO_KERB 0.12F /* each second that the lane there is as fast */

#define WORTH_IT 0.01F   /* the least share of speed that counts as a gain */
#define SUITED_M 200.0F  /* it looks at its route again at least this often, since more of it comes into view */
#define UNSUITED_M 15.0F /* and this often while it wishes to change */

enum { SETTLE_TICKS = 5 * TICKS_PER_S };

/* How the lanes of an edge stand with a vehicle's route. */
typedef struct Prospects {
    float reach_m[EDGE_LANE_LIMIT];
    Slice lanes;
    uint32_t here; /* counted in the edge */
    float front_m, notice_m;
} Prospects;

/* The nearest of the best lanes that it can get to. */
static uint32_t best_from(const Prospects *prospects, uint32_t from) {
    uint32_t best = from;
    for (int32_t side = -1; side <= 1; side += 2) {
        for (uint32_t i = from + (uint32_t)side; i < prospects->lanes.count && prospects->reach_m[i] > -FAR_M;
             i += (uint32_t)side) {
            float gain_m = prospects->reach_m[i] - prospects->reach_m[best];
            bool nearer = MAX(i, from) - MIN(i, from) < MAX(best, from) - MIN(best, from);
            best = gain_m > 1 || (gain_m > -1 && nearer) ? i : best;
        }
    }
    return best;
}

/* How much farther it could go in a lane before it is time to think of leaving it. */
static float leeway_m(const Traffic *traffic, const Prospects *prospects, uint32_t lane) {
    uint32_t best = best_from(prospects, lane);
    uint32_t hops = MAX(best, lane) - MIN(best, lane);
    float queue_m = QUEUED_M * (float)traffic->lane_count[prospects->lanes.first + best];
    return hops == 0 ? FAR_M
                     : prospects->reach_m[lane] - prospects->front_m - queue_m - (float)hops * prospects->notice_m;
}

float urge_notice_m(const Traffic *traffic, const Hold *hold) {
    return NOTICE_S * driver_speed_on(&traffic->drivers[hold->vehicle], &traffic->lanes[hold->lane]);
}

static Prospects find_prospects(const Traffic *traffic, const Hold *hold) {
    const Lane *lane = &traffic->lanes[hold->lane];
    Prospects prospects = {.lanes = {hold->lane - lane->inner, lane->inner + 1U + lane->outer},
                           .front_m = hold_front_m(traffic, hold),
                           .notice_m = urge_notice_m(traffic, hold)};
    prospects.here = hold->lane - prospects.lanes.first;
    prospects_of_lanes(traffic, hold->vehicle, hold->step, lane->edge, prospects.reach_m);
    for (uint32_t i = 0; i < prospects.lanes.count; i++) {
        bool shut = traffic->lane_closed[prospects.lanes.first + i];
        prospects.reach_m[i] =
            shut ? maths_min(prospects.reach_m[i], prospects.front_m + prospects.notice_m / 2) : prospects.reach_m[i];
    }
    return prospects;
}

bool urge_may_act(const Traffic *traffic, const Driver *driver, const Hold *hold) {
    return hold == &traffic->holds[driver->first] && !driver->resume_at &&
           hold_front_m(traffic, hold) >= driver->clear_m;
}

/* What it could keep up for the next few seconds. */
static float speed_in(const Traffic *traffic, uint32_t vehicle, uint32_t lane, const Hold *ahead, float front_m) {
    const Driver *driver = &traffic->drivers[vehicle];
    float free_mps = driver_speed_on(driver, &traffic->lanes[lane]);
    if (!ahead) {
        return free_mps;
    }
    float gap_m = maths_max(hold_tail_m(traffic, ahead) - front_m - driver->gap_m, 0);
    float its_mps = traffic->speed_mps[ahead->vehicle];
    return maths_min(free_mps, (gap_m + its_mps * SEEING_S) / (SEEING_S + traffic->headway_s[vehicle]));
}

/* What the lane on one side has over its own: a share of speed, with something for keeping to the kerb. */
static float gain_beside(const Traffic *traffic, const Hold *hold, int32_t side, float here_mps) {
    const Driver *driver = &traffic->drivers[hold->vehicle];
    uint32_t lane = driver->shuns[side > 0] ? NONE : beside_lane(traffic, hold, side);
    if (lane == NONE) {
        return -1;
    }
    float free_mps = driver_speed_on(driver, &traffic->lanes[lane]);
    if (side > 0 && free_mps - here_mps <= WORTH_IT * maths_max(free_mps, 10)) {
        return -1; /* were it empty, it would be no better */
    }
    Beside beside = beside_look(traffic, hold, side, false);
    float there_mps = speed_in(traffic, hold->vehicle, lane, beside.ahead, beside.front_m);
    float gain = (there_mps - here_mps) / maths_max(there_mps, 10);
    return gain + (side < 0 && there_mps >= free_mps && gain > -WORTH_IT ? KEEP_TO_KERB : 0);
}

/* Adds to its desire, and returns the side that it would now change to, or 0. */
static int32_t feel(const float gains[2], float *desire) {
    int32_t side = gains[1] > gains[0] ? 1 : -1;
    float gain = gains[side > 0];
    float sign = (float)side;
    *desire =
        gain > WORTH_IT ? maths_max(sign * *desire, 0) * sign + sign * gain * (REVIEW_TICKS * TICK_S) : *desire / 4;
    return gain > WORTH_IT && sign * *desire > (side > 0 ? OVERTAKE : RETURN) ? side : 0;
}

static void note_shunned(Traffic *traffic, uint32_t vehicle, const Prospects *prospects) {
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t there = i ? prospects->here + 1 : prospects->here - 1;
        traffic->drivers[vehicle].shuns[i] =
            there >= prospects->lanes.count || leeway_m(traffic, prospects, there) <= prospects->notice_m / 2;
    }
}

/* When it is about to act it asks afresh whether the lane suits its route. If not, it thinks again without it. */
static int32_t weigh_lanes(Traffic *traffic, const Hold *hold, float *desire) {
    const Driver *driver = &traffic->drivers[hold->vehicle];
    if (driver->shuns[0] && driver->shuns[1]) {
        *desire = 0;
        return 0;
    }
    float here_mps =
        speed_in(traffic, hold->vehicle, hold->lane, holds_ahead(traffic, hold), hold_front_m(traffic, hold));
    float gains[2] = {gain_beside(traffic, hold, -1, here_mps), gain_beside(traffic, hold, 1, here_mps)};
    float before = *desire;
    if (feel(gains, desire) == 0) {
        return 0;
    }
    Prospects prospects = find_prospects(traffic, hold);
    note_shunned(traffic, hold->vehicle, &prospects);
    for (uint32_t i = 0; i < 2; i++) {
        gains[i] = driver->shuns[i] ? -1 : gains[i];
    }
    *desire = maths_max(gains[0], gains[1]) > WORTH_IT ? before : 0;
    return feel(gains, desire);
}

/* Whether its lane will do for now; if not, it has a wish. Having found by how much it will, it does not look again
 * until half of that is gone. */
static bool suits_route(Traffic *traffic, const Hold *hold) {
    uint32_t vehicle = hold->vehicle;
    Driver *driver = &traffic->drivers[vehicle];
    Odometer odometer = traffic->odometer[vehicle];
    if (odometer_m(traffic->suited[vehicle], odometer) <= 0) {
        Prospects prospects = find_prospects(traffic, hold);
        float spare_m = leeway_m(traffic, &prospects, prospects.here);
        float known_m = spare_m < 0 ? UNSUITED_M : maths_min(spare_m / 2, SUITED_M);
        float rest_of_lane_m = traffic->lanes[hold->lane].length_m - prospects.front_m;
        traffic->suited[vehicle] = odometer_plus(odometer, maths_min(known_m, rest_of_lane_m));
        driver->wish = (int8_t)(spare_m >= 0 ? 0 : best_from(&prospects, prospects.here) > prospects.here ? 1 : -1);
        driver->lane_ends = odometer_plus(odometer, prospects.reach_m[prospects.here] - prospects.front_m);
        note_shunned(traffic, vehicle, &prospects);
    }
    return driver->wish == 0;
}

Urge urge_find(Traffic *traffic, uint32_t vehicle, Beside *beside, float *desire) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = holds_front(traffic, driver);
    const Lane *lane = &traffic->lanes[hold->lane];
    if (lane_is_link(lane) || lane->inner + lane->outer == 0) {
        traffic->suited[vehicle] = odometer_plus(hold->origin, lane->length_m);
        return URGE_NONE;
    }
    if (!suits_route(traffic, hold)) {
        return URGE_ROUTE;
    }
    bool may = traffic_is_review(traffic, vehicle) && traffic_since(traffic, driver->changed_at) > SETTLE_TICKS &&
               urge_may_act(traffic, driver, hold);
    int32_t side = may ? weigh_lanes(traffic, hold, desire) : 0;
    if (side == 0) {
        return URGE_NONE;
    }
    *beside = beside_look(traffic, hold, side, true);
    return beside_has_gap(traffic, vehicle, beside, 1) ? URGE_SPEED : URGE_NONE;
}
