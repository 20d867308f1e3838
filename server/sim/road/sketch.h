/* What describing needs of the lane graph, worked out once and laid close together. Most vehicles are on a straight at
 * any moment, and where they are then takes one multiplication. It lives in the arena that it is given. */
#pragma once

#include "server/sim/road/graph.h"

/* A level piece of a lane's path. That of a link reaches on into its two lanes, as far as they are in line with it. */
typedef struct Straight {
    float from_m, to_m; /* as driven along the lane */
    Vec3 origin;        /* where 0 would be */
    Vec2 per_m, heading;
    float yaw;
    uint32_t next; /* of the same lane, or NONE */
    float end_m;   /* of the lane; INFINITY for a link */
} Straight;

typedef struct SignalHead {
    Vec3 position;
    float yaw;
    Slice out; /* its lane's */
} SignalHead;

typedef struct Sketch {
    LIST(Straight) straights; /* each lane's first, which may be empty, by lane; and then the others */
    uint8_t *turns;           /* by lane; that of an edge goes straight */
    SignalHead *heads;
} Sketch;

/* `heads` are the lanes that have a signal at their end. */
Sketch sketch_make(const LaneGraph *graph, const uint32_t *heads, uint32_t head_count, Arena *arena);

/* The straight of a lane that holds all between two places; or NULL. */
static inline const Straight *sketch_find_straight(const Sketch *sketch, uint32_t lane, float from_m, float to_m) {
    for (uint32_t index = lane; index != NONE; index = sketch->straights.items[index].next) {
        const Straight *straight = &sketch->straights.items[index];
        if (to_m <= straight->to_m) {
            return from_m >= straight->from_m ? straight : NULL;
        }
    }
    return NULL;
}

static inline Vec3 straight_point(const Straight *straight, float at_m) {
    return vec3_at(vec2_step(vec3_ground(straight->origin), straight->per_m, at_m), straight->origin.y);
}
