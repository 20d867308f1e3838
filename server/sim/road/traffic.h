/* What each file of this folder does with the traffic, for the others to call. traffic_state.h has the state. */
#pragma once

#include "server/sim/road/traffic_state.h"

/* holds.c: the lanes' queues. */
typedef struct Neighbours {
    uint32_t ahead, behind; /* holds, or NONE */
} Neighbours;

void holds_init(Traffic *traffic, uint32_t count);
Neighbours holds_around(const Traffic *traffic, uint32_t lane, float front_m, uint32_t but_vehicle);
uint32_t holds_add(Traffic *traffic, Hold hold); /* its lane, vehicle, origin, via and step */
void holds_drop(Traffic *traffic, uint32_t index);
void holds_drop_from(Traffic *traffic, uint32_t hold); /* and all that the vehicle has after it */
void holds_drop_passed(Traffic *traffic, uint32_t vehicle);
void holds_aim_at_gate(const Traffic *traffic, Hold *hold, uint32_t gate);
LaneTotals holds_lane_totals(const Traffic *traffic, uint32_t lane); /* with the loss of those still on it */
Trail holds_trail(const Traffic *traffic, uint32_t vehicle,
                  float back_m); /* measured from its front; about that far back */

/* The one that its front is on. */
static inline Hold *holds_front(const Traffic *traffic, const Driver *driver) {
    Hold *hold = &traffic->holds[driver->first];
    while (hold->next != NONE && hold_front_m(traffic, &traffic->holds[hold->next]) >= 0) {
        hold = &traffic->holds[hold->next];
    }
    return hold;
}

/* The next that is still there, or NULL. */
static inline const Hold *holds_ahead(const Traffic *traffic, const Hold *hold) {
    for (uint32_t index = hold->ahead; index != NONE; index = traffic->holds[index].ahead) {
        const Hold *ahead = &traffic->holds[index];
        if (ahead->vehicle != hold->vehicle &&
            hold_tail_m(traffic, ahead) < traffic->lanes[hold->lane].length_m + ZONE_OVERHANG_M) {
            return ahead;
        }
    }
    return NULL;
}

/* Whether it has left the lane of its first. */
static inline bool holds_first_is_passed(const Traffic *traffic, const Driver *driver) {
    const Hold *hold = &traffic->holds[driver->first];
    return driver->first != driver->last &&
           hold_front_m(traffic, hold) - traffic->lanes[hold->lane].length_m > driver->clear_m;
}

/* plan.c: routes, and the lanes that suit them. */
void plan_begin(Traffic *traffic, uint32_t vehicle);
void plan_extend(Traffic *traffic, uint32_t vehicle);
bool plan_is_open(const Traffic *traffic, uint32_t vehicle);
bool plan_reroute(Traffic *traffic, uint32_t vehicle, uint32_t from_lane, uint32_t shunned);
bool plan_ends_at(const Traffic *traffic, uint32_t vehicle, uint32_t step);

static inline PlanStep *plan_step(const Traffic *traffic, uint32_t vehicle, uint32_t step) {
    size_t planner =
        traffic->all_wander ? traffic->drivers[vehicle].departure - traffic->def->demand.departures.count : vehicle;
    return &traffic->plans[planner * PLAN_STEPS + step % PLAN_STEPS];
}

static inline const Stop *plan_stop_at(const Traffic *traffic, uint32_t vehicle, uint32_t step) {
    uint32_t next = traffic->drivers[vehicle].stop;
    if (next == NONE) {
        return NULL;
    }
    const Stop *stop = &traffic->def->demand.stops.items[next];
    const PlanStep *here = plan_step(traffic, vehicle, step);
    return stop->waypoint <= here->waypoint && traffic->lanes[stop->lane].edge == here->edge ? stop : NULL;
}

/* prospects.c */
void prospects_init(Traffic *traffic, Arena *arena);
void prospects_of_lanes(const Traffic *traffic, uint32_t vehicle, uint32_t step, uint32_t edge, float *reach_m);
uint32_t prospects_choose_link(const Traffic *traffic, uint32_t vehicle, uint32_t lane, uint32_t step);

