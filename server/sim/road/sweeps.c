#include "server/sim/road/sweeps.h"

#include "server/sim/buckets.h"
#include "server/sim/road/poses.h"

#define CLEARANCE_M 0.08F /* on each side of a body */
#define STRETCH_M 12.0F   /* the most that a body moves in one stretch */
#define CELL_M 32.0F      /* no less than the bounds of two stretches can reach */
#define JOIN_M 4.0F       /* overlaps closer than this are one meeting */
#define SWING_SHARE 0.3F
#define SQUEEZED 0.95F
#define SLACK_M 0.3F /* by which a gap in a queue may fall short */

enum { TRAILS_PER_LINK = 48, KEPT_POSES = 1024 };

/* One bulk along one trail, which is measured from the start of `lane`. */
typedef struct Sweep {
    uint32_t lane, via;
    uint8_t bulk;
    bool squeezed; /* some of it is drawn shorter than it is driven, and so are the gaps there */
    float step_m, last_m;
    Slice trail; /* in `steps` */
} Sweep;

typedef struct Step {
    uint32_t lane;
    float start_m;
} Step;

/* Some poses of a sweep, one step apart. */
typedef struct Stretch {
    uint32_t sweep, count;
    float first_m;
    Box bounds;
    float radius_m; /* of the bounds */
    float rise_m;   /* of any pose, above or below the bounds */
    bool straight;
} Stretch;

typedef struct Kept {
    Poses poses;
    uint32_t stretch; /* whose they are */
} Kept;

typedef struct Search {
    const LaneGraph *graph;
    const Vec3 *bulks;
    const float *gaps_m;
    Arena *arena;
    LIST(Sweep) sweeps;
    LIST(Step) steps;
    LIST(Stretch) stretches;
    PosesTouch *touch;
    Kept *kept; /* the poses of some stretches, since neighbours meet the same ones */
    Meetings meetings;
    uint32_t first_meeting; /* of the lane in hand */
    uint32_t trails_left;   /* for the link in hand */
} Search;

/* Each pose is enlarged towards its neighbours, to cover what its corners swing through in between. */
static void find_poses(const Search *search, const Sweep *sweep, float first_m, uint32_t most, Poses *poses) {
    Trail trail = {.count = sweep->trail.count};
    for (uint32_t i = 0; i < trail.count; i++) {
        trail.lanes[i] = search->steps.items[sweep->trail.first + i].lane;
        trail.starts_m[i] = search->steps.items[sweep->trail.first + i].start_m;
    }
    Vec3 size = search->bulks[sweep->bulk];
    Box box = trail_box(search->graph, &trail, first_m, size.z, size.x + 2 * CLEARANCE_M);
    Vec2 start = vec3_ground(box.centre);
    float last_swing_m = 0;
    poses->count = 0;
    for (float at_m = first_m; poses->count < most;) {
        float next_m = maths_min(first_m + (float)(poses->count + 1) * sweep->step_m, sweep->last_m);
        Box next = trail_box(search->graph, &trail, next_m, size.z, size.x + 2 * CLEARANCE_M);
        Vec2 right = vec2_right(box.heading);
        float swing_m = maths_abs(vec2_dot(right, next.heading)) * box.half_length_m +
                        maths_abs(vec2_dot(right, vec2_sub(vec3_ground(next.centre), vec3_ground(box.centre))));
        float margin_m = SWING_SHARE * maths_max(swing_m, last_swing_m);
        box.half_width_m += margin_m;
        box.half_length_m += margin_m / 2;
        last_swing_m = swing_m;
        poses_add(poses, &box, at_m);
        if (at_m >= sweep->last_m || vec2_distance(start, vec3_ground(next.centre)) > STRETCH_M) {
            break;
        }
        box = next;
        at_m = next_m;
    }
}

