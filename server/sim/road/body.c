#include "server/sim/road/body.h"

static float ground_between_m(const LaneGraph *graph, const Trail *trail, float from_m, float to_m) {
    float ground_m = to_m - from_m;
    for (uint32_t nth = 0; nth < trail->count; nth++) {
        const Lane *lane = &graph->lanes.items[trail->lanes[nth]];
        float start_m = trail->starts_m[nth];
        float on_m = maths_min(to_m, start_m + lane->length_m) - maths_max(from_m, start_m);
        ground_m += maths_max(on_m, 0) * (lane->path.length_m / lane->length_m - 1);
    }
    return ground_m;
}

Box trail_box(const LaneGraph *graph, const Trail *trail, float front_m, float length_m, float width_m) {
    Vec3 front = trail_point(graph, trail, front_m - AXLE_SHARE * length_m);
    Vec3 rear = trail_point(graph, trail, front_m - (1 - AXLE_SHARE) * length_m);
    Vec2 heading = vec2_unit(vec2_sub(vec3_ground(front), vec3_ground(rear)));
    float drawn_m = maths_min(length_m, ground_between_m(graph, trail, front_m - length_m, front_m) / SQUEEZE);
    return (Box){.centre = {(front.x + rear.x) / 2, (front.y + rear.y) / 2, (front.z + rear.z) / 2},
                 .heading = heading.x == 0 && heading.z == 0 ? (Vec2){0, 1} : heading,
                 .half_length_m = drawn_m / 2,
                 .half_width_m = width_m / 2};
}
