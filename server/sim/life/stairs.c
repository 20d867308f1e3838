/* A person's way up or down the stair. Where to head for follows from where they are, so one who is jostled into the
 * wrong flight, or turns round half way, needs no further thought. A route belongs to one level's plan, so inside the
 * well they only ever walk straight. */
#include "server/sim/life/people.h"

#define BEFORE_M 0.6F   /* from a flight to the place before it, on a floor or the landing */
#define CLEAR_M 0.3F    /* from the end of a flight, someone can turn the corner */
#define IN_LINE_M 0.35F /* from its middle line, someone can walk into a flight */
#define PASSING_M 0.28F
#define BACK_M 1.6F /* from the flights, someone is in nobody's way */

enum { SETBACKS_BEFORE_DOUBT = 5 };

/* The way across one level: out of the flight that they are in, over to the one that they want, and along it. */
typedef enum Leg { LEG_OUT, LEG_OVER, LEG_ALONG, LEG_COUNT } Leg;

/* A person's stage is their leg, counted apart for a floor and for the landing; or else they are stepping back. */
enum { STAGE_ON_FLOOR = 1, STAGE_STEPPING_BACK = STAGE_ON_FLOOR + 2 * LEG_COUNT };

/* `side` is 1 for the flight at +Z and -1 for the other. */
static Vec2 before_flight(const Stairwell *well, float side, bool on_landing) {
    return (Vec2){well->mouth_x + (on_landing ? well->run_m + BEFORE_M : -BEFORE_M), side * well->flight_m / 2};
}

static Move straight_to(Vec2 goal) {
    return (Move){.gait = GAIT_STRAIGHT, .goal = goal, .within_m = PASSING_M};
}

static bool is_in_well(const Stairwell *well, Vec2 at, float margin_m) {
    return at.x > well->mouth_x - margin_m && at.x < well->end_x && maths_abs(at.z) < well->flight_m;
}

bool stairs_hold(const Office *office, uint32_t person) {
    return is_in_well(&office->def->stairwell, office->walkers->position[person], CLEAR_M);
}

/* For someone who wants the flight on `side`. */
static Leg leg_at(const Stairwell *well, Vec2 at, bool on_landing, float side) {
    bool in_flight = on_landing ? at.x < well->mouth_x + well->run_m + CLEAR_M : is_in_well(well, at, CLEAR_M);
    bool in_line = maths_abs(at.z - side * well->flight_m / 2) < IN_LINE_M && is_in_well(well, at, 2 * BEFORE_M);
    if (in_line || (in_flight && at.z * side > 0)) {
        return LEG_ALONG;
    }
    return in_flight ? LEG_OUT : LEG_OVER;
}

static Move move_for(const Stairwell *well, Leg leg, bool on_landing, float side) {
    if (leg == LEG_OVER && !on_landing) {
        uint32_t waypoint = side < 0 ? well->up_waypoint : well->down_waypoint;
        return (Move){.gait = GAIT_ROUTE, .waypoint = waypoint, .within_m = PASSING_M};
    }
    return straight_to(before_flight(well, leg == LEG_OUT ? -side : side, on_landing != (leg == LEG_ALONG)));
}

/* They go on to a later leg at once, but back to an earlier only when they are stuck or behind a wall. Otherwise two
 * who meet at a corner would push each other from leg to leg, and with each new move a walker forgets that it is
 * getting nowhere. */
static bool takes_up(Office *office, uint32_t person, Leg leg) {
    const Walkers *walkers = office->walkers;
    uint32_t first = STAGE_ON_FLOOR + LEG_COUNT * (walkers->level[person] % 2);
    uint32_t stage = office->stage[person];
    bool is_earlier = stage > first + leg && stage < first + LEG_COUNT;
    const Stairwell *well = &office->def->stairwell;
    float x = walkers->position[person].x;
    bool has_strayed = walkers->level[person] % 2 ? x < well->mouth_x + well->run_m : x > well->mouth_x;
    if (walker_is_going(walkers, person) &&
        (stage == first + leg || (is_earlier && !has_strayed && walkers->setbacks[person] < SETBACKS_BEFORE_DOUBT))) {
        return false;
    }
    office->stage[person] = (uint8_t)(first + leg);
    return true;
}

/* Two who must cross before the flights can turn each other into the wrong one, again and again and in step. So one to
 * whom that has happened may first get out of the way. */
static void step_back_by_chance(Office *office, uint32_t person, float side) {
    if (dice_chance(person_dice(office, person), DRAW_STEP_BACK, 0.5F)) {
        const Stairwell *well = &office->def->stairwell;
        walker_move(office->walkers, person, straight_to((Vec2){well->mouth_x - BACK_M, -side * well->flight_m / 2}));
        office->stage[person] = STAGE_STEPPING_BACK;
    }
}

static bool is_stepping_back(const Office *office, uint32_t person) {
    const Walkers *walkers = office->walkers;
    return office->stage[person] == STAGE_STEPPING_BACK && walker_is_going(walkers, person) &&
           walkers->setbacks[person] == 0 && walkers->level[person] % 2 == 0;
}

Outcome stairs_climb(Office *office, uint32_t person, uint32_t floor) {
    const Stairwell *well = &office->def->stairwell;
    uint32_t level = office->walkers->level[person];
    Vec2 at = office->walkers->position[person];
    bool there = level == level_of_floor(floor);
    if (there && !stairs_hold(office, person)) {
        return OUTCOME_DONE;
    }
    bool on_landing = level % 2;
    /* Once they are there they want whichever flight they are not in, and get no farther than out of their own. */
    bool wants_front = there ? at.z < 0 : (level < level_of_floor(floor)) == on_landing;
    float side = wants_front ? 1.0F : -1.0F;
    Leg leg = there ? LEG_OUT : leg_at(well, at, on_landing, side);
    bool is_turned_aside =
        !there && !on_landing && leg == LEG_OUT && office->stage[person] == STAGE_ON_FLOOR + LEG_ALONG;
    if (!is_stepping_back(office, person) && takes_up(office, person, leg)) {
        walker_move(office->walkers, person, move_for(well, leg, on_landing, side));
        if (is_turned_aside) {
            step_back_by_chance(office, person, side);
        }
    }
    return OUTCOME_BUSY;
}
