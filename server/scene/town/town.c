#include "server/scene/town/plan.h"

#define COUNTRY_M 900.0F    /* round the roads */
#define LANDSCAPE_M 2500.0F /* the farthest from the centre that anything is planted */
#define RING_M 100.0F

enum { DETAILED_LANES = 24000, RINGS = 200, DICE_OF_SCENERY = 0x746f776e };

static Rectangle bounds_of(const Town *town) {
    const LaneGraph *graph = &town->roads->graph;
    Rectangle bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < graph->points.count; i++) {
        bounds = rectangle_with(bounds, vec3_ground(graph->points.items[i].position));
    }
    return bounds;
}

/* By the ways through it, the more for being fast or signalled, and by the routes that come to it. */
static uint32_t find_busiest(Plan *plan) {
    const LaneGraph *graph = plan->graph;
    const Demand *demand = &plan->town->roads->demand;
    float *links = ARENA_NEW(&plan->scratch, float, graph->junctions.count);
    float *visits = ARENA_NEW(&plan->scratch, float, graph->junctions.count);
    for (const Lane *lane = graph->lanes.items; lane < graph->lanes.items + graph->lanes.count; lane++) {
        if (lane_is_link(lane) && lane->link.junction != NONE && ways_use_of(plan->town, lane) >= LANE_RESERVED) {
            links[lane->link.junction] +=
                graph->lanes.items[lane->link.from].speed_mps * (lane->link.signal == NONE ? 1.0F : 3.0F);
        }
    }
    for (uint32_t i = 0; i < demand->departures.count; i++) {
        Slice route = demand->departures.items[i].route;
        for (uint32_t nth = 0; nth + 1 < route.count; nth++) {
            uint32_t junction = graph->edges.items[demand->waypoints.items[route.first + nth]].to;
            if (junction != NONE) {
                visits[junction]++;
            }
        }
    }
    uint32_t busiest = NONE;
    float most = 0;
    for (uint32_t i = 0; i < graph->junctions.count; i++) {
        float off_centre =
            vec2_distance(vec3_ground(graph->junctions.items[i].position), rectangle_centre(plan->bounds)) /
            (vec2_length(rectangle_size(plan->bounds)) + 1);
        float score = links[i] * sqrtf(visits[i] + 50) * (1 - off_centre);
        busiest = score > most ? i : busiest;
        most = maths_max(most, score);
    }
    return busiest;
}

/* How far from the centre there is detail: a large town has it only for its nearest lanes. */
static float find_near_m(const Plan *plan) {
    const LaneGraph *graph = plan->graph;
    uint32_t counts[RINGS] = {0};
    for (const Lane *lane = graph->lanes.items; lane < graph->lanes.items + graph->lanes.count; lane++) {
        float away_m = vec2_distance(vec3_ground(graph->points.items[lane->path.first].position), plan->centre);
        counts[MIN(maths_floor(away_m / RING_M), RINGS - 1)]++;
    }
    uint32_t ring = 1;
    for (uint32_t total = counts[0]; ring < RINGS - 1 && total + counts[ring] <= DETAILED_LANES; ring++) {
        total += counts[ring];
    }
    return RING_M * (float)ring;
}

/* A little beyond what is near, so that nothing near is put on a road. */
static void index_roads(Plan *plan) {
    const LaneGraph *graph = plan->graph;
    for (uint32_t index = 0; index < graph->lanes.count; index++) {
        const Lane *lane = &graph->lanes.items[index];
        const PathPoint *points = &graph->points.items[lane->path.first];
        bool is_near = false;
        for (uint32_t i = 1; i < lane->path.count; i++) {
            Segment piece = {vec3_ground(points[i - 1].position), vec3_ground(points[i].position)};
            is_near |= segment_distance(piece, plan->centre) < plan->near_m + 2 * RING_M;
        }
        if (is_near) {
            strips_add_lane(&plan->roads, graph, index);
        }
    }
}

/* With strips side by side. */
static void take_clearings(Plan *plan) {
    const float half_m = 1;
    for (uint32_t i = 0; i < plan->town->clearings.count; i++) {
        Rectangle land = rectangle_inset(plan->town->clearings.items[i], half_m);
        uint32_t gaps = (uint32_t)maths_floor(rectangle_size(land).z / half_m) + 1;
        for (uint32_t row = 0; row <= gaps; row++) {
            float z = land.min.z + rectangle_size(land).z * (float)row / (float)gaps;
            plan_take(plan, (Segment){{land.min.x, z}, {land.max.x, z}}, half_m);
        }
    }
}

static void draw_up(Plan *plan) {
    plan->roads.arena = plan->taken.arena = &plan->scratch;
    plan->busiest = find_busiest(plan);
    plan->centre = vec3_ground(plan->busiest == NONE ? plan->graph->points.items[0].position
                                                     : plan->graph->junctions.items[plan->busiest].position);
    plan->near_m = find_near_m(plan);
    Rectangle country = rectangle_inset(plan->bounds, -COUNTRY_M);
    Vec2 middle = {maths_clamp(plan->centre.x, country.min.x, country.max.x),
                   maths_clamp(plan->centre.z, country.min.z, country.max.z)};
    plan->cover = cover_create(&plan->scratch, (Rectangle){{maths_max(country.min.x, middle.x - LANDSCAPE_M),
                                                            maths_max(country.min.z, middle.z - LANDSCAPE_M)},
                                                           {maths_min(country.max.x, middle.x + LANDSCAPE_M),
                                                            maths_min(country.max.z, middle.z + LANDSCAPE_M)}});
    index_roads(plan);
    take_clearings(plan);
    ways_find(plan);
}

bool town_fits_a_stage(const Town *town, uint32_t interiors) {
    Rectangle bounds = bounds_of(town);
    return stage_can_cover(bounds.min, bounds.max, interiors);
}

void town_begin_stage(const Town *town, Stage *stage) {
    Rectangle bounds = bounds_of(town);
    stage_init(stage, bounds.min, bounds.max);
}

void town_add_scenery(const Town *town, uint64_t seed, Stage *stage) {
    Plan plan = {.town = town,
                 .graph = &town->roads->graph,
                 .stage = stage,
                 .dice = dice_for(dice_from_seed(seed), DICE_OF_SCENERY),
                 .bounds = bounds_of(town)};
    shapes_add_box(stage, (Finish){"ground", 0xb0c191, 1, 0}, rectangle_inset(plan.bounds, -COUNTRY_M), 0, 0);
    draw_up(&plan);
    patches_lay(&plan);
    paving_lay(&plan);
    markings_paint(&plan);
    viaducts_build(&plan);
    cameras_add(&plan);
    if (!town->is_bare) {
        frontage_build(&plan);
    }
    landscape_plant(&plan);
    arena_free(&plan.scratch);
}
