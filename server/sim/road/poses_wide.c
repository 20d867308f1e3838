/* Each pose of the first body is tried against a vector of the second's. Only leasts and mosts are kept, so the width
 * has no bearing on the result. */
#include "server/sim/road/poses.h"

#include "server/sim/road/wide_boxes.h"

typedef struct Spans {
    Wide least_m, most_m;
} Spans;

static Boxes boxes_from(const Poses *poses, uint32_t first) {
    return (Boxes){{wide_load(&poses->x[first]), wide_load(&poses->z[first])},
                   {wide_load(&poses->heading_x[first]), wide_load(&poses->heading_z[first])},
                   wide_load(&poses->half_length_m[first]),
                   wide_load(&poses->half_width_m[first])};
}

static Boxes copies_of(Box box) {
    return (Boxes){{wide(box.centre.x), wide(box.centre.z)},
                   {wide(box.heading.x), wide(box.heading.z)},
                   wide(box.half_length_m),
                   wide(box.half_width_m)};
}

static inline WideInt overlap(Boxes a, Boxes b) {
    return boxes_may_overlap(a, b) & boxes_may_overlap(b, a);
}

/* A bit for each of the first's poses that comes near the second's. */
static uint32_t find_near(const Pairing *pairing) {
    Boxes bounds = copies_of(*pairing->second_bounds);
    float margin_m = pairing->apart_m < INFINITY ? 1.01F : 0.01F; /* a pose may be lengthened */
    bounds.half_length_m += margin_m;
    bounds.half_width_m += margin_m;
    uint32_t near = 0;
    for (uint32_t i = 0; i < pairing->first->count; i += WIDTH) {
        near |= wide_bits(overlap(bounds, boxes_from(pairing->first, i))) << i;
    }
    return near & ((1U << pairing->first->count) - 1);
}

static inline void take_in(Spans *spans, WideInt holds, Wide value_m) {
    spans->least_m = wide_if(holds, wide_min(spans->least_m, value_m), spans->least_m);
    spans->most_m = wide_if(holds, wide_max(spans->most_m, value_m), spans->most_m);
}

/* Adding 0 leaves one kind of zero, whichever lane won. */
static Span span_over(Spans spans) {
    Span span = {INFINITY, -INFINITY};
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        span = (Span){maths_min(span.least_m, spans.least_m[lane]), maths_max(span.most_m, spans.most_m[lane])};
    }
    return (Span){span.least_m + 0, span.most_m + 0};
}

Touches WIDE(poses_touch)(const Pairing *pairing) {
    const Poses *first = pairing->first;
    const Poses *second = pairing->second;
    const Spans none = {wide(INFINITY), wide(-INFINITY)};
    Spans fronts[2] = {none, none};
    Spans ahead = none;
    Spans alignment = none;
    for (uint32_t near = find_near(pairing); near; near &= near - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(near);
        for (uint32_t k = 0; k < second->count; k += WIDTH) {
            Boxes a = copies_of(poses_box(first, i));
            Boxes b = boxes_from(second, k);
            Wide ahead_m = wide_load(&second->front_m[k]) - first->front_m[i];
            Wide spare_m = ahead_m + pairing->apart_m;
            if (pairing->apart_m < INFINITY) {
                Wide half_m = wide_min(spare_m / pairing->step_m, wide(1)) / 2;
                a.centre = wide_step(a.centre, a.heading, half_m);
                a.half_length_m += half_m;
            }
            WideInt touch = overlap(a, b) & (spare_m >= 0) & (wide_lanes() < (int32_t)(second->count - k)) &
                            (wide_abs(first->y[i] - wide_load(&second->y[k])) <= HEADROOM_M);
            take_in(&fronts[0], touch, wide(first->front_m[i]));
            take_in(&fronts[1], touch, wide_load(&second->front_m[k]));
            take_in(&ahead, touch, ahead_m);
            take_in(&alignment, touch, wide_dot(a.heading, b.heading));
        }
    }
    if (!wide_bits(ahead.least_m < INFINITY)) {
        return (Touches){.ahead.least_m = INFINITY};
    }
    return (Touches){{span_over(fronts[0]), span_over(fronts[1])}, span_over(ahead), span_over(alignment).least_m};
}
