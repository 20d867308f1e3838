/* Who thinks when. A squad thinks every fifth tick, but for those who are calm, and most of its drivers have only to
 * look at the road ahead. That *routine* reads nothing that another's routine writes, so it is shared among threads. A
 * driver who finds that it has more to do, such as take a hold or ask a favour, is called. It has its *turn* with the
 * traffic to itself, and looks at the road afterwards, on any thread again.
 *
 * The squads go in waves, each of which does all this while it is still in the cache. Their size does not depend on the
 * number of threads, and so neither does the result. */
#include "server/sim/road/fetch.h"

enum { SHARE_SQUADS = 16 };

/* False if it needs a turn, for which what it has done so far does no harm. */
static bool follow_routine(Traffic *traffic, uint32_t vehicle, Odometer *rest) {
    const Driver *driver = &traffic->drivers[vehicle];
    if (driver->presence != PRESENCE_ON_ROAD) {
        return driver->presence == PRESENCE_NONE;
    }
    trips_account(traffic, vehicle);
    if (driver->is_urgent || !stops_are_far(traffic, vehicle)) {
        return false;
    }
    Easing easing;
    if (holds_first_is_passed(traffic, driver) || gridlock_is_near(traffic, vehicle) ||
        slip_may_be_tied(traffic, vehicle) || !gates_are_settled(traffic, vehicle) || !gates_wait(traffic, vehicle) ||
        !change_is_content(traffic, vehicle, &easing)) {
        return false;
    }
    Outlook outlook;
    follow_look(traffic, vehicle, &outlook);
    *rest = follow_steer(traffic, vehicle, &outlook, easing);
    return true;
}

static Easing drive_in_turn(Traffic *traffic, uint32_t vehicle) {
    holds_drop_passed(traffic, vehicle);
    gates_reconsider(traffic, vehicle);
    stops_attend(traffic, vehicle);
    if (gridlock_is_near(traffic, vehicle)) {
        gridlock_avoid(traffic, vehicle);
    }
    if (traffic->drivers[vehicle].presence != PRESENCE_ON_ROAD) { /* it may have parked, or been removed */
        return NO_EASING;
    }
    if (traffic->drivers[vehicle].is_urgent) {
        crossings_sound_siren(traffic, vehicle);
    }
    slip_untie(traffic, vehicle);
    Easing easing = change_consider(traffic, vehicle);
    gates_advance(traffic, vehicle); /* before it looks: one that has no leave stops at the gate */
    return easing;
}

static Easing take_turn(Traffic *traffic, uint32_t vehicle) {
    Presence presence = traffic->drivers[vehicle].presence;
    if (presence == PRESENCE_WAITING) {
        departures_try(traffic, vehicle);
    } else if (presence == PRESENCE_PARKED) {
        stops_unpark(traffic, vehicle);
    }
    return presence == PRESENCE_ON_ROAD ? drive_in_turn(traffic, vehicle) : NO_EASING;
}

/* The squads that think now are every fifth from `first`, and a wave is `count` of them. A driver's *place* in it
 * counts through those. Others read a driver's `rest`, so a new one is kept aside, by place, until they have all done
 * so. */
typedef struct Wave {
    Traffic *traffic;
    uint32_t first, count;
} Wave;

static uint32_t squad_of(const Wave *wave, uint32_t nth) {
    return wave->first + nth * THINK_TICKS;
}

static uint32_t place_of(const Wave *wave, uint32_t vehicle) {
    return (vehicle / SQUAD - wave->first) / THINK_TICKS * SQUAD + vehicle % SQUAD;
}

/* Some of the drivers of a share. */
typedef struct Roll {
    uint32_t count;
    uint32_t vehicles[SHARE_SQUADS * SQUAD];
} Roll;

static void call_roll(const Wave *wave, uint32_t share, Roll *roll) {
    roll->count = 0;
    for (uint32_t nth = share * SHARE_SQUADS; nth < pool_chunk_end(share, wave->count, SHARE_SQUADS); nth++) {
        for (uint32_t left = wave->traffic->called[squad_of(wave, nth)]; left; left &= left - 1) {
            roll->vehicles[roll->count++] = squad_of(wave, nth) * SQUAD + (uint32_t)__builtin_ctz(left);
        }
    }
}

