/* Boxes side by side, seen from above. */
#pragma once

#include "common/wide.h"

typedef struct Boxes {
    WideVec2 centre, heading;
    Wide half_length_m, half_width_m;
} Boxes;

/* The half of boxes_overlap that uses the axes of `a`. */
static inline WideInt boxes_may_overlap(Boxes a, Boxes b) {
    WideVec2 between = {b.centre.x - a.centre.x, b.centre.z - a.centre.z};
    Wide along = wide_abs(wide_dot(a.heading, b.heading));
    Wide across = wide_abs(wide_dot(wide_right(a.heading), b.heading));
    Wide wide_m = a.half_width_m + b.half_length_m * across + b.half_width_m * along;
    Wide long_m = a.half_length_m + b.half_length_m * along + b.half_width_m * across;
    return (wide_abs(wide_dot(between, wide_right(a.heading))) < wide_m) &
           (wide_abs(wide_dot(between, a.heading)) < long_m);
}
