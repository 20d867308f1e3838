/* A town as it is to be seen: its lane graph, and what lies about it. Whoever makes the town owns all of this. */
#pragma once

#include "proto/stage.h"
#include "server/scene/rectangle.h"
#include "server/sim/road/roads.h"

typedef enum PatchKind {
    PATCH_BUILDING,
    PATCH_WATER,
    PATCH_PARK,
    PATCH_WOOD,
    PATCH_FIELD,
    PATCH_LAND,     /* any other use of the ground */
    PATCH_PAVEMENT, /* a walking area at a junction */
    PATCH_CROSSING, /* its points are a centre line */
} PatchKind;

typedef struct Patch {
    PatchKind kind;
    Points points;   /* an outline is not closed */
    float width_m;   /* of a crossing */
    float height_m;  /* of a building; 0 if it is not known */
    float layer;     /* higher ones are drawn over lower */
    uint32_t colour; /* 0xRRGGBB, as its source gave it; or NONE */
} Patch;

static inline bool patch_is_road(const Patch *patch) {
    return patch->kind == PATCH_PAVEMENT || patch->kind == PATCH_CROSSING;
}

typedef struct BusStop {
    const char *name;
    uint32_t lane;
    float from_m, to_m;
} BusStop;

typedef struct Town {
    RoadsDef *roads;
    Permits walkers, cycles, trains; /* a lane that allows only one of these is a pavement, a cycle path or a track */
    Permits cars;                    /* a road that allows neither these nor walkers is reserved, as a bus lane is */
    bool is_bare;                    /* its stage is to have nothing invented */
    LIST(Patch) patches;
    LIST(BusStop) bus_stops;
    LIST(Rectangle) clearings; /* where no building of its own stands, and nothing is invented */
    double origin_x, origin_y; /* where our origin lies in the source's frame, whose (x, y) is our (x, -z) */
    float origin_z;            /* the source's height of our ground */
    bool has_heights;          /* or else its source is flat, and any bridges are our own */
    double offset_x, offset_y; /* what its maker added to projected coordinates to get that frame */
    const char *projection;    /* for PROJ; NULL if there is none */
} Town;

/* Where roads of a flat network cross with no junction, lifts one over the other. A network that has heights keeps
 * them, less `origin_z`. Before roads_finish_graph. */
void town_raise_bridges(Town *town);

bool town_fits_a_stage(const Town *town, uint32_t interiors);

/* The first gives the stage its regions, and the second lays the town out on it. */
void town_begin_stage(const Town *town, Stage *stage);
void town_add_scenery(const Town *town, uint64_t seed, Stage *stage);
