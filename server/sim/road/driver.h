/* What the traffic keeps of each vehicle, beside the numbers that every tick reads: its driver, and its holds. */
#pragma once

#include "proto/entity.h"
#include "server/sim/state.h"

#define FAR_M 1e6F

enum { PLAN_STEPS = 32, AWAITED = 2 };

/* Distance driven, in 1/1024 m. It wraps, and only differences mean anything, so nothing is lost on a long journey. */
typedef uint32_t Odometer;

static inline float odometer_m(Odometer to, Odometer from) {
    return (float)(int32_t)(to - from) * 0x1p-10F;
}

static inline Odometer odometer_plus(Odometer from, float distance_m) {
    return from + (uint32_t)(int32_t)(maths_clamp(distance_m, -FAR_M, FAR_M) * 0x1p10F);
}

/* What keeps a vehicle from going faster. */
typedef enum Limit {
    LIMIT_NONE,
    LIMIT_LEADER,
    LIMIT_CROSSING, /* conflicting traffic is in the way */
    LIMIT_PRIORITY, /* traffic with priority is approaching */
    LIMIT_COURTESY, /* someone has waited longer than their patience */
    LIMIT_NO_ROOM,  /* there would be no room to leave the junction */
    LIMIT_SIGNAL,
    LIMIT_LOOKING, /* it must slow down or stop before it can judge the junction */
    LIMIT_LANE,    /* its lane does not go its way */
    LIMIT_MERGER,  /* it is letting someone in */
    LIMIT_NO_WAY,  /* no open road does */
    LIMIT_STOP,    /* it has a stop to make */
    LIMIT_PEOPLE,
    LIMIT_SIREN,
} Limit;

typedef enum Presence { PRESENCE_NONE, PRESENCE_WAITING, PRESENCE_ON_ROAD, PRESENCE_PARKED } Presence;

typedef struct Hold {
    uint32_t lane, vehicle;
    Odometer origin;        /* the vehicle's reading with its front at the start of the lane */
    uint32_t ahead, behind; /* in the lane's queue */
    uint32_t next;          /* of the same vehicle, farther on; or in the free list */
    uint32_t via;           /* the link by which it came to this lane, or to the one that this link leaves */
    uint32_t step;          /* in the plan: this lane's edge, or the one that this link leaves */
    float cleared_m;        /* where that is; INFINITY once it has passed them all */
    float time_loss_s;      /* so far, with its front on this lane */
    float length_m;         /* this and the bulk are its driver's, who then need not be read */
    uint16_t gate;          /* the next that it must pass, counted in the lane's course */
    uint16_t bulk;
} Hold;

typedef struct PlanStep {
    uint32_t edge;
    uint32_t waypoint; /* the last of its route that it has then reached */
} PlanStep;

/* Leave was given on the understanding that it keeps out of a zone until this foe has left it. */
typedef struct Awaited {
    uint32_t vehicle;
    Odometer enters;         /* its own reading at the zone */
    Odometer claims, leaves; /* the foe's: it has no claim unless it has leave past the first */
} Awaited;

/* The item of a driver's list that is for the foe, or else a free one, or else NULL. */
static inline Awaited *awaited_room(Awaited *list, uint32_t foe) {
    Awaited *found = NULL;
    for (Awaited *item = list; item < list + AWAITED; item++) {
        found = item->vehicle == foe || (!found && item->vehicle == NONE) ? item : found;
    }
    return found;
}

static inline void awaited_add(Awaited *item, Awaited more) {
    bool is_new = item->vehicle == NONE;
    item->vehicle = more.vehicle;
    item->enters = is_new || odometer_m(more.enters, item->enters) < 0 ? more.enters : item->enters;
    item->claims = is_new || odometer_m(more.claims, item->claims) < 0 ? more.claims : item->claims;
    item->leaves = is_new || odometer_m(more.leaves, item->leaves) > 0 ? more.leaves : item->leaves;
}

/* The low half of a tick. It serves for what lies less than six years back. */
typedef uint32_t Stamp;

/* Three cache lines. Describing it seldom reads past the first, or its routine past the second. */
typedef struct Driver {
    EntityId id;
    Tick resume_at;     /* from the stop that it is making; else 0 */
    Tick mended_at;     /* of a flat tyre */
    uint32_t first;     /* of its holds, which go from the tail forwards */
    uint32_t shadow;    /* a hold on the lane that it is changing out of, or NONE */
    uint32_t next_link; /* from its last hold, or NONE */
    uint32_t type, tint;
    float length_m;
    uint8_t presence, bulk, limit, refusal;
    uint8_t units; /* more than one if it bends */
    int8_t wish;   /* to change lanes: 1 away from the kerb, or -1 */
    bool meek;     /* it must yield at the gate where it was refused */
    bool braking, standing, touching, detoured, must_replan;
    bool shuns[2]; /* the lanes beside it, from the kerb, when it last looked at its route */
    bool is_urgent;
    bool has_access; /* an errand that has no other way passes closed lanes */

    uint32_t last;
    uint32_t plan_end; /* steps so far; the last PLAN_STEPS of them are kept */
    uint32_t blocker;  /* the vehicle that its limit is due to, or NONE */
    uint32_t foe;      /* the vehicle that its refusal is due to, or NONE */
    float gap_m, speed_factor, top_mps;
    Stamp moved_at; /* when it last did; in a free slot, when it was freed */
    Stamp thought_at, changed_at;
    Odometer thought;    /* its reading when it last thought */
    float clear_m;       /* with its front this far past a lane, it has left it */
    uint32_t stop;       /* the next that it is to make, or NONE */
    uint32_t favoured;   /* one that it is making room for, or NONE */
    Stamp refused_since; /* at its present gate */
    float desire;        /* to move away from the kerb, or towards it if negative */

    Awaited awaited[AWAITED];
    uint32_t departure;
    Stamp routed_at;
    Odometer favoured_offset;
    Odometer change_began, change_ends;
    union {
        Odometer lane_ends;   /* while it has a wish: where it must have changed lanes */
        uint32_t parked_step; /* while it has no hold: where it is in its plan */
    };
    uint32_t trailers; /* its place among the vehicles that bend, or NONE */
    uint32_t serial;   /* of its errand, or 0 */
} Driver;

_Static_assert(sizeof(Driver) == 3 * CACHE_LINE, "a driver is whole cache lines");
