/* Where a body lies as it follows its lanes. The zones, the check for overlaps and the entities all ask here. */
#pragma once

#include "server/sim/road/graph.h"

#define UNIT_LIMIT_M 13.5F /* anything longer bends: it is a chain of equal units */

/* Of the length, beyond each axle: in a bend the ends then swing out as far as the side cuts in. */
#define AXLE_SHARE 0.15F

#define SQUEEZE 0.9F /* the least of its length in ground that a body covers before it is shortened */

enum { TRAIL_LIMIT = 16 };

/* Lanes that follow one another, and where each starts on a common scale. Beyond its ends a trail goes straight on. */
typedef struct Trail {
    uint32_t count;
    uint32_t lanes[TRAIL_LIMIT];
    float starts_m[TRAIL_LIMIT];
} Trail;

typedef struct Box {
    Vec3 centre;
    Vec2 heading;
    float half_length_m, half_width_m;
} Box;

static inline uint32_t body_units(float length_m) {
    return length_m <= UNIT_LIMIT_M ? 1 : (uint32_t)maths_floor(length_m / UNIT_LIMIT_M) + 1;
}

static inline Vec3 trail_point(const LaneGraph *graph, const Trail *trail, float at_m) {
    uint32_t nth = trail->count - 1;
    while (nth > 0 && trail->starts_m[nth] > at_m) {
        nth--;
    }
    return graph_point(graph, &graph->lanes.items[trail->lanes[nth]], at_m - trail->starts_m[nth]);
}

/* Both axles run on the trail. Where lanes are drawn much shorter than they are driven, so is the body. */
Box trail_box(const LaneGraph *graph, const Trail *trail, float front_m, float length_m, float width_m);

/* Seen from above, by separating axes. Which of them separates is hard to predict, so all are tried. */
static inline bool boxes_overlap(const Box *a, const Box *b) {
    Vec2 between = vec2_sub(vec3_ground(b->centre), vec3_ground(a->centre));
    float along = maths_abs(vec2_dot(a->heading, b->heading));
    float across = maths_abs(vec2_dot(vec2_right(a->heading), b->heading));
    bool across_a = maths_abs(vec2_dot(between, vec2_right(a->heading))) <
                    a->half_width_m + b->half_length_m * across + b->half_width_m * along;
    bool along_a = maths_abs(vec2_dot(between, a->heading)) <
                   a->half_length_m + b->half_length_m * along + b->half_width_m * across;
    bool across_b = maths_abs(vec2_dot(between, vec2_right(b->heading))) <
                    b->half_width_m + a->half_length_m * across + a->half_width_m * along;
    bool along_b = maths_abs(vec2_dot(between, b->heading)) <
                   b->half_length_m + a->half_length_m * along + a->half_width_m * across;
    return across_a & along_a & across_b & along_b;
}