static Stretch enclose(const Poses *poses) {
    Vec3 first = poses_box(poses, 0).centre;
    Vec3 last = poses_box(poses, poses->count - 1).centre;
    Vec2 heading = poses_box(poses, poses->count / 2).heading;
    Stretch stretch = {.count = poses->count, .first_m = poses->front_m[0], .straight = true};
    Box *bounds = &stretch.bounds;
    *bounds =
        (Box){.centre = {(first.x + last.x) / 2, (first.y + last.y) / 2, (first.z + last.z) / 2}, .heading = heading};
    for (uint32_t i = 0; i < poses->count; i++) {
        Box box = poses_box(poses, i);
        Vec2 offset = vec2_sub(vec3_ground(box.centre), vec3_ground(bounds->centre));
        float along = maths_abs(vec2_dot(heading, box.heading));
        float across = maths_abs(vec2_dot(vec2_right(heading), box.heading));
        float length_m = box.half_length_m * along + box.half_width_m * across;
        float width_m = box.half_length_m * across + box.half_width_m * along;
        bounds->half_length_m = maths_max(bounds->half_length_m, maths_abs(vec2_dot(offset, heading)) + length_m);
        bounds->half_width_m =
            maths_max(bounds->half_width_m, maths_abs(vec2_dot(offset, vec2_right(heading))) + width_m);
        stretch.rise_m = maths_max(stretch.rise_m, maths_abs(box.centre.y - bounds->centre.y));
        stretch.straight &= vec2_dot(heading, box.heading) > 0.995F;
    }
    stretch.radius_m = vec2_length((Vec2){bounds->half_length_m, bounds->half_width_m});
    return stretch;
}

/* `backwards` lists the trail from its end. */
static void add_sweep(Search *search, Sweep sweep, const Trail *backwards, float first_m) {
    sweep.trail = (Slice){search->steps.count, backwards->count};
    for (uint32_t i = backwards->count; i-- > 0;) {
        const Lane *lane = &search->graph->lanes.items[backwards->lanes[i]];
        sweep.squeezed |= lane->path.length_m < SQUEEZED * lane->length_m - SLACK_M;
        LIST_ADD(search->arena, search->steps, (Step){backwards->lanes[i], backwards->starts_m[i]});
    }
    uint32_t index = LIST_ADD(search->arena, search->sweeps, sweep);
    for (bool done = false; !done;) {
        Poses poses;
        find_poses(search, &sweep, first_m, STRETCH_POSES, &poses);
        Stretch stretch = enclose(&poses);
        stretch.sweep = index;
        stretch.straight &= !sweep.squeezed;
        LIST_ADD(search->arena, search->stretches, stretch);
        done = poses.front_m[poses.count - 1] >= sweep.last_m;
        first_m = maths_min(poses.front_m[poses.count - 1] + sweep.step_m, sweep.last_m);
    }
}

static void prepend(const LaneGraph *graph, Trail *backwards, uint32_t lane) {
    backwards->starts_m[backwards->count] =
        backwards->starts_m[backwards->count - 1] - graph->lanes.items[lane].length_m;
    backwards->lanes[backwards->count++] = lane;
}

/* One sweep for each way by which a body that has its front at the link's line can have come. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than a trail is long */
static void sweep_ways_in(Search *search, Sweep sweep, Trail backwards, Permits permits) {
    const LaneGraph *graph = search->graph;
    const Lane *rearmost = &graph->lanes.items[backwards.lanes[backwards.count - 1]];
    bool covered = -backwards.starts_m[backwards.count - 1] >= search->bulks[sweep.bulk].z;
    bool first = sweep.via == VIA_ANY;
    if (covered || first || backwards.count + 2 > TRAIL_LIMIT || rearmost->in.count == 0) {
        Sweep here = sweep;
        here.via = first && !covered ? VIA_DEPARTURE : sweep.via;
        add_sweep(search, here, &backwards, 0);
    }
    for (uint32_t i = 0; !covered && backwards.count + 2 <= TRAIL_LIMIT && i < rearmost->in.count; i++) {
        uint32_t link = graph->ways[rearmost->in.first + i];
        if (graph->lanes.items[link].allowed & permits && (first || search->trails_left > 0)) {
            search->trails_left -= !first;
            Trail longer = backwards;
            prepend(graph, &longer, link);
            prepend(graph, &longer, graph->lanes.items[link].link.from);
            sweep.via = first ? link : sweep.via;
            sweep_ways_in(search, sweep, longer, permits);
        }
    }
}

/* A link answers for a body from when its front passes the line until its tail is well clear, or its front passes the
 * next line. A lane answers for the rest. */
