/* Signal programs, as they run. They know nothing of vehicles but that one has just used a green lamp. */
#pragma once

#include "server/sim/road/graph.h"

typedef struct SignalState {
    Tick began_at;  /* of the phase */
    Tick look_at;   /* the phase cannot end before this */
    Tick called_at; /* when traffic last came up to a lamp G */
    uint32_t phase; /* in the graph's phases */
    uint32_t held;  /* by command: the phase ends at `look_at`, whatever the traffic */
} SignalState;

static inline bool lamp_stops(char lamp) {
    return lamp == 'r' || lamp == 'y' || lamp == 'u';
}

/* It points into the state, and at the lists that it makes when it begins. */
typedef struct Signals {
    const LaneGraph *graph;
    SignalState *states;
    char *lamps;                      /* by lane: what its signal shows, or 0 if it has none */
    uint32_t *first_link, *next_link; /* that a signal controls, in order: by signal, and by link */
} Signals;

/* `start` is the clock at tick 0. */
Signals signals_begin(const LaneGraph *graph, SignalState *states, char *lamps, Tick start, Arena *arena);

/* Advances them in order from `first`, until one changes its phase. Returns that one, or NONE. */
uint32_t signals_advance(const Signals *signals, Tick now, uint32_t first);

/* Begins a phase, counted within its program. It lasts `ticks`, or as the program says if that is 0. */
void signals_set_phase(const Signals *signals, uint32_t signal, uint32_t phase, Tick now, Tick ticks);

/* Whether there is any time at which both links may be entered. */
bool signals_admit_both(const LaneGraph *graph, const Link *a, const Link *b);
