#include "server/sim/road/signals.h"

static bool is_actuated(const Phase *phase) {
    return phase->min_ticks < phase->max_ticks;
}

void signals_set_phase(const Signals *signals, uint32_t signal, uint32_t phase, Tick now, Tick ticks) {
    const LaneGraph *graph = signals->graph;
    uint32_t index = graph->signals.items[signal].phases.first + phase;
    const Phase *begun = &graph->phases.items[index];
    Tick least = is_actuated(begun) ? MAX(begun->min_ticks, 1) : begun->ticks;
    signals->states[signal] = (SignalState){.began_at = now,
                                            .look_at = now + (ticks > 0 ? ticks : least),
                                            .called_at = -TICK_LIMIT,
                                            .phase = index,
                                            .held = ticks > 0};
    for (uint32_t link = signals->first_link[signal]; link != NONE; link = signals->next_link[link]) {
        signals->lamps[link] = begun->lamps[graph->lanes.items[link].link.lamp];
    }
}

static void list_links(Signals *signals, Arena *arena) {
    const LaneGraph *graph = signals->graph;
    signals->first_link = ARENA_NEW(arena, uint32_t, graph->signals.count);
    signals->next_link = ARENA_NEW(arena, uint32_t, graph->lanes.count);
    for (uint32_t signal = 0; signal < graph->signals.count; signal++) {
        signals->first_link[signal] = NONE;
    }
    for (uint32_t index = graph->lanes.count; index-- > 0;) {
        const Lane *lane = &graph->lanes.items[index];
        if (lane_is_link(lane) && lane->link.signal != NONE) {
            signals->next_link[index] = signals->first_link[lane->link.signal];
            signals->first_link[lane->link.signal] = index;
        }
    }
}

Signals signals_begin(const LaneGraph *graph, SignalState *states, char *lamps, Tick start, Arena *arena) {
    Signals signals = {.graph = graph};
    signals.states = states;
    signals.lamps = lamps;
    list_links(&signals, arena);
    for (uint32_t i = 0; i < graph->signals.count; i++) {
        const Signal *signal = &graph->signals.items[i];
        const Phase *phases = &graph->phases.items[signal->phases.first];
        Tick cycle = 0;
        for (uint32_t phase = 0; phase < signal->phases.count; phase++) {
            cycle += phases[phase].ticks;
        }
        CHECK(cycle > 0);
        Tick into = ((start - signal->offset_ticks) % cycle + cycle) % cycle;
        uint32_t phase = 0;
        for (; into >= phases[phase].ticks; phase++) {
            into -= phases[phase].ticks;
        }
        signals_set_phase(&signals, i, phase, -into, 0);
    }
    return signals;
}

uint32_t signals_advance(const Signals *signals, Tick now, uint32_t first) {
    const LaneGraph *graph = signals->graph;
    for (uint32_t i = first; i < graph->signals.count; i++) {
        SignalState *state = &signals->states[i];
        if (now < state->look_at) {
            continue;
        }
        const Phase *phase = &graph->phases.items[state->phase];
        if (is_actuated(phase) && !state->held) {
            state->look_at =
                MIN(state->called_at + graph->signals.items[i].gap_ticks, state->began_at + phase->max_ticks);
        }
        if (now >= state->look_at) {
            signals_set_phase(signals, i, phase->next, now, 0);
            return i;
        }
    }
    return NONE;
}

bool signals_admit_both(const LaneGraph *graph, const Link *a, const Link *b) {
    if (a->signal == NONE || a->signal != b->signal) {
        return true;
    }
    Slice phases = graph->signals.items[a->signal].phases;
    for (uint32_t i = phases.first; i < phases.first + phases.count; i++) {
        const char *lamps = graph->phases.items[i].lamps;
        if (!lamp_stops(lamps[a->lamp]) && !lamp_stops(lamps[b->lamp])) {
            return true;
        }
    }
    return false;
}
