/* Steps are taken: each walker moves, finds its bearing, judges its progress and turns. None reads another. */
#include "common/wide.h"
#include "server/sim/walk/cells.h"
#include "server/sim/walk/course.h"
#include "server/sim/walk/kernels.h"

#define SLIM_RADIUS_M (WALKER_RADIUS_M / 2)
#define SHRINK_M_PER_TICK 0.004F
#define REGROW_M_PER_TICK 0.002F
#define TURN_PER_TICK 0.3F
#define ON_THE_SPOT_M 0.02F
#define PROGRESS_M 0.1F

enum { PATIENCE_TICKS = 24 };

/* Which way some walkers face, and are to face. */
typedef struct Turns {
    float yaw[WALKERS_IN_A_CHUNK];
    float x[WALKERS_IN_A_CHUNK], z[WALKERS_IN_A_CHUNK]; /* a heading, unless it is too short to tell */
    float otherwise[WALKERS_IN_A_CHUNK];                /* a yaw */
} Turns;

/* A walker that gets nowhere looks for the way afresh and squeezes; course.h adds detours if that goes on. Waiting its
 * turn in a queue is not getting nowhere. */
static void watch_progress(Walkers *walkers, uint32_t walker, Hindrance hindrance) {
    const Move *move = &walkers->move[walker];
    float left_m = walkers->bearing[walker].left_m;
    Tick waited = *walkers->now - walkers->progress_at[walker];
    /* Which way this goes cannot be foreseen, so it is done by arithmetic and not by a branch. */
    bool stalls = !(left_m < walkers->least_left_m[walker] - PROGRESS_M) & (hindrance != HINDRANCE_QUEUE);
    walkers->least_left_m[walker] = (const float[]){left_m, walkers->least_left_m[walker]}[stalls];
    walkers->progress_at[walker] = *walkers->now - waited * stalls;
    walkers->setbacks[walker] *= stalls;
    if (waited * stalls >= (move->patience_ticks ? move->patience_ticks : PATIENCE_TICKS)) {
        walkers->progress_at[walker] = *walkers->now;
        walkers->setbacks[walker] += move->gait != GAIT_SLIDE; /* from a seat there is no other way: it waits */
        course_recover(walkers, walker);
        walkers->bearing[walker] = course_bearing(walkers, walker);
    }
}

static void resize(Walkers *walkers, uint32_t walker, bool hemmed_in) {
    float radius_m = walkers->radius_m[walker] + (hemmed_in ? -SHRINK_M_PER_TICK : REGROW_M_PER_TICK);
    bool squeezes = walkers->move[walker].slim || walkers->setbacks[walker] > 0;
    walkers->radius_m[walker] = squeezes ? SLIM_RADIUS_M : maths_clamp(radius_m, SLIM_RADIUS_M, WALKER_RADIUS_M);
}

/* Unless it is told, it faces half the way that it wants to go, so that a jostled walker does not spin. */
static inline void put_turn(Turns *turns, uint32_t n, const Walkers *walkers, uint32_t walker) {
    const Move *move = &walkers->move[walker];
    bool is_told = move->gait == GAIT_TURNING || move->gait == GAIT_SLIDE || move->keeps_facing;
    Vec2 heading = is_told ? (Vec2){0} : vec2_step(walkers->velocity[walker], walkers->bearing[walker].direction, 0.5F);
    turns->yaw[n] = walkers->yaw[walker];
    turns->x[n] = heading.x;
    turns->z[n] = heading.z;
    turns->otherwise[n] = is_told ? move->facing : walkers->yaw[walker];
}

/* Returns which of them now face that way. */
static inline WideInt make_turns(Turns *turns, uint32_t first) {
    WideVec2 heading = {wide_load(&turns->x[first]), wide_load(&turns->z[first])};
    Wide aim = wide_if(wide_dot(heading, heading) > 0.01F, wide_yaw(heading), wide_load(&turns->otherwise[first]));
    Wide yaw = wide_load(&turns->yaw[first]);
    Wide angle = wide_wrap(aim - yaw);
    WideInt reaches = wide_abs(angle) <= TURN_PER_TICK;
    Wide partly = yaw + wide_if(angle < 0, wide(-TURN_PER_TICK), wide(TURN_PER_TICK));
    wide_store(&turns->yaw[first], wide_wrap(wide_if(reaches, aim, partly)));
    return reaches;
}

