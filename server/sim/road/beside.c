#include "server/sim/road/beside.h"

static Beside beside_at(const Traffic *traffic, uint32_t vehicle, uint32_t lane, float front_m) {
    Neighbours around = holds_around(traffic, lane, front_m, vehicle);
    return (Beside){lane, front_m, around.ahead != NONE ? &traffic->holds[around.ahead] : NULL,
                    around.behind != NONE ? &traffic->holds[around.behind] : NULL};
}

/* How far along `other` it must be moved from `at_m` to be abreast of a point. */
static float to_abreast_m(const LaneGraph *graph, const Lane *other, float at_m, Vec3 point) {
    Vec2 here = vec3_ground(graph_point(graph, other, at_m));
    Vec2 metre = vec2_sub(here, vec3_ground(graph_point(graph, other, at_m - 1)));
    return vec2_dot(vec2_sub(vec3_ground(point), here), metre) / maths_max(vec2_dot(metre, metre), 0.25F);
}

uint32_t beside_lane(const Traffic *traffic, const Hold *hold, int32_t side) {
    const Lane *lane = &traffic->lanes[hold->lane];
    uint32_t index = hold->lane + (uint32_t)side;
    Permits permit = traffic_type(traffic, &traffic->drivers[hold->vehicle])->permit;
    return (side < 0 ? lane->inner : lane->outer) > 0 && traffic->lanes[index].allowed & permit ? index : NONE;
}

Beside beside_look(const Traffic *traffic, const Hold *hold, int32_t side, bool exactly) {
    const Lane *lane = &traffic->lanes[hold->lane];
    const Driver *driver = &traffic->drivers[hold->vehicle];
    uint32_t index = beside_lane(traffic, hold, side);
    if (index == NONE) {
        return (Beside){.lane = NONE};
    }
    const Lane *other = &traffic->lanes[index];
    float front_m = hold_front_m(traffic, hold) * (other->length_m / lane->length_m);
    if (exactly) {
        Vec3 point = graph_point(traffic->graph, lane, hold_front_m(traffic, hold));
        front_m = maths_clamp(front_m + to_abreast_m(traffic->graph, other, front_m, point),
                              maths_min(front_m, driver->clear_m), maths_max(front_m, other->length_m - LINE_MARGIN_M));
    }
    return beside_at(traffic, hold->vehicle, index, front_m);
}

float beside_gap_ahead_m(const Traffic *traffic, const Driver *driver, const Beside *beside) {
    return hold_tail_m(traffic, beside->ahead) - beside->front_m - driver->gap_m;
}

float beside_gap_behind_m(const Traffic *traffic, const Driver *driver, const Beside *beside, const Hold *behind) {
    return beside->front_m - driver->length_m - hold_front_m(traffic, behind) - traffic->drivers[behind->vehicle].gap_m;
}

bool beside_has_gap(const Traffic *traffic, uint32_t vehicle, const Beside *beside, float share_of_headway) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *behind = beside->behind;
    return (!beside->ahead ||
            follow_is_safe(traffic, vehicle, beside->ahead->vehicle, beside_gap_ahead_m(traffic, driver, beside) + 0.1F,
                           maths_max(ALERT_S, share_of_headway * traffic->headway_s[vehicle]))) &&
           (!behind || follow_is_safe(traffic, behind->vehicle, vehicle,
                                      beside_gap_behind_m(traffic, driver, beside, behind) + 0.1F,
                                      maths_max(2 * ALERT_S, share_of_headway * traffic->headway_s[behind->vehicle])));
}
