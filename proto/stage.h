/* The stage: all that never moves. A scene builds it, and it crosses the wire and lies in recordings as one map.
 * It owns everything that it points to, but for the names of the built-in vocabulary. */
#pragma once

#include "common/arena.h"
#include "common/buffer.h"
#include "common/maths.h"

struct msgpack_object;

#define REGION_SIZE_M 256.0F
#define STAGE_BANK_SPREAD 1.5F /* how far the side of a bank reaches out, for each metre of its height */

enum {
    STAGE_REGION_LIMIT = 1 << 16,
    STAGE_NAME_LIMIT = 1 << 10,  /* of its models, its cameras, and each table of names */
    STAGE_THING_LIMIT = 1 << 26, /* of its roads, its solids and its props, each */
};

typedef LIST(Vec3) Points;

typedef struct StageModel {
    const char *name, *kind;
    Vec3 size; /* width, height, length */
} StageModel;

/* Its id is its index. The outdoor squares come first, row by row along +X, and then one interior per building. */
typedef struct StageRegion {
    uint32_t id;
    Vec3 min, max;
    bool interior;
    uint32_t floors; /* of an interior */
    float floor_height;
} StageRegion;

/* A ribbon along a centre line, or for some kinds an outline. Its points may rise and fall. */
typedef struct StageRoad {
    uint32_t region;
    const char *kind; /* "street", "crossing", "carriageway", "beam" and so on: docs/protocol.md lists them */
    Points points;
    float width;
    uint32_t lanes, lanes_back; /* with the points and against them */
    uint32_t colour;            /* 0xRRGGBB; 0 is the kind's own */
    float height;               /* of what hangs below its points */
} StageRoad;

/* A prism that rises from its outline. Those of height 0 are paint: they are laid in order, and the roads over them. */
typedef struct StageSolid {
    uint32_t region;
    const char *kind; /* "grass", "building", "slab", "wall" and so on: docs/protocol.md lists them */
    Points outline;   /* level, in either winding, and not closed */
    Points hole;      /* may be empty */
    float height;
    uint32_t colour; /* 0xRRGGBB */
    float opacity;
} StageSolid;

/* A model that stands still. */
typedef struct StageProp {
    uint32_t region;
    uint32_t model;
    Vec3 position;
    float yaw;
    Vec3 size; /* 0 means the model's */
    uint32_t tint;
} StageProp;

typedef struct StageCamera {
    const char *name; /* the first camera is the one to start with */
    Vec3 eye, target;
} StageCamera;

/* Where an imported town lies. Its source's (x, y) is our (origin[0] + x, origin[1] - z). */
typedef struct StageSurvey {
    bool is_known;
    double origin[2];
    double altitude;        /* the source's height of our ground */
    double offset[2];       /* the source's (x, y), less this, is in the projection */
    const char *projection; /* for PROJ; or NULL */
} StageSurvey;

typedef struct Stage {
    Arena arena;
    LIST(StageModel) models;
    Names fields, poses, states, flags, roles;
    LIST(StageRegion) regions;
    LIST(StageRoad) roads;
    LIST(StageSolid) solids;
    LIST(StageProp) props;
    LIST(StageCamera) cameras;
    StageSurvey survey;
    bool sun_stands; /* still, where it is at `sun_s`, instead of following the clock */
    double sun_s;
    uint32_t columns, rows; /* of outdoor squares */
} Stage;

/* Whether there are regions enough for the ground from `min` to `max`, and that many insides of buildings. */
bool stage_can_cover(Vec2 min, Vec2 max, uint32_t interiors);

/* A stage with the built-in vocabulary, and squares that cover such ground. */
void stage_init(Stage *stage, Vec2 min, Vec2 max);
void stage_free(Stage *stage);

/* Returns what an Entity inside it has as its `interior`. */
uint32_t stage_add_interior(Stage *stage, Vec3 min, Vec3 max, uint32_t floors);

/* The region of a place. Beyond the outermost squares it is the nearest of them. */
static inline uint32_t stage_region_at(const Stage *stage, uint32_t interior, Vec3 position) {
    if (interior) {
        return stage->columns * stage->rows + interior - 1;
    }
    Vec3 corner = stage->regions.items[0].min;
    float column = maths_clamp((position.x - corner.x) / REGION_SIZE_M, 0, (float)(stage->columns - 1));
    float row = maths_clamp((position.z - corner.z) / REGION_SIZE_M, 0, (float)(stage->rows - 1));
    return (uint32_t)row * stage->columns + (uint32_t)column;
}

/* The index of a name, or NONE. */
uint32_t names_find(const Names *names, const char *name);

/* Packs the map, with only the roads, solids and props that touch a region whose entry in `wanted` is set; NULL is all.
 */
void stage_pack(Buffer *out, const Stage *stage, const bool *wanted);

/* On success every index in the stage is in range and every number finite. On failure there is nothing to free. */
bool stage_unpack(Stage *stage, const struct msgpack_object *map, Error *error);
