/* The lane graph. An edge is a set of lanes side by side, and a link is a lane through a junction, from the end of one
 * lane to the start of another. A scene builds the graph in its own arena, in any order, and then calls graph_finish;
 * the simulation only reads it. */
#pragma once

#include "common/arena.h"
#include "common/maths.h"
#include "common/tick.h"

enum { EDGE_LANE_LIMIT = 32, LANE_LINK_LIMIT = 64 };

#define LANE_LENGTH_LIMIT_M 500000.0F
#define PIECE_LEAST_M 0.001F /* of a path */

/* A bit for each class of vehicle. What the bits mean is the scene's business. */
typedef uint64_t Permits;

#define PERMIT_ALL UINT64_MAX

typedef struct PathPoint {
    Vec3 position;
    float at_m; /* over the ground, from the start of its path */
} PathPoint;

typedef struct Path {
    uint32_t first, count; /* in the graph's points; at least two, and no two in a row alike */
    float length_m;
} Path;

/* Some items of a list. */
typedef struct Slice {
    uint32_t first, count;
} Slice;

typedef enum Turn { TURN_STRAIGHT, TURN_LEFT, TURN_RIGHT, TURN_BACK } Turn;

/* How a link is entered when no signal says otherwise. */
typedef enum Rule {
    RULE_MAJOR,   /* at speed */
    RULE_MINOR,   /* slowly enough to stop, until the junction is in sight */
    RULE_STOP,    /* from a standstill */
    RULE_ALL_WAY, /* from a standstill, in the order of arrival */
    RULE_ZIPPER,  /* at speed, the nearest first */
} Rule;

typedef struct Link {
    uint32_t from, to; /* lanes */
    uint32_t junction; /* or NONE */
    Turn turn;
    Rule rule;
    uint32_t signal, lamp; /* a program or NONE, and which letter of its phases */
    float wait_at_m;       /* a point inside the junction up to which it may go before it yields; or 0 */
    float sight_m;         /* from how far before the line a driver who must yield can judge the junction */
    float weight;          /* among the ways on from its lane, for a vehicle that has no route */
    bool may_block;        /* it may be entered with no room to leave */
    bool wraps;            /* the seam of a loop: it has no length, and its lanes may lie far apart */
    bool shortcut;         /* added by graph_finish, in place of a lane change on an edge too short for one */
    Slice yields;          /* in `yields`, by graph_finish */
} Link;

typedef struct Lane {
    const char *name;
    Path path;
    float length_m; /* as driven; the path is stretched or squeezed to fit */
    float width_m, speed_mps;
    Permits allowed;
    bool oncoming;        /* on a highway: its traffic comes towards the player */
    uint8_t inner, outer; /* how many lanes of its edge lie nearer to the kerb, and farther from it */
    uint32_t edge;        /* NONE for a link */
    Slice out, in;        /* of a lane on an edge: its links, in `ways`, by graph_finish */
    Link link;
} Lane;

typedef struct Edge {
    const char *name;
    uint32_t from, to; /* junctions, or NONE */
    Slice lanes;       /* the first is at the kerb */
    int32_t rank;      /* how important a road it is */
} Edge;

typedef struct Junction {
    const char *name;
    Vec3 position;
    Slice outline; /* in the graph's points; may be empty */
    Slice crossings;
} Junction;

/* For people on foot, over one arm of a junction and inside its stop lines. */
typedef struct Crossing {
    Vec2 from, to; /* at the kerbs */
    float width_m;
    Slice links;          /* of its junction; at most 32 */
    uint32_t governed_by; /* the one that comes straight in by its arm */
    uint32_t cut_by;      /* a bit for each of them, by roads_finish */
} Crossing;

/* `lamps` has a letter for each lamp: G go, g go but yield, y amber, r red, u red and amber, s stop and then yield,
 * o dark and yield, O dark. */
typedef struct Phase {
    const char *lamps;
    Tick ticks;
    Tick min_ticks, max_ticks; /* where they differ, traffic on a green lamp prolongs it from the one to the other */
    uint32_t next;             /* among its program's phases */
} Phase;

typedef struct Signal {
    const char *name;
    Slice phases; /* at least one; each has `lamp_count` letters, and lasts a tick or more */
    uint32_t lamp_count;
    Tick offset_ticks; /* the first phase begins when the clock reads this, and every cycle before and after */
    Tick gap_ticks;    /* a gap in traffic this long ends a phase that is being prolonged */
} Signal;

typedef struct Yield {
    uint32_t link, foe;
} Yield;

typedef struct LaneGraph {
    Arena *arena;
    bool left_hand;
    LIST(PathPoint) points;
    LIST(Lane) lanes;
    LIST(Edge) edges;
    LIST(Junction) junctions;
    LIST(Crossing) crossings;
    LIST(Signal) signals;
    LIST(Phase) phases;
    LIST(Yield) yields; /* `link` gives way to `foe`, unless its lamp is G */
    uint32_t *ways;
} LaneGraph;

static inline bool lane_is_link(const Lane *lane) {
    return lane->edge == NONE;
}

/* Whether there is nothing on the ground before the start of a lane. The graph must be finished. */
static inline bool lane_is_source(const LaneGraph *graph, const Lane *lane) {
    return lane->in.count == 0 || graph->lanes.items[graph->ways[lane->in.first]].link.wraps;
}

/* Repeated points are dropped. If fewer than two are left, the path is a millimetre long. */
Path graph_add_path(LaneGraph *graph, const Vec3 *points, uint32_t count);

/* Adds a lane to the newest edge. An edge's lanes must be added one after another. A length of 0 means the path's. */
uint32_t graph_add_lane(LaneGraph *graph, Lane lane);

/* Adds `lane.link`. With no path it gets a smooth curve; with no length, the path's; with no width or speed, what its
 * lanes and its bend allow. It admits only what both of its lanes do. */
uint32_t graph_add_link(LaneGraph *graph, Lane lane);

/* Adds shortcuts to the edges that are shorter than `change_m`, and makes the lists of ways and yields. */
void graph_finish(LaneGraph *graph, float change_m);

/* The point that lies `at_m` along the path. Beyond either end, the path goes straight on. */
static inline Vec3 graph_path_point(const LaneGraph *graph, Path path, float at_m) {
    const PathPoint *from = &graph->points.items[path.first];
    for (uint32_t pieces = path.count - 1; pieces > 1;) {
        uint32_t half = pieces / 2;
        from += from[half].at_m <= at_m ? half : 0;
        pieces -= half;
    }
    float share = (at_m - from[0].at_m) / maths_max(from[1].at_m - from[0].at_m, PIECE_LEAST_M / 2);
    Vec3 a = from[0].position;
    Vec3 b = from[1].position;
    return (Vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * maths_clamp(share, 0, 1), a.z + (b.z - a.z) * share};
}

/* The same for a distance as driven. */
static inline Vec3 graph_point(const LaneGraph *graph, const Lane *lane, float at_m) {
    float on_m = maths_clamp(at_m, 0, lane->length_m);
    return graph_path_point(graph, lane->path, on_m * (lane->path.length_m / lane->length_m) + (at_m - on_m));
}
