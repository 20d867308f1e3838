/* How many neighbours a body has is hard to predict. So the pairs are first listed without a branch, and then tried a
 * vector at a time. */
#include "server/sim/road/contacts.h"

#include "server/sim/road/wide_boxes.h"

#define APART_M 2.5F /* in height */

enum { PAIR_ROOM = 256 };

_Static_assert(sizeof(Body) == 8 * sizeof(float), "a body is gathered as two quads");

/* A body is given as the number of its first quad. */
typedef struct Pairs {
    const Contacts *contacts;
    ContactVisit *visit;
    void *context;
    uint32_t count;
    uint32_t ones[PAIR_ROOM + 2 * WIDTH], others[PAIR_ROOM + 2 * WIDTH];
} Pairs;

static inline Boxes gather_boxes(const Body *bodies, const uint32_t *quads) {
    WideQuad first = wide_gather_quads(&bodies->box.centre, quads);
    WideQuad second = wide_gather_quads(&bodies->box.heading.z, quads);
    return (Boxes){{first.a, first.c}, {first.d, second.a}, second.b, second.c};
}

static void try_pairs(Pairs *pairs) {
    const Body *bodies = pairs->contacts->bodies;
    wide_int_store(&pairs->ones[pairs->count], wide_int(0));
    wide_int_store(&pairs->others[pairs->count], wide_int(0));
    for (uint32_t i = 0; i < pairs->count; i += WIDTH) {
        WideInt is_near =
            boxes_may_overlap(gather_boxes(bodies, &pairs->ones[i]), gather_boxes(bodies, &pairs->others[i]));
        FOR_EACH_LANE (lane, is_near & (wide_lanes() < (int32_t)(pairs->count - i))) {
            const Body *a = &bodies[pairs->ones[i + lane] / 2];
            const Body *b = &bodies[pairs->others[i + lane] / 2];
            if (a->vehicle != b->vehicle && boxes_overlap(&a->box, &b->box) &&
                maths_abs(a->box.centre.y - b->box.centre.y) < APART_M) {
                pairs->visit(pairs->context, a->vehicle, b->vehicle);
            }
        }
    }
    pairs->count = 0;
}

/* With a part of the order, which may be empty. */
static inline void pair_with(Pairs *pairs, uint32_t body, uint32_t first, uint32_t end) {
    do {
        wide_int_store(&pairs->ones[pairs->count], 2 * wide_int((int32_t)body));
        wide_int_store(&pairs->others[pairs->count], 2 * wide_int_load(&pairs->contacts->order[first]));
        pairs->count += MIN(end - first, WIDTH);
        if (pairs->count >= PAIR_ROOM) {
            try_pairs(pairs);
        }
        first += WIDTH;
    } while (first < end);
}

/* With those from a place in the order up to a slot, which may be round the end. */
static inline void pair_up_to(Pairs *pairs, uint32_t body, uint32_t first, uint32_t end_slot) {
    const Contacts *contacts = pairs->contacts;
    pair_with(pairs, body, first, contacts->starts[MIN(end_slot, contacts->slot_count)]);
    if (end_slot > contacts->slot_count) {
        pair_with(pairs, body, 0, contacts->starts[end_slot - contacts->slot_count]);
    }
}

/* Each meets the rest of its square, the next square, and three of the next row. */
void WIDE(contacts_search)(const Contacts *contacts, Slice part, ContactVisit *visit, void *context) {
    Pairs pairs = {.contacts = contacts, .visit = visit, .context = context};
    for (uint32_t nth = part.first; nth < part.first + part.count; nth++) {
        uint32_t body = contacts->order[nth];
        uint32_t slot = contacts->slots[body];
        uint32_t beyond = (slot + CONTACTS_ROW_STEP - 1) & (contacts->slot_count - 1);
        pair_up_to(&pairs, body, nth + 1, slot + 2);
        pair_up_to(&pairs, body, contacts->starts[beyond], beyond + 3);
    }
    try_pairs(&pairs);
}
