/* The state of the office's people, shared by the files that move them. Workers are numbered first, then visitors, and
 * a person's number is also that of their walker.
 *
 * A goal, such as lunch, compiles to a *plan*: a short list of primitive actions (goals.c). A person carries these out
 * in order (actions.c, riding.c, stairs.c) and sleeps on a timer whenever one is only a matter of time. */
#pragma once

#include "server/sim/alarms.h"
#include "server/sim/life/office.h"
#include "server/sim/life/span.h"
#include "server/sim/walk/walkers.h"

enum { PLAN_LIMIT = 32, PLANNED_MEETINGS = 2 };

/* The five that make a ride each carry the destination, so that it travels with the rider from panel to button. */
typedef enum ActionType {
    ACTION_WALK, /* to a spot */
    ACTION_WAIT_AT_PANEL,
    ACTION_ENTER_LIFT,
    ACTION_PRESS,
    ACTION_WAIT_FOR_FLOOR,
    ACTION_LEAVE_LIFT,
    ACTION_CLIMB,  /* to a floor, up or down */
    ACTION_MUSTER, /* until the drill is over */
    ACTION_SIT,    /* on a spot */
    ACTION_STAND,
    ACTION_RELEASE, /* the reserved spot */
    ACTION_WAIT,    /* for some ticks */
    ACTION_SET_STATE,
    ACTION_MARK_LUNCH,
    ACTION_CHOOSE,
    ACTION_LEAVE_BUILDING,
    ACTION_TYPE_COUNT,
} ActionType;

typedef struct Action {
    uint32_t type, argument;
} Action;

#define GOALS(X)                   \
    X(GOAL_ARRIVE, "arrive")       \
    X(GOAL_WORK, "work")           \
    X(GOAL_LUNCH, "lunch")         \
    X(GOAL_BREAK, "break")         \
    X(GOAL_MEETING, "meeting")     \
    X(GOAL_COLLEAGUE, "colleague") \
    X(GOAL_GO_HOME, "go_home")     \
    X(GOAL_VISIT, "visit")         \
    X(GOAL_DRILL, "drill")

typedef enum Goal { GOALS(VOCABULARY_SYMBOL) } Goal;

/* A person's day, in ticks of the world. What is not planned, or is over, is at NEVER. */
typedef struct Schedule {
    Tick arrival, lunch, lunch_ticks, departure, meetings[PLANNED_MEETINGS];
} Schedule;

typedef struct Ride {
    Tick called_at, taken_at;
    uint32_t from, car, place; /* `car` is NONE until a place is reserved, and after they are out */
    uint32_t hall_spot;        /* where they wait, or NONE */
    uint32_t told;             /* the car that they wait by; with NONE, they wait in the middle of the hall */
    uint32_t padding;
} Ride;

typedef struct OfficeTotals {
    uint64_t arrivals, departures;
    uint32_t occupancy, present, seated, most_present;
} OfficeTotals;

#define DRILL_PHASES(X) \
    X(DRILL_NONE, NULL) X(DRILL_ALARM, "alarm") X(DRILL_LEAVING, "leaving") X(DRILL_OUTSIDE, "outside")

typedef enum DrillPhase { DRILL_PHASES(VOCABULARY_SYMBOL) } DrillPhase;

typedef struct Drill {
    Tick began_at, outside_ticks, ends_at;
    Tick longest_ticks; /* of all evacuations so far */
    uint32_t phase, people, musters_taken;
    uint32_t evacuations;
} Drill;

#define OFFICE_STATE(X)                                                         \
    X(EntityId, id, people) /* 0 while outside */                               \
    X(Tick, entered_at, people)                                                 \
    X(uint8_t, state, people)                                                   \
    X(Schedule, schedule, people)                                               \
    X(uint8_t, goal, people)                                                    \
    X(Action, plan, people *PLAN_LIMIT)                                         \
    X(uint8_t, plan_length, people)                                             \
    X(uint8_t, action, people) /* the one in hand */                            \
    X(uint8_t, stage, people)  /* within it; 0 as it begins */                  \
    X(Tick, wait_ends, people)                                                  \
    X(uint32_t, seat, people)     /* the spot that they sit on, or NONE */      \
    X(uint32_t, reserved, people) /* the spot that their plan holds, or NONE */ \
    X(Ride, ride, people)                                                       \
    X(Waits, abandoned, 1)     /* for a lift, at home time */                   \
    X(uint32_t, holder, spots) /* or NONE */                                    \
    X(float, doors_opening, 1) /* of the entrance, from 0 to 1 */               \
    X(EntityId, first_door_id, 1)                                               \
    X(Drill, drill, 1)                                                          \
    X(OfficeTotals, totals, 1)

struct Office {
    OFFICE_STATE(STATE_MEMBER)
    const OfficeDef *def;
    const Spot *spots;
    Context *context;
    Dice dice;
    Walkers *walkers;
    LiftBank lifts;
    Alarms alarms;
    uint32_t count;
};

