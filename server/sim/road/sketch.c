#include "server/sim/road/sketch.h"

#include "proto/vocabulary.h"
#include "server/sim/road/body.h"

#define SHORTEST_STRAIGHT_M 3.0F
#define IN_LINE_M 0.001F
#define SEAM_M 0.01F  /* a lane may end at a seam, and the odometer has it passed a little early */
#define REACH_M 16.0F /* of a link's straight into its lanes: more than a unit of a body */

static Straight straight_of(const LaneGraph *graph, const Lane *lane, uint32_t piece) {
    const PathPoint *from = &graph->points.items[lane->path.first + piece];
    const PathPoint *to = from + 1;
    float stretch = lane->path.length_m / lane->length_m;
    Vec2 along = vec2_sub(vec3_ground(to->position), vec3_ground(from->position));
    Vec2 per_m = vec2_scale(along, stretch / (to->at_m - from->at_m));
    return (Straight){
        .from_m = from->at_m / stretch,
        .to_m = maths_min(to->at_m / stretch, lane->length_m),
        .origin = vec3_at(vec2_step(vec3_ground(from->position), per_m, -from->at_m / stretch), from->position.y),
        .per_m = per_m,
        .heading = vec2_unit(per_m),
        .yaw = vec2_yaw(along)};
}

/* A body on it has its full length, and neither climbs nor falls. */
static bool is_plain(const LaneGraph *graph, const Lane *lane, uint32_t piece) {
    const PathPoint *from = &graph->points.items[lane->path.first + piece];
    return !lane->link.wraps && lane->length_m > 0 && lane->path.length_m >= SQUEEZE * lane->length_m &&
           from[0].position.y == from[1].position.y && from[1].at_m - from[0].at_m >= SHORTEST_STRAIGHT_M;
}

/* Whether a piece of a lane that starts at `start_m` of the straight lies on it, from one place to another. */
static bool is_in_line(const LaneGraph *graph, const Straight *straight, const Lane *lane, uint32_t piece,
                       float start_m, float from_m) {
    if (!is_plain(graph, lane, piece)) {
        return false;
    }
    Straight other = straight_of(graph, lane, piece);
    bool in_line = other.from_m <= from_m && from_m + REACH_M <= other.to_m && other.origin.y == straight->origin.y;
    for (uint32_t end = 0; end < 2; end++) {
        float at_m = from_m + (float)end * REACH_M;
        in_line &= vec2_distance(vec3_ground(straight_point(&other, at_m)),
                                 vec3_ground(straight_point(straight, start_m + at_m))) < IN_LINE_M;
    }
    return in_line;
}

static void reach_into_lanes(const LaneGraph *graph, const Lane *link, Straight *straight) {
    const Lane *from = &graph->lanes.items[link->link.from];
    const Lane *to = &graph->lanes.items[link->link.to];
    if (is_in_line(graph, straight, from, from->path.count - 2, -from->length_m, from->length_m - REACH_M)) {
        straight->from_m = -REACH_M;
    }
    if (is_in_line(graph, straight, to, 0, link->length_m, 0)) {
        straight->to_m = link->length_m + REACH_M;
    }
}

static void add_straights(Sketch *sketch, const LaneGraph *graph, uint32_t index, Arena *arena) {
    const Lane *lane = &graph->lanes.items[index];
    uint32_t last = NONE;
    for (uint32_t piece = 0; piece + 1 < lane->path.count; piece++) {
        if (!is_plain(graph, lane, piece)) {
            continue;
        }
        Straight straight = straight_of(graph, lane, piece);
        straight.next = NONE;
        straight.end_m = lane_is_link(lane) ? INFINITY : lane->length_m;
        if (lane_is_link(lane) && lane->path.count == 2) {
            reach_into_lanes(graph, lane, &straight);
        } else if (!lane_is_link(lane)) {
            straight.to_m = maths_min(straight.to_m, lane->length_m - SEAM_M);
        }
        if (last == NONE) {
            sketch->straights.items[last = index] = straight;
        } else {
            uint32_t added = LIST_ADD(arena, sketch->straights, straight);
            last = sketch->straights.items[last].next = added;
        }
    }
}

static SignalHead head_of(const LaneGraph *graph, const Lane *lane) {
    const PathPoint *end = &graph->points.items[lane->path.first + lane->path.count - 1];
    return (SignalHead){.position = vec3_at(vec3_ground(end->position), end->position.y + SIGNAL_CLEARANCE_M),
                        .yaw = vec2_yaw(vec2_sub(vec3_ground(end[-1].position), vec3_ground(end->position))),
                        .out = lane->out};
}

Sketch sketch_make(const LaneGraph *graph, const uint32_t *heads, uint32_t head_count, Arena *arena) {
    uint32_t lanes = graph->lanes.count;
    Sketch sketch = {.straights = {ARENA_NEW(arena, Straight, lanes), lanes, lanes},
                     .turns = ARENA_NEW(arena, uint8_t, lanes),
                     .heads = ARENA_NEW(arena, SignalHead, head_count)};
    for (uint32_t index = 0; index < lanes; index++) {
        const Lane *lane = &graph->lanes.items[index];
        sketch.straights.items[index] = (Straight){.from_m = INFINITY, .to_m = -INFINITY, .next = NONE};
        sketch.turns[index] = (uint8_t)(lane_is_link(lane) ? lane->link.turn : TURN_STRAIGHT);
        add_straights(&sketch, graph, index, arena);
    }
    for (uint32_t head = 0; head < head_count; head++) {
        sketch.heads[head] = head_of(graph, &graph->lanes.items[heads[head]]);
    }
    return sketch;
}
