/* The traffic's size, its beginning, and its tick. */
#include "server/sim/road/traffic.h"

#define SHORTEST_CHANGE_M 20.0F
#define CHANGE_ROOM_M 12.0F /* beyond the length of a body */

enum { FEWEST_EXTRAS = 64, MOST_EXTRAS = 1024, HOLDS_PER_VEHICLE = 6, SPARE_HOLDS = 4096 };

static void change_lamps(Traffic *traffic) {
    for (uint32_t signal = 0; (signal = signals_advance(&traffic->programs, traffic_now(traffic), signal)) != NONE;
         signal++) {
        calm_heed_signal(traffic, signal);
    }
}

static void traffic_tick(void *self) {
    Traffic *traffic = self;
    *traffic->context->vehicle_updates += traffic->totals->running - traffic->totals->parked;
    SIMD_PICK(traffic->context->machine.simd, move_all)(traffic);
    trips_pass_milestones(traffic);
    change_lamps(traffic);
    think_in_turn(traffic);
    departures_call(traffic);
    if (traffic->def->check_ticks > 0 && traffic_now(traffic) % traffic->def->check_ticks == 0) {
        overlaps_count(traffic);
    }
}

bool traffic_is_spent(const Traffic *traffic) {
    const Totals *totals = traffic->totals;
    return totals->running == 0 && totals->begun == traffic->def->demand.departures.count + totals->added;
}

void roads_finish_graph(RoadsDef *def) {
    float change_m = SHORTEST_CHANGE_M;
    for (uint32_t i = 0; i < def->demand.types.count; i++) {
        change_m = maths_max(change_m, maths_min(def->demand.types.items[i].size.z, UNIT_LIMIT_M) + CHANGE_ROOM_M);
    }
    graph_finish(&def->graph, change_m);
}

void roads_finish(RoadsDef *def) {
    zones_build(&def->zones, &def->graph, &def->demand, def->cautious);
    crossings_survey(def);
}

/* The most that can be about at once: bumper to bumper on every lane, and one more waiting for each. */
static uint32_t count_places(const RoadsDef *def) {
    float pitch_m = INFINITY;
    for (uint32_t i = 0; i < def->demand.types.count; i++) {
        pitch_m = maths_min(pitch_m, def->demand.types.items[i].size.z + def->demand.types.items[i].gap_m);
    }
    uint64_t places = 0;
    for (uint32_t i = 0; i < def->graph.lanes.count; i++) {
        places += 2 + (uint64_t)maths_floor(def->graph.lanes.items[i].length_m / maths_max(pitch_m, 1));
    }
    for (uint32_t i = 0; i < def->demand.departures.count; i++) {
        Slice stops = def->demand.departures.items[i].stops;
        bool parks = false;
        for (uint32_t stop = stops.first; stop < stops.first + stops.count; stop++) {
            parks |= def->demand.stops.items[stop].off_road;
        }
        places += parks;
    }
    return (uint32_t)MIN(places, def->demand.departures.count);
}

static void size_fleet(Traffic *traffic) {
    const Demand *demand = &traffic->def->demand;
    traffic->extra_count =
        MIN(MAX(traffic->graph->edges.count / 2, FEWEST_EXTRAS), MOST_EXTRAS) + traffic->def->errands;
    traffic->capacity = count_places(traffic->def) + traffic->extra_count;
    traffic->most_units = 1;
    for (uint32_t i = 0; i < demand->types.count; i++) {
        traffic->most_units = MAX(traffic->most_units, body_units(demand->types.items[i].size.z));
    }
    uint32_t bending = traffic->most_units > 1 ? FEWEST_EXTRAS : 0;
    traffic->all_wander = true;
    for (uint32_t i = 0; i < demand->departures.count; i++) {
        traffic->all_wander &= demand->departures.items[i].routing == ROUTING_WANDER;
        traffic->any_reroute |= demand->departures.items[i].reroute_ticks > 0;
        bending += body_units(demand->types.items[demand->departures.items[i].type].size.z) > 1;
    }
    traffic->trailer_count = MIN(bending, traffic->capacity);
}

static void list_heads(Traffic *traffic, Arena *arena) {
    LIST(uint32_t) heads = {0};
    traffic->first_head_id = *traffic->context->last_id + 1;
    for (uint32_t lane = 0; lane < traffic->graph->lanes.count; lane++) {
        Slice out = traffic->lanes[lane].out;
        bool has_signal = false;
        for (uint32_t way = out.first; way < out.first + out.count; way++) {
            has_signal |= traffic->lanes[traffic->graph->ways[way]].link.signal != NONE;
        }
        if (has_signal) {
            LIST_ADD(arena, heads, lane);
            context_new_id(traffic->context);
        }
    }
    traffic->heads = heads.items;
    traffic->head_count = heads.count;
    traffic->sketch = sketch_make(traffic->graph, heads.items, heads.count, arena);
}

static void allocate(Traffic *self, State *state) {
    uint32_t squads = (self->capacity + SQUAD - 1) / SQUAD;
    uint32_t vehicles = squads * SQUAD;
    uint32_t planners = self->all_wander ? self->extra_count : vehicles;
    uint32_t trailers = self->trailer_count;
    uint32_t bodies = vehicles + trailers * (self->most_units - 1);
    uint32_t holds = bodies * HOLDS_PER_VEHICLE + MIN(self->graph->lanes.count, SPARE_HOLDS);
    uint32_t lanes = self->graph->lanes.count;
    uint32_t bulks = self->zones->bulk_count;
    uint32_t signals = self->graph->signals.count;
    uint32_t crossings = self->graph->crossings.count;
    uint32_t junctions = self->graph->junctions.count;
    uint32_t extras = self->extra_count;
    state_begin_system(state, "traffic");
    TRAFFIC_STATE(STATE_ALLOCATE)
    self->router = router_create(self->graph, &state->scratch);
    self->leader_room_m = ARENA_NEW(&state->scratch, float, vehicles);
    self->called = ARENA_NEW(&state->scratch, uint16_t, squads);
    self->next_rest = ARENA_NEW(&state->scratch, Odometer, MIN(squads, WAVE_SQUADS) * SQUAD);
    self->easings = ARENA_NEW(&state->scratch, Easing, MIN(squads, WAVE_SQUADS) * SQUAD);
    self->overlaps = overlaps_create(&state->scratch, bodies);
    holds_init(self, holds);
}

System roads_create(const RoadsDef *def, State *state, Context *context) {
    Traffic *traffic = ARENA_NEW(&state->arena, Traffic, 1);
    *traffic = (Traffic){.def = def,
                         .graph = &def->graph,
                         .lanes = def->graph.lanes.items,
                         .zones = &def->zones,
                         .context = context,
                         .dice = dice_for(context->dice, DICE_TRAFFIC)};
    size_fleet(traffic);
    list_heads(traffic, &state->arena);
    allocate(traffic, state);
    traffic->programs = signals_begin(traffic->graph, traffic->signals, traffic->lamps, context->start, &state->arena);
    prospects_init(traffic, &state->arena);
    departures_init(traffic, &state->arena);
    departures_call(traffic);
    static const SystemOps ops = {traffic_tick,    traffic_describe, traffic_find_name,
                                  traffic_inspect, traffic_status,   traffic_summary};
    return (System){.ops = &ops,
                    .self = traffic,
                    .entity_count = traffic_entity_count(traffic),
                    .most_events = 2 * traffic->capacity};
}