/* Those who turn on the spot come to rest when they have done so. */
static void turn(Walkers *walkers, const uint32_t *list, uint32_t count) {
    Turns turns;
    int32_t reaches[WALKERS_IN_A_CHUNK];
    for (uint32_t n = 0; n < pool_chunks(count, WIDTH) * WIDTH; n++) {
        put_turn(&turns, n, walkers, list[MIN(n, count - 1)]);
    }
    for (uint32_t first = 0; first < count; first += WIDTH) {
        wide_int_store(&reaches[first], make_turns(&turns, first));
    }
    for (uint32_t n = 0; n < count; n++) {
        walkers->yaw[list[n]] = turns.yaw[n];
        if (walkers->move[list[n]].gait == GAIT_TURNING && reaches[n]) {
            walker_set_gait(walkers, list[n], GAIT_STILL);
        }
    }
}

/* A route belongs to one level, so one who follows it is on a stair by accident, and looks for the way off. */
static void advance(Walkers *walkers, uint32_t walker, Migrants *migrants) {
    Step step = walkers->steps[walker];
    Vec2 position = vec2_add(walkers->position[walker], step.by);
    const Stair *stair = floor_plan_stair_at(walker_plan(walkers, walker), position);
    bool has_strayed = stair && walkers->move[walker].gait == GAIT_ROUTE;
    bool climbs = stair && !has_strayed && (stair_share(stair, position) > 0.5F) == stair->leads_up;
    if (step.leaves_cell || climbs) {
        migrants->items[migrants->count++] = (Migrant){walker, cells_of(walkers, walker)};
    }
    if (climbs) {
        walkers->level[walker] = stair_other_level(stair, walkers->level[walker]);
    }
    walkers->position[walker] = position;
    walkers->velocity[walker] = vec2_scale(step.by, 1 / TICK_S);
    if (has_strayed) {
        course_recover(walkers, walker);
    }
}

static void take_stock(Walkers *walkers, uint32_t walker) {
    const Move *move = &walkers->move[walker];
    Hindrance hindrance = walkers->steps[walker].hindrance;
    if (walker_has_goal(walkers, walker)) {
        watch_progress(walkers, walker, hindrance);
    }
    resize(walkers, walker, hindrance == HINDRANCE_HEMMED_IN);
    if (walkers->bearing[walker].left_m <= maths_max(move->within_m, ON_THE_SPOT_M)) {
        walker_set_gait(walkers, walker, move->faces || move->keeps_facing ? GAIT_TURNING : GAIT_STILL);
    }
}

/* One short loop after another, because the processor overlaps the walkers in those, and would not in one long one. */
void WIDE(stride_chunk)(void *context, uint32_t chunk, uint32_t thread) {
    (void)thread;
    Walkers *walkers = context;
    Migrants *migrants = &walkers->migrants[chunk];
    uint32_t going[WALKERS_IN_A_CHUNK], turning[WALKERS_IN_A_CHUNK];
    uint32_t going_count = 0, turning_count = 0;
    migrants->count = 0;
    uint32_t end = pool_chunk_end(chunk, walkers->count, WALKERS_IN_A_CHUNK);
    FOR_EACH_BIT_IN (walker, walkers->awake, chunk * WALKERS_IN_A_CHUNK, end) {
        if (walker_is_going(walkers, walker)) {
            advance(walkers, going[going_count++] = walker, migrants);
        } else {
            turning[turning_count++] = walker;
        }
    }
    course_follow(walkers, going, going_count);
    turn(walkers, going, going_count);
    for (uint32_t i = 0; i < going_count; i++) {
        take_stock(walkers, going[i]);
    }
    turn(walkers, turning, turning_count);
}
