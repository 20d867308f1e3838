/* Some places of a body that slides along a trail (sweeps.c), and where two such bodies touch. */
#pragma once

#include "common/simd.h"
#include "server/sim/road/body.h"

#define HEADROOM_M 3.0F /* bodies farther apart than this in height pass each other */

enum { STRETCH_POSES = 12, POSE_ROOM = 2 * SIMD_MOST_LANES };

/* The fields of their boxes, each in an array of whole vectors. */
typedef struct Poses {
    float x[POSE_ROOM], y[POSE_ROOM], z[POSE_ROOM];
    float heading_x[POSE_ROOM], heading_z[POSE_ROOM];
    float half_length_m[POSE_ROOM], half_width_m[POSE_ROOM];
    float front_m[POSE_ROOM]; /* on the trail */
    uint32_t count;
} Poses;

static inline Box poses_box(const Poses *poses, uint32_t nth) {
    return (Box){{poses->x[nth], poses->y[nth], poses->z[nth]},
                 {poses->heading_x[nth], poses->heading_z[nth]},
                 poses->half_length_m[nth],
                 poses->half_width_m[nth]};
}

static inline void poses_add(Poses *poses, const Box *box, float front_m) {
    uint32_t nth = poses->count++;
    poses->x[nth] = box->centre.x;
    poses->y[nth] = box->centre.y;
    poses->z[nth] = box->centre.z;
    poses->heading_x[nth] = box->heading.x;
    poses->heading_z[nth] = box->heading.z;
    poses->half_length_m[nth] = box->half_length_m;
    poses->half_width_m[nth] = box->half_width_m;
    poses->front_m[nth] = front_m;
}

/* Where the second body is ahead on the first's path, a pair of poses counts only if it leaves the usual gap: if the
 * second's front, less the first's, plus `apart_m`, is 0 or more. The first then reaches forwards as far towards its
 * next pose, `step_m` on, as that gap allows. Elsewhere `apart_m` is INFINITY. */
typedef struct Pairing {
    const Poses *first, *second;
    const Box *second_bounds;
    float apart_m, step_m;
} Pairing;

typedef struct Span {
    float least_m, most_m;
} Span;

/* Over all the pairs of poses that touch. If none do, `ahead.least_m` is INFINITY. */
typedef struct Touches {
    Span fronts[2];
    Span ahead;      /* the second's front, less the first's */
    float alignment; /* the least cosine between their headings */
} Touches;

typedef Touches PosesTouch(const Pairing *pairing);
PosesTouch SIMD_KERNELS(poses_touch);