/* follow.c */
typedef struct Outlook {
    uint32_t leader; /* or NONE */
    float gap_m;     /* to it, less what must be kept */
    float leader_room_m, room_m;
    Limit limit; /* of `room_m` */
    uint32_t blocker;
    float wanted_mps;
    float rest_m, own_rest_m;
    uint32_t rests_behind; /* the vehicle that `rest_m` is due to, or NONE */
    float sight_m;         /* to the nearest thing that it must think about once that is within its horizon */
} Outlook;

/* A speed to ease off to, for the sake of a lane change. */
typedef struct Easing {
    float speed_mps;
    uint32_t behind; /* the vehicle that it is dropping in behind */
} Easing;

#define NO_EASING ((Easing){INFINITY, NONE})

float follow_room_m(const Traffic *traffic, uint32_t vehicle, uint32_t leader, float gap_m);
bool follow_is_safe(const Traffic *traffic, uint32_t vehicle, uint32_t leader, float gap_m, float reaction_s);
float follow_stop_m(const Traffic *traffic, const Hold *hold, const Stop *stop);
void follow_look(const Traffic *traffic, uint32_t vehicle, Outlook *restrict outlook);
Odometer follow_steer(Traffic *traffic, uint32_t vehicle, const Outlook *outlook, Easing easing); /* its new `rest` */

/* The safe-speed rule of Gipps and Krauss: the fastest speed from which a driver who reacts in `reaction_s` and then
 * brakes at `decel_mps2` stops within `room_m`. */
static inline float follow_safe_speed(float room_m, float decel_mps2, float reaction_s) {
    float lag_mps = decel_mps2 * reaction_s;
    return sqrtf(lag_mps * lag_mps + 2 * decel_mps2 * maths_max(room_m, 0)) - lag_mps;
}

/* How far before a lower limit it must begin to think of slowing down for it. */
static inline float follow_slowing_m(const Traffic *traffic, uint32_t vehicle, float speed_mps, float limit_mps) {
    float braking_m =
        (speed_mps * speed_mps - limit_mps * limit_mps) / (2 * EARLY_SHARE * traffic->decel_mps2[vehicle]);
    return limit_mps < speed_mps ? braking_m + speed_mps * THINK_S : 0;
}

/* Nothing farther off than this could make it brake before it next thinks. */
static inline float follow_horizon_m(const Traffic *traffic, uint32_t vehicle) {
    float speed_mps = traffic->speed_mps[vehicle] + 1;
    return speed_mps * (traffic->headway_s[vehicle] + THINK_S + speed_mps / (2 * traffic->decel_mps2[vehicle])) +
           traffic->drivers[vehicle].gap_m;
}

/* calm.c */
typedef enum Pace { PACE_STANDING, PACE_BRAKING, PACE_ROLLING } Pace;

void calm_settle(Traffic *traffic, uint32_t vehicle, const Outlook *outlook);
void calm_heed_signal(Traffic *traffic, uint32_t signal); /* whose phase has changed */

/* glance_wide.c: lists those of a squad who must think, and counts them. It gives the rests of the others. */
typedef uint32_t Glance(Traffic *traffic, uint32_t squad, Odometer *rests, uint32_t *thinkers);
Glance SIMD_KERNELS(glance);

/* move_wide.c: also calls those who reach their milestones. */
typedef void MoveAll(Traffic *traffic);
MoveAll SIMD_KERNELS(move_all);

/* think.c */
void think_in_turn(Traffic *traffic);

/* gates.c: asking, passing and giving back. */
bool gates_adopt(Traffic *traffic, uint32_t vehicle);
void gates_advance(Traffic *traffic, uint32_t vehicle);
bool gates_are_settled(const Traffic *traffic, uint32_t vehicle); /* so there is nothing to reconsider */
bool gates_wait(Traffic *traffic, uint32_t vehicle); /* as gates_advance, but false if it would have to be judged */
void gates_reconsider(Traffic *traffic, uint32_t vehicle);
void gates_choose_link(Traffic *traffic, uint32_t vehicle);
void gates_give_back(Traffic *traffic, uint32_t vehicle, uint32_t index);

