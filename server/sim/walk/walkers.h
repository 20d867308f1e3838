/* Everything that has legs. A walker is told where to go, finds the way, and gets there without passing through a wall
 * or coming within WALKER_APART_M of anyone. It knows nothing of why. The State that it is created in owns its memory.
 */
#pragma once

#include "common/bits.h"
#include "common/dice.h"
#include "common/tick.h"
#include "server/sim/machine.h"
#include "server/sim/state.h"
#include "server/sim/walk/flow.h"

#define WALKER_RADIUS_M 0.2F  /* so that centres keep 0.4 apart where there is room, */
#define WALKER_APART_M 0.205F /* and this far when they squeeze past each other */
#define WALKER_FASTEST_MPS 7.0F

/* A movable flow field covers a square round its target. It is sure to find gaps of 1.5 m, and may miss narrower. */
#define FIELD_SPACING_M 1.0F
#define FIELD_REACH_M 60.0F
enum { FIELD_SIDE = 123, FIELD_NODES = FIELD_SIDE * FIELD_SIDE, FIELD_LIMIT = 32 };

typedef enum Gait {
    GAIT_ABSENT,
    GAIT_STILL,    /* it costs nothing, and nobody can push it */
    GAIT_TURNING,  /* it has arrived, and turns on the spot */
    GAIT_ROUTE,    /* to a waypoint, by the shortest way; it keeps to its level */
    GAIT_STRAIGHT, /* to a point in sight, through any gate */
    GAIT_SLIDE,    /* into a seat or out of it, so furniture is no obstacle */
    GAIT_HEADING,  /* along a heading, until it is told otherwise */
    GAIT_FIELD,    /* after a movable field's target: straight at it when it is in sight, or the field knows no way */
    GAIT_FLOW,     /* down a fixed field, by stairs too, and over its goal line, where it must be given a new move */
} Gait;

static inline bool gait_follows_field(Gait gait) {
    return gait == GAIT_FIELD || gait == GAIT_FLOW;
}

/* An order. It is state, so it has no padding. */
typedef struct Move {
    union {
        Vec2 goal;    /* for GAIT_ROUTE it is taken from the waypoint */
        Vec2 heading; /* GAIT_HEADING; of any length */
    };
    uint32_t waypoint;       /* GAIT_ROUTE */
    float within_m;          /* near enough to stop; 0 is on the spot */
    float facing;            /* a yaw */
    uint16_t field;          /* GAIT_FIELD and GAIT_FLOW */
    uint16_t patience_ticks; /* without progress, before it recovers; 0 is 1.2 s */
    uint8_t gait;
    bool faces;        /* it turns to `facing` when it has arrived */
    bool keeps_facing; /* it turns to `facing` at once, and stays so whichever way it moves */
    bool slim;         /* it squeezes past people from the start */
} Move;

#define WALKERS_STATE(X)                                                                    \
    X(Move, move, count)                                                                    \
    X(uint32_t, level, count)                                                               \
    X(Vec2, position, count)                                                                \
    X(Vec2, velocity, count)                                                                \
    X(Bearing, bearing, count) /* which way it wants to go, and how far */                  \
    X(float, yaw, count)                                                                    \
    X(float, pace_mps, count)                                                               \
    X(float, radius_m, count)                                                               \
    X(uint32_t, corner, count)    /* next on its route; NONE when the goal is */            \
    X(float, least_left_m, count) /* how near to the goal it has been, along the way */     \
    X(Tick, progress_at, count)                                                             \
    X(uint32_t, setbacks, count) /* recoveries since it last made progress */               \
    X(bool, sees_target, count)  /* of its movable field */                                 \
    X(Vec2, field_target, fields)                                                           \
    X(Window, field_window, fields)                                                         \
    X(float, field_left_m, (size_t)fields *FIELD_NODES)                                     \
    X(uint32_t, next_in_cell, count) /* in order of index, so that sums keep their order */ \
    X(uint32_t, first_in_cell, cells)                                                       \
    X(uint64_t, awake, bits_words(count)) /* neither absent nor still */

typedef enum Hindrance {
    HINDRANCE_NONE,
    HINDRANCE_QUEUE,     /* behind someone who is going its way */
    HINDRANCE_HEMMED_IN, /* by someone who is not */
} Hindrance;

/* What a walker does in this tick. */
typedef struct Step {
    Vec2 by;
    uint8_t hindrance;
    bool leaves_cell;
} Step;

