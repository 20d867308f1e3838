/* Which lanes suit a plan. A lane's *reach* is how far a vehicle can go from its start before it must have changed
 * lanes. It is worked out backwards from some way ahead. */
#include "server/sim/road/traffic.h"

#define LOOK_M 300.0F /* beyond the edge in hand, and as many seconds as these at its speed */
#define LOOK_S 30.0F
#define CHANGE_M 30.0F  /* that each further change of lane needs */
#define CRAMPED_M 60.0F /* the penalty for a lane that ends, and is too short to change on */
#define BARRED_M (-FAR_M)

enum { LOOK_STEPS = 10 };

/* What is asked of a link here, side by side with the others from its lane. They are numbered as the graph's ways. */
typedef struct Exit {
    Permits allowed;
    uint32_t lane, edge; /* that it leads to */
    uint32_t nth;        /* of that lane in that edge */
    bool is_shortcut;
} Exit;

void prospects_init(Traffic *traffic, Arena *arena) {
    const LaneGraph *graph = traffic->graph;
    uint32_t count = 0;
    for (const Lane *lane = traffic->lanes; lane < traffic->lanes + graph->lanes.count; lane++) {
        count = MAX(count, lane->out.first + lane->out.count);
    }
    Exit *exits = ARENA_NEW(arena, Exit, count);
    for (const Lane *lane = traffic->lanes; lane < traffic->lanes + graph->lanes.count; lane++) {
        for (uint32_t way = lane->out.first; way < lane->out.first + lane->out.count; way++) {
            const Lane *link = &traffic->lanes[graph->ways[way]];
            uint32_t edge = traffic->lanes[link->link.to].edge;
            exits[way] = (Exit){link->allowed, link->link.to, edge,
                                link->link.to - graph->edges.items[edge].lanes.first, link->link.shortcut};
        }
    }
    traffic->exits = exits;
}

/* How good it is to leave by a link, given the reach of the lanes of the edge beyond; BARRED_M if it may not. */
static float reach_by(const Traffic *traffic, const Exit *exit, const Driver *driver, uint32_t edge,
                      const float *beyond_m) {
    if (exit->edge != edge || !(exit->allowed & traffic_type(traffic, driver)->permit) ||
        driver_is_barred(traffic, driver, exit->lane)) {
        return BARRED_M;
    }
    float reach_m = maths_max(beyond_m[exit->nth], -4 * CRAMPED_M);
    return exit->is_shortcut ? maths_min(reach_m, 0) - 1 : reach_m;
}

/* Gives those that are still BARRED_M, but may be used, a reach that ends at `end_m`. */
static void fill_dead_ends(const Traffic *traffic, const Driver *driver, Slice lanes, float end_m, float *reach_m) {
    uint64_t onward = 0;
    for (uint32_t i = 0; i < lanes.count; i++) {
        onward |= (uint64_t)(reach_m[i] > BARRED_M) << i;
    }
    float clear_m = traffic->zones->bulks[driver->bulk].z + ZONE_OVERHANG_M;
    for (uint32_t i = 0; i < lanes.count; i++) {
        if (onward >> i & 1 || !(traffic->lanes[lanes.first + i].allowed & traffic_type(traffic, driver)->permit)) {
            continue;
        }
        uint32_t hops = 1;
        while (hops < lanes.count && !(onward >> i >> hops & 1) && !(onward << hops >> i & 1)) {
            hops++;
        }
        float line_m = maths_min(end_m, traffic_course(traffic, lanes.first + i, driver)->line_m);
        reach_m[i] = line_m - CHANGE_M * (float)(hops - 1) - (line_m < clear_m + 2 ? CRAMPED_M : 0);
    }
}

/* Where the look ends, every lane will do, unless there is a stop or a lane to arrive on. */
static void begin_at(const Traffic *traffic, uint32_t vehicle, uint32_t step, uint32_t edge, float *reach_m) {
    const Driver *driver = &traffic->drivers[vehicle];
    Slice lanes = traffic->graph->edges.items[edge].lanes;
    const Stop *stop = plan_stop_at(traffic, vehicle, step);
    uint32_t only = stop ? stop->lane : NONE;
    if (!stop && plan_ends_at(traffic, vehicle, step)) {
        Choice lane = traffic_departure(traffic, driver->departure)->arrival_lane;
        only = lane.pick == PICK_GIVEN ? lanes.first + (uint32_t)lane.value : NONE;
    }
    for (uint32_t i = 0; i < lanes.count; i++) {
        bool allowed = traffic->lanes[lanes.first + i].allowed & traffic_type(traffic, driver)->permit;
        reach_m[i] = only == lanes.first + i || (only == NONE && allowed) ? FAR_M : BARRED_M;
    }
    fill_dead_ends(traffic, driver, lanes, stop ? stop->to_m : FAR_M, reach_m);
}

