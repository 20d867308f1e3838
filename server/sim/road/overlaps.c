/* The check that no two vehicles overlap. It looks only at the bodies, as viewers are shown them, and knows nothing of
 * lanes, holds or zones. Placing the bodies and searching among them are shared among threads. Both only find out
 * which shares have a contact, which is then counted on one. */
#include "server/sim/road/contacts.h"
#include "server/sim/road/fetch.h"

enum { SHARE_BODIES = 64 * SQUAD };

typedef struct Share {
    float most_reach_m;
    bool has_contact; /* now, or at the last check */
} Share;

typedef struct Overlaps {
    Contacts contacts;
    Share *shares;
    uint32_t count; /* the vehicles' slots, and then the trailers' */
} Overlaps;

Overlaps *overlaps_create(Arena *arena, uint32_t most_bodies) {
    Overlaps *overlaps = ARENA_NEW(arena, Overlaps, 1);
    *overlaps = (Overlaps){.contacts = contacts_create(arena, most_bodies),
                           .shares = ARENA_NEW(arena, Share, pool_chunks(most_bodies, SHARE_BODIES))};
    return overlaps;
}

/* The body is written where it belongs, a field at a time: copying it just afterwards would stall the processor. */
static void place_body(const Traffic *traffic, uint32_t index, Body *body) {
    uint32_t slots = traffic->totals->slots;
    uint32_t further = MAX(traffic->most_units - 1, 1);
    uint32_t vehicle = index < slots ? index : traffic->trailer_owner[(index - slots) / further];
    uint32_t unit = index < slots ? 0 : (index - slots) % further + 1;
    if (vehicle != NONE && traffic->drivers[vehicle].presence == PRESENCE_ON_ROAD &&
        unit < traffic->drivers[vehicle].units) {
        traffic_place(traffic, vehicle, unit, &body->box);
        body->vehicle = vehicle;
    } else {
        *body = (Body){.vehicle = NONE};
    }
}

static void place_bodies(void *context, uint32_t share, uint32_t thread) {
    (void)thread;
    const Traffic *traffic = context;
    Overlaps *overlaps = traffic->overlaps;
    Share found = {0};
    for (uint32_t i = share * SHARE_BODIES; i < pool_chunk_end(share, overlaps->count, SHARE_BODIES); i++) {
        if (i % SQUAD == 0) {
            fetch_for_bodies(traffic, i / SQUAD);
        }
        Body *body = &overlaps->contacts.bodies[i];
        place_body(traffic, i, body);
        found.most_reach_m = maths_max(found.most_reach_m, body_reach_m(body));
        found.has_contact |= body->vehicle != NONE && traffic->drivers[body->vehicle].touching;
    }
    overlaps->shares[share] = found;
}

static void search(const Traffic *traffic, Slice part, ContactVisit *visit, void *context) {
    SIMD_PICK(traffic->context->machine.simd, contacts_search)(&traffic->overlaps->contacts, part, visit, context);
}

static void raise_flag(void *flag, uint32_t vehicle, uint32_t other) {
    (void)vehicle, (void)other;
    *(bool *)flag = true;
}

static void search_share(void *context, uint32_t share, uint32_t thread) {
    (void)thread;
    const Traffic *traffic = context;
    uint32_t first = share * SHARE_BODIES;
    Slice part = {first, pool_chunk_end(share, traffic->overlaps->contacts.on_road, SHARE_BODIES) - first};
    search(traffic, part, raise_flag, &traffic->overlaps->shares[share].has_contact);
}

/* Two that stay in contact are counted once. */
static void note_contact(void *context, uint32_t a, uint32_t b) {
    Traffic *traffic = context;
    Driver *drivers = traffic->drivers;
    traffic->called[a / SQUAD] |= (uint16_t)(1U << a % SQUAD);
    traffic->called[b / SQUAD] |= (uint16_t)(1U << b % SQUAD);
    if (!drivers[a].touching || !drivers[b].touching) {
        drivers[a].touching = drivers[b].touching = true;
        Incident *incident = &traffic->collisions[traffic->totals->collisions++ % INCIDENT_LIMIT];
        incident->count = 0;
        gridlock_note(traffic, incident, MIN(a, b));
        gridlock_note(traffic, incident, MAX(a, b));
    }
}

static void count_contacts(Traffic *traffic) {
    memset(traffic->called, 0, traffic_squads(traffic) * sizeof *traffic->called);
    search(traffic, (Slice){0, traffic->overlaps->contacts.on_road}, note_contact, traffic);
    for (uint32_t vehicle = 0; vehicle < traffic->totals->slots; vehicle++) {
        traffic->drivers[vehicle].touching = traffic->called[vehicle / SQUAD] >> vehicle % SQUAD & 1;
    }
}

void overlaps_count(Traffic *traffic) {
    Overlaps *overlaps = traffic->overlaps;
    Pool *pool = traffic->context->machine.pool;
    overlaps->count = traffic->totals->slots + traffic->trailer_count * (traffic->most_units - 1);
    uint32_t shares = pool_chunks(overlaps->count, SHARE_BODIES);
    pool_run(pool, shares, place_bodies, traffic);
    float most_reach_m = 0;
    for (uint32_t share = 0; share < shares; share++) {
        most_reach_m = maths_max(most_reach_m, overlaps->shares[share].most_reach_m);
    }
    contacts_sort(&overlaps->contacts, overlaps->count, most_reach_m);
    pool_run(pool, pool_chunks(overlaps->contacts.on_road, SHARE_BODIES), search_share, traffic);
    for (uint32_t share = 0; share < shares; share++) {
        if (overlaps->shares[share].has_contact) {
            count_contacts(traffic);
            return;
        }
    }
}