/* The cells of a level. */
typedef struct LevelGrid {
    Vec2 min;
    float last_column, last_row;
} LevelGrid;

enum { WALKERS_IN_A_CHUNK = 512 }; /* whole words of `awake`, so that no two threads write one */

typedef struct Migrant {
    uint32_t walker, from_cell;
} Migrant;

/* Those of a chunk who have just stepped into another cell. */
typedef struct Migrants {
    uint32_t count;
    Migrant items[WALKERS_IN_A_CHUNK];
} Migrants;

/* Others may read the arrays; only the functions below write them. */
typedef struct Walkers {
    WALKERS_STATE(STATE_MEMBER)
    const FloorPlan *const *levels;
    LevelGrid *grids;
    const FlowField *flows;
    Terrain terrain; /* of the movable fields */
    uint32_t count, level_count, cell_count, cells_per_level, field_count, most_walls_in_a_cell;
    Dice dice;
    const Tick *now;
    Machine *machine;
    /* The rest is scratch. */
    Step *steps;
    Migrants *migrants; /* by chunk */
    struct Throng *throng;
    const PerThread *batches;
    FlowFront *front;
} Walkers;

typedef struct WalkersDef {
    const FloorPlan *const *levels; /* must outlive the walkers */
    uint32_t level_count, count;
    Dice dice;
    const Tick *now;
    uint32_t field_count;   /* movable ones, up to FIELD_LIMIT */
    const FlowField *flows; /* the fixed ones, which must outlive the walkers */
    Machine *machine;       /* NULL: one thread, and no vectors */
} WalkersDef;

Walkers *walkers_create(const WalkersDef *def, State *state);
void walkers_tick(Walkers *walkers);

/* Whether nobody is within `distance_m` of a place. nearby.h says who is. */
bool walkers_place_is_free(const Walkers *walkers, uint32_t level, Vec2 place, float distance_m);

/* Moves a field, under those who follow it. */
void walkers_aim_field(Walkers *walkers, uint32_t field, uint32_t level, Vec2 target);
Bearing walkers_read_field(const Walkers *walkers, uint32_t field, uint32_t level, Vec2 place);

typedef struct Entrance {
    uint32_t level;
    Vec2 position;
    float yaw, pace_mps;
} Entrance;

void walker_appear(Walkers *walkers, uint32_t walker, Entrance entrance);
void walker_vanish(Walkers *walkers, uint32_t walker);
void walker_change_level(Walkers *walkers, uint32_t walker, uint32_t level);
void walker_move(Walkers *walkers, uint32_t walker, Move move);

/* These two leave its move as it is. */
static inline void walker_set_pace(Walkers *walkers, uint32_t walker, float pace_mps) {
    walkers->pace_mps[walker] = maths_clamp(pace_mps, 0, WALKER_FASTEST_MPS);
}

/* Whether it goes or stands, it turns to `yaw` and keeps to that until its next move. */
void walker_face(Walkers *walkers, uint32_t walker, float yaw);

static inline void walker_halt(Walkers *walkers, uint32_t walker) {
    walker_move(walkers, walker, (Move){.gait = GAIT_STILL});
}

static inline bool walker_is_going(const Walkers *walkers, uint32_t walker) {
    return walkers->move[walker].gait >= GAIT_ROUTE;
}

/* For this folder alone. Others give it a move. */
static inline void walker_set_gait(Walkers *walkers, uint32_t walker, Gait gait) {
    bits_put(walkers->awake, walker, gait > GAIT_STILL);
    walkers->move[walker].gait = (uint8_t)gait;
    if (!walker_is_going(walkers, walker)) {
        walkers->velocity[walker] = (Vec2){0};
    }
}

/* One that stays put, so that progress towards it can be judged. */
static inline bool walker_has_goal(const Walkers *walkers, uint32_t walker) {
    return walkers->move[walker].gait != GAIT_HEADING && walkers->move[walker].gait != GAIT_FIELD;
}

static inline const FloorPlan *walker_plan(const Walkers *walkers, uint32_t walker) {
    return walkers->levels[walkers->level[walker]];
}

/* How far a stair has taken it above the floor of its level, or below. */
float walker_climb_m(const Walkers *walkers, uint32_t walker);

/* How far it has to go; INFINITY on a heading, and 0 if it is not going anywhere. */
float walker_left_m(const Walkers *walkers, uint32_t walker);