static void sweep_lane(Search *search, uint32_t index, uint8_t bulk, Permits permits) {
    const LaneGraph *graph = search->graph;
    const Lane *lane = &graph->lanes.items[index];
    float length_m = search->bulks[bulk].z;
    float clear_m = length_m + ZONE_OVERHANG_M;
    float step_m = maths_clamp(lane->length_m / lane->path.length_m, 0.05F, 2);
    Sweep sweep = {.lane = index, .via = VIA_ANY, .bulk = bulk, .step_m = step_m, .last_m = lane->length_m};
    Trail trail = {.count = 1, .lanes = {index}};
    if (lane_is_link(lane)) {
        trail = (Trail){.count = 2, .lanes = {lane->link.to, index}, .starts_m = {lane->length_m, 0}};
        prepend(graph, &trail, lane->link.from);
        sweep.step_m = maths_clamp(step_m, 0.5F, 1);
        sweep.last_m += maths_min(clear_m, graph->lanes.items[lane->link.to].length_m);
        search->trails_left = TRAILS_PER_LINK;
        sweep_ways_in(search, sweep, trail, permits);
    } else if (lane_is_source(graph, lane)) {
        add_sweep(search, sweep, &trail, 0);
    } else {
        if (lane->length_m > clear_m) {
            add_sweep(search, sweep, &trail, clear_m);
        }
        sweep.via = VIA_DEPARTURE;
        sweep.last_m = maths_min(clear_m, lane->length_m);
        add_sweep(search, sweep, &trail, maths_min(length_m, lane->length_m));
    }
}

/* Whether two sweeps lie on one path. If so, `offset_m` is where b's lane starts on a's scale. */
static bool share_a_path(const Search *search, const Sweep *a, const Sweep *b, float *offset_m) {
    const Step *as = &search->steps.items[a->trail.first];
    const Step *bs = &search->steps.items[b->trail.first];
    for (uint32_t i = 0; i < a->trail.count; i++) {
        for (uint32_t k = 0; k < b->trail.count; k++) {
            if (as[i].lane != bs[k].lane) {
                continue;
            }
            bool agree = i == 0 || k == 0;
            for (uint32_t n = 1; agree && i + n < a->trail.count && k + n < b->trail.count; n++) {
                agree = as[i + n].lane == bs[k + n].lane;
            }
            if (agree || as[i].lane == a->lane || as[i].lane == b->lane) {
                *offset_m = as[i].start_m - bs[k].start_m;
                return true;
            }
        }
    }
    return false;
}

static void widen(ZoneSide *side, const ZoneSide *more) {
    side->enter_m = maths_min(side->enter_m, more->enter_m);
    side->leave_m = maths_max(side->leave_m, more->leave_m);
    side->lead_m = maths_max(side->lead_m, more->lead_m);
}

static bool adjoins(const Search *search, const Meeting *a, const Meeting *b, uint32_t nth) {
    const ZoneSide *p = &a->sides[nth];
    const ZoneSide *q = &b->sides[nth];
    float reach_m = search->bulks[a->bulks[nth]].z + JOIN_M;
    return p->lane == q->lane && p->via == q->via && a->bulks[nth] == b->bulks[nth] &&
           p->enter_m < q->leave_m + reach_m && q->enter_m < p->leave_m + reach_m;
}

static void add_meeting(Search *search, const Meeting *meeting) {
    for (uint32_t i = search->meetings.count; i-- > search->first_meeting;) {
        Meeting *known = &search->meetings.items[i];
        if (known->trailing == meeting->trailing && adjoins(search, known, meeting, 1) &&
            adjoins(search, known, meeting, 0)) {
            widen(&known->sides[0], &meeting->sides[0]);
            widen(&known->sides[1], &meeting->sides[1]);
            known->alignment = maths_min(known->alignment, meeting->alignment);
            return;
        }
    }
    LIST_ADD(search->arena, search->meetings, *meeting);
}

static const Poses *poses_of(Search *search, uint32_t index) {
    const Stretch *stretch = &search->stretches.items[index];
    Kept *kept = &search->kept[index % KEPT_POSES];
    if (kept->poses.count == 0 || kept->stretch != index) {
        find_poses(search, &search->sweeps.items[stretch->sweep], stretch->first_m, stretch->count, &kept->poses);
        kept->stretch = index;
    }
    return &kept->poses;
}

