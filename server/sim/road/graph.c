#include "server/sim/road/graph.h"

#define SIDEWAYS_MPS2 2.5F /* what a driver accepts in a bend */

enum { CURVE_POINTS = 13 };

Path graph_add_path(LaneGraph *graph, const Vec3 *points, uint32_t count) {
    CHECK(count >= 1);
    Path path = {.first = graph->points.count, .count = 1};
    Vec3 last = points[0];
    LIST_ADD(graph->arena, graph->points, (PathPoint){last, 0});
    for (uint32_t i = 1; i < count; i++) {
        float step_m = vec2_distance(vec3_ground(last), vec3_ground(points[i]));
        if (step_m >= PIECE_LEAST_M) {
            last = points[i];
            path.length_m += step_m;
            path.count++;
            LIST_ADD(graph->arena, graph->points, (PathPoint){last, path.length_m});
        }
    }
    if (path.count == 1) {
        last.z += PIECE_LEAST_M;
        path = (Path){path.first, 2, PIECE_LEAST_M};
        LIST_ADD(graph->arena, graph->points, (PathPoint){last, PIECE_LEAST_M});
    }
    return path;
}

uint32_t graph_add_lane(LaneGraph *graph, Lane lane) {
    lane.edge = graph->edges.count - 1;
    lane.length_m = lane.length_m > 0 ? lane.length_m : lane.path.length_m;
    Slice *across = &graph->edges.items[lane.edge].lanes;
    across->first = across->count ? across->first : graph->lanes.count;
    CHECK(across->first + across->count == graph->lanes.count && across->count < EDGE_LANE_LIMIT);
    for (uint32_t nearer = across->first; nearer < graph->lanes.count; nearer++) {
        graph->lanes.items[nearer].outer++;
    }
    lane.inner = (uint8_t)across->count++;
    lane.outer = 0;
    return LIST_ADD(graph->arena, graph->lanes, lane);
}

static Vec2 heading_at(const LaneGraph *graph, Path path, uint32_t piece) {
    const PathPoint *points = &graph->points.items[path.first + piece];
    return vec2_unit(vec2_sub(vec3_ground(points[1].position), vec3_ground(points[0].position)));
}

/* A cubic Bezier curve that leaves one path and meets the other along their own directions. Returns its bend. */
static float add_curve(LaneGraph *graph, Path from, Path to, Path *curve) {
    Vec3 ends[2] = {graph->points.items[from.first + from.count - 1].position, graph->points.items[to.first].position};
    Vec2 start = vec3_ground(ends[0]);
    Vec2 end = vec3_ground(ends[1]);
    Vec2 heading_in = heading_at(graph, from, from.count - 2);
    Vec2 heading_out = heading_at(graph, to, 0);
    float bend = maths_abs(maths_wrap(vec2_yaw(heading_out) - vec2_yaw(heading_in)));
    float span_m = vec2_distance(start, end);
    if (span_m < 1 || (bend < 0.01F && vec2_dot(vec2_sub(end, start), heading_in) > 0.999F * span_m)) {
        *curve = graph_add_path(graph, ends, 2);
        return 0;
    }
    float cosine = maths_cos(bend / 4);
    float reach_m = span_m / (3 * cosine * cosine); /* makes a symmetric bend very nearly an arc of a circle */
    Vec2 controls[4] = {start, vec2_step(start, heading_in, reach_m), vec2_step(end, heading_out, -reach_m), end};
    Vec3 points[CURVE_POINTS];
    for (uint32_t i = 0; i < CURVE_POINTS; i++) {
        float t = (float)i / (CURVE_POINTS - 1);
        float u = 1 - t;
        float weights[4] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
        Vec2 sum = {0};
        for (uint32_t k = 0; k < 4; k++) {
            sum = vec2_step(sum, controls[k], weights[k]);
        }
        points[i] = vec3_at(sum, ends[0].y * u + ends[1].y * t);
    }
    *curve = graph_add_path(graph, points, CURVE_POINTS);
    return bend;
}

uint32_t graph_add_link(LaneGraph *graph, Lane lane) {
    const Lane from = graph->lanes.items[lane.link.from];
    const Lane to = graph->lanes.items[lane.link.to];
    float speed_mps = (from.speed_mps + to.speed_mps) / 2;
    if (lane.link.wraps) {
        Vec3 end = graph->points.items[from.path.first + from.path.count - 1].position;
        lane.path = graph_add_path(graph, &end, 1);
    } else if (lane.path.count == 0) {
        float bend = add_curve(graph, from.path, to.path, &lane.path);
        speed_mps = maths_min(speed_mps, sqrtf(SIDEWAYS_MPS2 * lane.path.length_m / maths_max(bend, 1e-6F)));
    }
    lane.edge = NONE;
    lane.length_m = lane.length_m > 0 ? lane.length_m : lane.path.length_m;
    lane.width_m = lane.width_m > 0 ? lane.width_m : to.width_m;
    lane.speed_mps = lane.speed_mps > 0 ? lane.speed_mps : speed_mps;
    lane.allowed &= from.allowed & to.allowed;
    return LIST_ADD(graph->arena, graph->lanes, lane);
}