/* How far it has yet to go to judge the junction at its gate; FAR_M if it must halt first. */
float gates_blind_m(const Traffic *traffic, uint32_t vehicle);

/* junction.c: whether a gate may be passed. */
typedef struct Verdict {
    Limit refusal; /* LIMIT_NONE: it may */
    uint32_t foe;
    Awaited awaited[AWAITED];
    struct {
        uint32_t vehicle;
        float way_m;
    } halted[SLIP_LIMIT]; /* must stand still until it has gone that far */
    uint32_t halted_count;
} Verdict;

static inline void verdict_refuse(Verdict *verdict, Limit refusal, uint32_t foe) {
    verdict->refusal = refusal;
    verdict->foe = foe;
}

/* A vehicle that wants to pass a gate. */
typedef struct Bid {
    uint32_t vehicle, via;
    float front_m; /* on the gate's lane */
    bool yields;
} Bid;

void junction_judge_zones(const Traffic *traffic, const Bid *bid, Slice zones, Verdict *verdict);
void junction_judge_entry(const Traffic *traffic, const Bid *bid, uint32_t link, Verdict *verdict);

/* beyond.c: what lies past a gate. */
void beyond_judge_room(const Traffic *traffic, const Bid *bid, uint32_t link, uint32_t step, Verdict *verdict);
void beyond_judge_run(const Traffic *traffic, const Hold *hold, uint32_t gates, Verdict *verdict);

/* slip.c: undoing a knot. */
bool slip_is_possible(const Traffic *traffic, const Bid *bid, const Zone *zone, uint32_t foe, Verdict *verdict);
void slip_halt_others(Traffic *traffic, const Hold *hold, const Verdict *verdict);

void slip_untie(Traffic *traffic, uint32_t vehicle); /* for two that both have leave */

/* Whether there might be a knot to untie: it stands, with some gate behind it, held up by another who is not just the
 * next in its queue. */
static inline bool slip_may_be_tied(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold = &traffic->holds[driver->first];
    return traffic->speed_mps[vehicle] == 0 && driver->blocker != NONE && driver->blocker != driver->foe &&
           hold->gate > 0 && (hold->ahead == NONE || traffic->holds[hold->ahead].vehicle != driver->blocker);
}

/* Whether the one is to stand where it is until the other has gone by. */
static inline bool slip_has_halted(const Traffic *traffic, uint32_t halted, uint32_t vehicle) {
    const Awaited *awaited = awaited_room(traffic->drivers[halted].awaited, vehicle);
    return awaited && awaited->vehicle == vehicle && odometer_m(awaited->enters, traffic->odometer[halted]) <= 0;
}

/* crossings.c */
void crossings_survey(RoadsDef *def);
void crossings_sound_siren(Traffic *traffic, uint32_t vehicle);
bool crossings_clears_the_way(const Traffic *traffic, const Link *link); /* for a siren, so it heeds no lamp or rule */
void crossings_judge(const Traffic *traffic, uint32_t vehicle, uint32_t index, Verdict *verdict);

/* extras.c: gives a drafted extra a slot, and returns it; or NONE. */
uint32_t extras_launch(Traffic *traffic, const Extra *extra, Error *error);

/* priority.c */
float priority_time_to_cover_s(const Traffic *traffic, uint32_t vehicle, float distance_m, float top_mps);
uint32_t priority_find_foe(const Traffic *traffic, const Bid *bid, const Zone *zone);
uint32_t priority_find_pleader(const Traffic *traffic, const Bid *bid, const Zone *zone);
bool priority_waits_on(const Traffic *traffic, uint32_t waiter, uint32_t vehicle);