static void step_back(const Traffic *traffic, const Driver *driver, uint32_t edge, uint32_t next_edge, float *reach_m) {
    Slice lanes = traffic->graph->edges.items[edge].lanes;
    float beyond_m[EDGE_LANE_LIMIT];
    memcpy(beyond_m, reach_m, sizeof beyond_m);
    for (uint32_t i = 0; i < lanes.count; i++) {
        const Lane *lane = &traffic->lanes[lanes.first + i];
        float best_m = BARRED_M;
        for (uint32_t way = 0; way < lane->out.count; way++) {
            best_m = maths_max(best_m,
                               reach_by(traffic, &traffic->exits[lane->out.first + way], driver, next_edge, beyond_m));
        }
        reach_m[i] = best_m > BARRED_M ? maths_min(best_m + traffic->lanes[lanes.first].length_m, FAR_M) : BARRED_M;
    }
    fill_dead_ends(traffic, driver, lanes, FAR_M, reach_m);
}

void prospects_of_lanes(const Traffic *traffic, uint32_t vehicle, uint32_t step, uint32_t edge, float *reach_m) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Edge *edges = traffic->graph->edges.items;
    uint32_t last = step;
    float left_m = LOOK_M + LOOK_S * traffic->speed_mps[vehicle];
    while (last + 1 < driver->plan_end && last < step + LOOK_STEPS && left_m > 0 &&
           !plan_stop_at(traffic, vehicle, last)) {
        edge = plan_step(traffic, vehicle, ++last)->edge;
        const Lane *kerb = &traffic->lanes[edges[edge].lanes.first];
        left_m = kerb->outer > 0 ? left_m - kerb->length_m : 0; /* what lies beyond a single lane is the same for all */
        __builtin_prefetch(&traffic->exits[kerb->out.first]);
        __builtin_prefetch(&kerb[1].out);
    }
    memset(reach_m, 0, EDGE_LANE_LIMIT * sizeof *reach_m);
    begin_at(traffic, vehicle, last, edge, reach_m);
    for (; last > step; last--) {
        uint32_t next_edge = edge;
        edge = plan_step(traffic, vehicle, last - 1)->edge;
        step_back(traffic, driver, edge, next_edge, reach_m);
    }
}

static uint32_t choose_at_random(const Traffic *traffic, uint32_t vehicle, const Lane *lane) {
    Permits permit = traffic_type(traffic, &traffic->drivers[vehicle])->permit;
    const uint32_t *ways = &traffic->graph->ways[lane->out.first];
    float weights[LANE_LINK_LIMIT];
    uint32_t links[LANE_LINK_LIMIT];
    uint32_t count = 0;
    float total = 0;
    for (uint32_t way = 0; way < lane->out.count && count < LANE_LINK_LIMIT; way++) {
        const Lane *link = &traffic->lanes[ways[way]];
        if (link->allowed & permit && !traffic->lane_closed[link->link.to]) {
            total += link->link.weight;
            weights[count] = link->link.weight;
            links[count++] = ways[way];
        }
    }
    Dice dice = dice_for(traffic_dice(traffic, vehicle), lane->edge);
    if (count == 0 || total == 0) { /* its own way is closed */
        return count ? links[dice_below(dice, DRAW_WAY, count)] : NONE;
    }
    return links[dice_weighted(dice, DRAW_WAY, weights, count)];
}

/* NONE if the lane does not go its way. Of links that are as good as each other, it takes that to the emptiest lane. */
uint32_t prospects_choose_link(const Traffic *traffic, uint32_t vehicle, uint32_t lane_index, uint32_t step) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Lane *lane = &traffic->lanes[lane_index];
    if (driver->plan_end == 0) {
        return choose_at_random(traffic, vehicle, lane);
    }
    if (step + 1 >= driver->plan_end) {
        return NONE;
    }
    uint32_t edge = plan_step(traffic, vehicle, step + 1)->edge;
    float beyond_m[EDGE_LANE_LIMIT] = {0};
    bool looked = false;
    const Exit *best = NULL;
    for (uint32_t way = lane->out.first; way < lane->out.first + lane->out.count; way++) {
        const Exit *exit = &traffic->exits[way];
        if (reach_by(traffic, exit, driver, edge, beyond_m) == BARRED_M) {
            continue;
        }
        if (best && !looked) {
            prospects_of_lanes(traffic, vehicle, step + 1, edge, beyond_m);
            looked = true;
        }
        best = best ? best : exit;
        float gain_m =
            reach_by(traffic, exit, driver, edge, beyond_m) - reach_by(traffic, best, driver, edge, beyond_m);
        bool emptier = traffic->lane_count[exit->lane] < traffic->lane_count[best->lane];
        best = gain_m > 0 || (gain_m == 0 && emptier) ? exit : best;
    }
    return best ? traffic->graph->ways[best - traffic->exits] : NONE;
}