/* With a finite `offset_m` the second is ahead on the first's path. */
static void compare(Search *search, const Sweep *const sweeps[2], Pairing pairing, float offset_m) {
    pairing.apart_m = offset_m - search->bulks[sweeps[1]->bulk].z - search->gaps_m[sweeps[0]->bulk] + SLACK_M;
    pairing.step_m = sweeps[0]->step_m;
    Touches touches = search->touch(&pairing);
    if (touches.ahead.least_m == INFINITY) {
        return;
    }
    Meeting meeting = {.trailing = offset_m < INFINITY, .alignment = touches.alignment};
    for (uint32_t n = 0; n < 2; n++) {
        float to_tail_m = sweeps[n]->step_m - search->bulks[sweeps[n]->bulk].z;
        meeting.bulks[n] = sweeps[n]->bulk;
        meeting.sides[n] = (ZoneSide){.lane = sweeps[n]->lane,
                                      .via = sweeps[n]->via,
                                      .enter_m = touches.fronts[n].least_m - sweeps[n]->step_m,
                                      .leave_m = touches.fronts[n].most_m + to_tail_m,
                                      .lead_m = (n ? touches.ahead.most_m : -touches.ahead.least_m) + to_tail_m};
    }
    meeting.sides[0].lead_m = meeting.trailing ? offset_m : meeting.sides[0].lead_m;
    add_meeting(search, &meeting);
}

/* Most are told apart by the circles round them. */
static bool may_meet(const Stretch *a, const Stretch *b) {
    Vec2 between = vec2_sub(vec3_ground(a->bounds.centre), vec3_ground(b->bounds.centre));
    float reach_m = a->radius_m + b->radius_m;
    return vec2_dot(between, between) <= reach_m * reach_m && boxes_overlap(&a->bounds, &b->bounds) &&
           maths_abs(a->bounds.centre.y - b->bounds.centre.y) <= a->rise_m + b->rise_m + HEADROOM_M;
}

static void compare_stretches(Search *search, const Stretch *a, const Poses *a_poses, uint32_t other) {
    const Stretch *b = &search->stretches.items[other];
    if (!may_meet(a, b)) {
        return;
    }
    const Sweep *a_sweep = &search->sweeps.items[a->sweep];
    const Sweep *b_sweep = &search->sweeps.items[b->sweep];
    float offset_m = INFINITY;
    bool shared = share_a_path(search, a_sweep, b_sweep, &offset_m);
    if (shared && a->straight && b->straight && vec2_dot(a->bounds.heading, b->bounds.heading) > 0.99F) {
        return;
    }
    const Poses *b_poses = poses_of(search, other);
    compare(search, (const Sweep *[]){a_sweep, b_sweep}, (Pairing){a_poses, b_poses, .second_bounds = &b->bounds},
            offset_m);
    if (shared && a != b) {
        compare(search, (const Sweep *[]){b_sweep, a_sweep}, (Pairing){b_poses, a_poses, .second_bounds = &a->bounds},
                -offset_m);
    }
}

/* Each stretch meets itself and those that were put in the buckets before it. */
static void compare_all(Search *search) {
    Buckets buckets = buckets_create(search->arena, search->stretches.count, CELL_M);
    buckets_clear(&buckets, search->stretches.count);
    for (uint32_t i = 0, lane = NONE; i < search->stretches.count; i++) {
        const Stretch *stretch = &search->stretches.items[i];
        const Sweep *sweep = &search->sweeps.items[stretch->sweep];
        search->first_meeting = sweep->lane == lane ? search->first_meeting : search->meetings.count;
        lane = sweep->lane;
        const Poses poses = *poses_of(search, i);
        buckets_add(&buckets, i, vec3_ground(stretch->bounds.centre));
        Vicinity vicinity = buckets_near(&buckets, vec3_ground(stretch->bounds.centre), CELL_M);
        for (uint32_t other; (other = vicinity_next(&vicinity)) != NONE;) {
            compare_stretches(search, stretch, &poses, other);
        }
    }
}

Meetings sweeps_find(const LaneGraph *graph, const Zones *zones, const Permits *permits, Arena *arena) {
    Search search = {.graph = graph, .bulks = zones->bulks, .gaps_m = zones->gaps_m, .arena = arena};
    for (uint32_t lane = 0; lane < graph->lanes.count; lane++) {
        for (uint8_t bulk = 0; bulk < zones->bulk_count; bulk++) {
            if (graph->lanes.items[lane].allowed & permits[bulk] && !graph->lanes.items[lane].link.wraps) {
                sweep_lane(&search, lane, bulk, permits[bulk]);
            }
        }
    }
    search.touch = SIMD_PICK(simd_chosen(), poses_touch);
    search.kept = ARENA_NEW(arena, Kept, KEPT_POSES);
    compare_all(&search);
    return search.meetings;
}