/* change.c */
Easing change_consider(Traffic *traffic, uint32_t vehicle);
bool change_is_content(Traffic *traffic, uint32_t vehicle, Easing *easing); /* the same; false if it would act */
float change_progress(const Traffic *traffic, uint32_t vehicle);
float change_left_m(const Traffic *traffic, uint32_t vehicle); /* at its present speed */

/* departures.c: who is due, and the slots that they take. */
void departures_init(Traffic *traffic, Arena *arena);
void departures_call(Traffic *traffic);
void departures_try(Traffic *traffic, uint32_t vehicle);
uint32_t departures_admit(Traffic *traffic, uint32_t index); /* its slot, or NONE if all are taken */
bool departures_cancel(Traffic *traffic, uint32_t vehicle);  /* one that waits; false if it must be asked later */
void departures_free_slot(Traffic *traffic, uint32_t vehicle);
uint32_t departures_waiting(const Traffic *traffic);

/* entry.c: finding a place on the road. */
bool entry_try(Traffic *traffic, uint32_t vehicle, uint32_t lane, float front_m, Choice speed);
bool entry_depart(Traffic *traffic, uint32_t vehicle);

/* trips.c: from the first metre to the last. */
void trips_begin(Traffic *traffic, uint32_t vehicle);
void trips_account(Traffic *traffic, uint32_t vehicle);
void trips_set_milestone(Traffic *traffic, uint32_t vehicle);
void trips_pass_milestones(Traffic *traffic);
void trips_leave_road(Traffic *traffic, uint32_t vehicle);
void trips_remove(Traffic *traffic, uint32_t vehicle); /* one that is on the road or parked */
void trips_emit(Traffic *traffic, uint32_t vehicle, EventType type);

/* stops.c */
void stops_attend(Traffic *traffic, uint32_t vehicle);
void stops_park(Traffic *traffic, const Hold *hold);
void stops_unpark(Traffic *traffic, uint32_t vehicle);

/* If so, there is nothing to attend to. */
static inline bool stops_are_far(const Traffic *traffic, uint32_t vehicle) {
    const Driver *driver = &traffic->drivers[vehicle];
    return driver->stop == NONE ||
           (!driver->resume_at && plan_step(traffic, vehicle, traffic->holds[driver->last].step)->waypoint <
                                      traffic->def->demand.stops.items[driver->stop].waypoint);
}

/* gridlock.c */
bool gridlock_is_near(const Traffic *traffic, uint32_t vehicle); /* if not, there is nothing to avoid */
void gridlock_avoid(Traffic *traffic, uint32_t vehicle);
void gridlock_review_plans(Traffic *traffic); /* after a lane has been closed or opened */
void gridlock_note(const Traffic *traffic, Incident *incident, uint32_t vehicle);

/* Whom it waits for, or NONE. */
static inline uint32_t driver_awaits(const Driver *driver) {
    return driver->blocker != NONE ? driver->blocker : driver->foe;
}

/* overlaps.c */
struct Overlaps *overlaps_create(Arena *arena, uint32_t most_bodies);
void overlaps_count(Traffic *traffic);

/* describe.c */
uint32_t traffic_entity_count(const Traffic *traffic);
void traffic_place(const Traffic *traffic, uint32_t vehicle, uint32_t unit, Box *box); /* of one that is on the road */
uint32_t traffic_vehicle_at(const Traffic *traffic, uint32_t index); /* of an entity; NONE for a signal */
void traffic_describe(const void *self, Entity *entities, uint32_t first_index);

/* story.c */
const char *traffic_name(const Traffic *traffic, uint32_t departure, Arena *arena);
const char *limit_in_words(Limit limit); /* what is waited for */
uint32_t traffic_find_name(const void *self, const char *name);
void traffic_inspect(const void *self, uint32_t index, Fact *map);

/* figures.c */
void traffic_tell_chain(const Traffic *traffic, const Incident *incident, Fact *map);
void traffic_tell_incident(const Traffic *traffic, const Incident *incident, Fact *map);
void traffic_status(const void *self, Fact *map);
void traffic_summary(const void *self, Fact *map);