static void list_ways(LaneGraph *graph) {
    Lane *lanes = graph->lanes.items;
    Lane *end = lanes + graph->lanes.count;
    for (Lane *lane = lanes; lane < end; lane++) {
        lane->out = lane->in = (Slice){0};
    }
    for (const Lane *lane = lanes; lane < end; lane++) {
        if (lane_is_link(lane)) {
            lanes[lane->link.from].out.count++;
            lanes[lane->link.to].in.count++;
        }
    }
    uint32_t total = 0;
    for (Lane *lane = lanes; lane < end; lane++) {
        uint32_t first = total;
        total += lane->out.count + lane->in.count;
        lane->in = (Slice){first + lane->out.count, 0};
        lane->out = (Slice){first, 0};
    }
    graph->ways = ARENA_NEW(graph->arena, uint32_t, total);
    for (uint32_t link = 0; link < graph->lanes.count; link++) {
        if (lane_is_link(&lanes[link])) {
            Slice *out = &lanes[lanes[link].link.from].out;
            Slice *in = &lanes[lanes[link].link.to].in;
            graph->ways[out->first + out->count++] = graph->ways[in->first + in->count++] = link;
        }
    }
}

static void list_yields(LaneGraph *graph) {
    Lane *lanes = graph->lanes.items;
    const Yield *given = graph->yields.items;
    for (uint32_t i = 0; i < graph->yields.count; i++) {
        lanes[given[i].link].link.yields.count++;
    }
    for (uint32_t lane = 0, total = 0; lane < graph->lanes.count; lane++) {
        Slice *yields = &lanes[lane].link.yields;
        yields->first = total;
        total += yields->count;
        yields->count = 0;
    }
    graph->yields.items = ARENA_NEW(graph->arena, Yield, graph->yields.count);
    graph->yields.capacity = graph->yields.count;
    for (uint32_t i = 0; i < graph->yields.count; i++) {
        Slice *yields = &lanes[given[i].link].link.yields;
        graph->yields.items[yields->first + yields->count++] = given[i];
    }
}

static const Lane *way_of(const LaneGraph *graph, Slice ways, uint32_t nth) {
    return &graph->lanes.items[graph->ways[ways.first + nth]];
}

/* Who can go from a lane straight to an edge. */
static Permits permits_to_edge(const LaneGraph *graph, const Lane *lane, uint32_t edge) {
    Permits permits = 0;
    for (uint32_t i = 0; i < lane->out.count; i++) {
        const Lane *link = way_of(graph, lane->out, i);
        permits |= graph->lanes.items[link->link.to].edge == edge ? link->allowed : 0;
    }
    return permits;
}

/* Who can come to a lane by changing lanes on the edge before. */
static Permits permits_by_change(const LaneGraph *graph, const Lane *from, const Lane *to, float change_m) {
    Permits permits = 0;
    for (uint32_t i = 0; maths_min(from->length_m, from->path.length_m) >= change_m && i < to->in.count; i++) {
        const Lane *link = way_of(graph, to->in, i);
        permits |= graph->lanes.items[link->link.from].edge == from->edge ? link->allowed : 0;
    }
    return permits;
}

/* Whether a shortcut from the link's lane to `to` would open a way to anybody. Only one link is a model for it. */
static bool needs_shortcut(const LaneGraph *graph, const Lane *link, const Lane *to, float change_m) {
    const Lane *lanes = graph->lanes.items;
    const Lane *from = &lanes[link->link.from];
    Permits lacking = 0;
    for (uint32_t onward = 0; onward < to->out.count; onward++) {
        const Lane *exit = way_of(graph, to->out, onward);
        Permits served = permits_by_change(graph, from, to, change_m);
        for (uint32_t i = 0; i < from->out.count; i++) {
            const Lane *other = way_of(graph, from->out, i);
            const Lane *beside = &lanes[other->link.to];
            Permits onwards = other < link ? PERMIT_ALL : permits_to_edge(graph, beside, lanes[exit->link.to].edge);
            served |= beside->edge == to->edge ? other->allowed & onwards : 0;
        }
        lacking |= link->allowed & exit->allowed & ~served;
    }
    return lacking != 0;
}

/* A shortcut has the signal and the right of way of the link that it is modelled on. */
static void add_shortcuts(LaneGraph *graph, uint32_t link, float change_m) {
    const Lane model = graph->lanes.items[link];
    const Lane to = graph->lanes.items[model.link.to];
    Slice across = graph->edges.items[to.edge].lanes;
    for (uint32_t lane = across.first;
         maths_min(to.length_m, to.path.length_m) < change_m && lane < across.first + across.count; lane++) {
        if (needs_shortcut(graph, &graph->lanes.items[link], &graph->lanes.items[lane], change_m)) {
            Lane shortcut = {.name = model.name, .allowed = model.allowed, .link = model.link};
            shortcut.link.to = lane;
            shortcut.link.shortcut = true;
            shortcut.link.weight = 0;
            graph_add_link(graph, shortcut);
        }
    }
}

void graph_finish(LaneGraph *graph, float change_m) {
    list_ways(graph);
    list_yields(graph);
    for (uint32_t link = 0, count = graph->lanes.count; link < count; link++) {
        if (lane_is_link(&graph->lanes.items[link]) && !graph->lanes.items[link].link.wraps) {
            add_shortcuts(graph, link, change_m);
        }
    }
    list_ways(graph);
}