/* What each draw is for; no two decisions in one tick share a purpose. */
typedef enum Purpose {
    DRAW_ARRIVAL,
    DRAW_LUNCH,
    DRAW_LUNCH_LENGTH,
    DRAW_STAYS_LATE,
    DRAW_DEPARTURE,
    DRAW_HAS_MEETING,
    DRAW_MEETING_TIME = DRAW_HAS_MEETING + PLANNED_MEETINGS,
    DRAW_TOP_UP = DRAW_MEETING_TIME + PLANNED_MEETINGS,
    DRAW_PAVEMENT_X,
    DRAW_PAVEMENT_Z,
    DRAW_GOAL,
    DRAW_OWN_FLOOR,
    DRAW_FLOOR,
    DRAW_COLLEAGUE,
    DRAW_SPOT,
    DRAW_STAY,
    DRAW_WORK,
    DRAW_PACE,
    DRAW_SHIRT,
    DRAW_HEIGHT,
    DRAW_STEP_BACK,
} Purpose;

static inline Tick office_now(const Office *office) {
    return *office->context->now;
}

/* For what a person is born with, and for what they decide in this tick. */
static inline Dice person_traits(const Office *office, uint32_t person) {
    return dice_for(office->dice, person);
}

static inline Dice person_dice(const Office *office, uint32_t person) {
    return dice_for(dice_for(person_traits(office, person), NONE), (uint64_t)office_now(office));
}

static inline Tick person_draw(const Office *office, uint32_t person, Purpose purpose, Span span) {
    return span.low + dice_below(person_dice(office, person), purpose, (uint32_t)(span.high - span.low + 1));
}

static inline bool person_is_worker(const Office *office, uint32_t person) {
    return person < office->def->workers.count;
}

static inline bool person_is_handed_over(const Office *office, uint32_t person) {
    return office->def->hands_over && person_is_worker(office, person);
}

static inline Role person_role(const Office *office, uint32_t person) {
    return person_is_worker(office, person) ? ROLE_WORKER : ROLE_VISITOR;
}

static inline uint32_t person_floor(const Office *office, uint32_t person) {
    return office->walkers->level[person] / 2;
}

static inline bool person_is_indoors(const Office *office, uint32_t person) {
    Vec2 at = office->walkers->position[person];
    return maths_abs(at.z) < office->def->front_z && maths_abs(at.x) < office->def->side_x;
}

/* In the building's frame. */
static inline Vec3 person_point(const Office *office, uint32_t person) {
    float level_y = (float)office->walkers->level[person] * office->def->lifts.floor_height_m / 2;
    return vec3_at(office->walkers->position[person], level_y + walker_climb_m(office->walkers, person));
}

static inline Action person_action(const Office *office, uint32_t person) {
    return office->plan[person * PLAN_LIMIT + office->action[person]];
}

/* How an action went in this tick: the number of actions to move on by, or to go back by when it has failed. */
typedef enum Outcome {
    OUTCOME_BACK_FOUR = -4,
    OUTCOME_BACK_TWO = -2,
    OUTCOME_BACK,
    OUTCOME_BUSY,
    OUTCOME_DONE,
    OUTCOME_NEW_PLAN
} Outcome;

/* day.c: who is expected when */
void day_begin(Office *office);
void day_admit(Office *office);
void day_arrive(Office *office, uint32_t person);
void day_enter(Office *office, uint32_t person, EntityId id, Vec2 place, float yaw);
void day_depart(Office *office, uint32_t person);

/* spots.c */
typedef struct SpotQuery {
    uint32_t floor;
    uint32_t uses; /* a bit for each Use that will do */
    uint32_t desk; /* for USE_DOOR */
} SpotQuery;

uint32_t spots_reserve_any(Office *office, uint32_t person, SpotQuery query); /* NONE if all are taken */
uint32_t spots_nearest_free(const Office *office, uint32_t floor, Use use, Vec2 to);
uint32_t spots_count_held(const Office *office, uint32_t floor, Use use);
void spots_release(Office *office, uint32_t *spot);
Vec2 spots_place(const Office *office, uint32_t spot);

/* goals.c: each replaces the person's plan */
bool goals_begin(Office *office, uint32_t person); /* false if a visitor finds nowhere to go */
void goals_choose(Office *office, uint32_t person);
void goals_go_home(Office *office, uint32_t person);
void goals_evacuate(Office *office, uint32_t person);
void goals_resume(Office *office, uint32_t person);      /* after a drill */
void goals_take_stairs(Office *office, uint32_t person); /* in place of the ride in hand; the rest of the plan stands */

/* actions.c */
void actions_run(Office *office, uint32_t person);
void actions_walk_to(Office *office, uint32_t person, const Spot *spot);
void actions_emit(Office *office, uint32_t person, Event event); /* fills in who and where */

/* riding.c */
Outcome riding_wait_at_panel(Office *office, uint32_t person, uint32_t floor);
Outcome riding_enter(Office *office, uint32_t person, uint32_t floor);
Outcome riding_press(Office *office, uint32_t person, uint32_t floor);
Outcome riding_wait_for_floor(Office *office, uint32_t person, uint32_t floor);
Outcome riding_leave(Office *office, uint32_t person, uint32_t floor);
void riding_give_up(Office *office, uint32_t person); /* their place in the hall, if they have one */
Waits riding_unfinished(const Office *office);

/* stairs.c */
bool stairs_hold(const Office *office, uint32_t person);
Outcome stairs_climb(Office *office, uint32_t person, uint32_t floor);

/* drill.c */
void drill_tick(Office *office);
bool drill_calls_out(const Office *office, uint32_t person);
Outcome drill_muster(Office *office, uint32_t person, uint32_t unused);

/* story.c */
void office_describe(const void *self, Entity *entities, uint32_t first_index);
uint32_t office_find_name(const void *self, const char *name);
void office_inspect(const void *self, uint32_t index, Fact *map);