static void follow_routines(void *context, uint32_t share, uint32_t thread) {
    (void)thread;
    const Wave *wave = context;
    Traffic *traffic = wave->traffic;
    Glance *glance = SIMD_PICK(traffic->context->machine.simd, glance);
    Roll roll;
    roll.count = 0;
    for (uint32_t nth = share * SHARE_SQUADS; nth < pool_chunk_end(share, wave->count, SHARE_SQUADS); nth++) {
        roll.count +=
            glance(traffic, squad_of(wave, nth), &traffic->next_rest[nth * SQUAD], &roll.vehicles[roll.count]);
        traffic->called[squad_of(wave, nth)] = 0;
    }
    for (uint32_t i = 0; i < roll.count; i++) {
        fetch_for_routines(traffic, roll.vehicles, roll.count, i);
        uint32_t vehicle = roll.vehicles[i];
        bool is_done = follow_routine(traffic, vehicle, &traffic->next_rest[place_of(wave, vehicle)]);
        traffic->called[vehicle / SQUAD] |= (uint16_t)((uint32_t)!is_done << vehicle % SQUAD);
    }
}

static void take_turns(const Wave *wave, uint32_t share) {
    Roll roll;
    call_roll(wave, share, &roll);
    for (uint32_t i = 0; i < roll.count; i++) {
        fetch_for_turns(wave->traffic, roll.vehicles, roll.count, i);
        wave->traffic->easings[place_of(wave, roll.vehicles[i])] = take_turn(wave->traffic, roll.vehicles[i]);
    }
}

static void look_after_turns(void *context, uint32_t share, uint32_t thread) {
    (void)thread;
    const Wave *wave = context;
    Traffic *traffic = wave->traffic;
    Roll roll;
    call_roll(wave, share, &roll);
    for (uint32_t i = 0; i < roll.count; i++) {
        uint32_t vehicle = roll.vehicles[i];
        uint32_t place = place_of(wave, vehicle);
        if (traffic->drivers[vehicle].presence == PRESENCE_ON_ROAD) {
            Outlook outlook;
            follow_look(traffic, vehicle, &outlook);
            traffic->next_rest[place] = follow_steer(traffic, vehicle, &outlook, traffic->easings[place]);
        }
    }
}

/* Of everyone in the wave, or of those who were called. */
static void publish_rests(const Wave *wave, bool of_everyone) {
    Traffic *traffic = wave->traffic;
    for (uint32_t nth = 0; nth < wave->count; nth++) {
        Odometer *rests = &traffic->rest[squad_of(wave, nth) * SQUAD];
        const Odometer *next = &traffic->next_rest[nth * SQUAD];
        if (of_everyone) {
            memcpy(rests, next, SQUAD * sizeof *rests);
        }
        for (uint32_t left = of_everyone ? 0 : traffic->called[squad_of(wave, nth)]; left; left &= left - 1) {
            rests[__builtin_ctz(left)] = next[__builtin_ctz(left)];
        }
    }
}

void think_in_turn(Traffic *traffic) {
    Pool *pool = traffic->context->machine.pool;
    uint32_t squads = traffic_squads(traffic);
    for (uint32_t first = (uint32_t)(traffic_now(traffic) % THINK_TICKS); first < squads;
         first += WAVE_SQUADS * THINK_TICKS) {
        Wave wave = {traffic, first, MIN(pool_chunks(squads - first, THINK_TICKS), WAVE_SQUADS)};
        uint32_t shares = pool_chunks(wave.count, SHARE_SQUADS);
        pool_run(pool, shares, follow_routines, &wave);
        publish_rests(&wave, true);
        for (uint32_t share = 0; share < shares; share++) {
            take_turns(&wave, share);
        }
        pool_run(pool, shares, look_after_turns, &wave);
        publish_rests(&wave, false);
    }
}
