/* The traffic as others see it. The entities are the vehicles, then the further units of those that bend, and then a
 * signal head for each lane that has one. */
#include "server/sim/road/traffic.h"

#define INDICATE_M 30.0F
#define STEEPEST_CHANGE 0.25F /* sideways, for each metre forwards */
#define KERB_GAP_M 0.4F

enum { FETCH_STEP = 6 };
enum { LIGHTS_OFF = (6 * 60 + 30) * 60 * TICKS_PER_S, LIGHTS_ON = (17 * 60 + 45) * 60 * TICKS_PER_S };

static uint32_t first_head(const Traffic *traffic) {
    return traffic->capacity + traffic->trailer_count * (traffic->most_units - 1);
}

uint32_t traffic_entity_count(const Traffic *traffic) {
    return first_head(traffic) + traffic->head_count;
}

Vacancy traffic_vacancy(const Traffic *traffic) {
    return (Vacancy){traffic->totals->slots, traffic->capacity};
}

uint32_t traffic_vehicle_at(const Traffic *traffic, uint32_t index) {
    if (index < traffic->capacity || index >= first_head(traffic)) {
        return index < traffic->capacity ? index : NONE;
    }
    return traffic->trailer_owner[(index - traffic->capacity) / (traffic->most_units - 1)];
}

/* It eases from the one place to the other, and points the way it goes as far as its ends stay over the two lanes. */
static Box box_between(const Box *from, const Box *to, float progress, float speed_mps) {
    float share = progress * progress * (3 - 2 * progress);
    Vec2 across = vec2_sub(vec3_ground(to->centre), vec3_ground(from->centre));
    float across_m = vec2_length(across);
    float slope = 6 * progress * (1 - progress) * across_m / (CHANGE_S * maths_max(speed_mps, 1));
    slope = maths_min(slope, maths_min(maths_min(share, 1 - share) * across_m / to->half_length_m, STEEPEST_CHANGE));
    Vec2 heading = vec2_step(vec2_scale(from->heading, 1 - share), to->heading, share);
    Box box = *to;
    box.centre = vec3_at(vec2_step(vec3_ground(from->centre), across, share), to->centre.y);
    box.heading = vec2_unit(vec2_step(heading, vec2_unit(across), slope));
    return box;
}

static float unit_length_m(const Driver *driver) {
    return driver->length_m / (float)driver->units;
}

static Box box_on_lane(const Traffic *traffic, const Driver *driver, uint32_t lane, float front_m, uint32_t unit) {
    float length_m = unit_length_m(driver);
    return trail_box(traffic->graph, &(Trail){.count = 1, .lanes = {lane}}, front_m - (float)unit * length_m, length_m,
                     traffic_type(traffic, driver)->size.x);
}

/* The trail reaches back to the unit's tail. */
static Box box_on_trail(const Traffic *traffic, uint32_t vehicle, uint32_t unit, const Trail *trail) {
    const Driver *driver = &traffic->drivers[vehicle];
    float length_m = unit_length_m(driver);
    Box box =
        trail_box(traffic->graph, trail, -(float)unit * length_m, length_m, traffic_type(traffic, driver)->size.x);
    if (driver->shadow == NONE) {
        return box;
    }
    const Hold *shadow = &traffic->holds[driver->shadow];
    Box from = box_on_lane(traffic, driver, shadow->lane, hold_front_m(traffic, shadow), unit);
    return box_between(&from, &box, change_progress(traffic, vehicle), traffic->speed_mps[vehicle]);
}

/* The straight that its whole body is on, and the hold by which; or NULL. It is on the road. */
static inline const Straight *straight_under(const Traffic *traffic, const Driver *driver, const Hold **hold) {
    bool is_plain = driver->shadow == NONE && driver->units == 1;
    for (uint32_t index = is_plain ? driver->first : NONE; index != NONE; index = (*hold)->next) {
        *hold = &traffic->holds[index];
        float front_m = hold_front_m(traffic, *hold);
        const Straight *straight =
            sketch_find_straight(&traffic->sketch, (*hold)->lane, front_m - driver->length_m, front_m);
        if (straight) {
            return straight;
        }
    }
    return NULL;
}

void traffic_place(const Traffic *traffic, uint32_t vehicle, uint32_t unit, Box *box) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold;
    const Straight *straight = straight_under(traffic, driver, &hold);
    if (straight) {
        *box = (Box){.centre = straight_point(straight, hold_front_m(traffic, hold) - driver->length_m / 2),
                     .heading = straight->heading,
                     .half_length_m = driver->length_m / 2,
                     .half_width_m = traffic_type(traffic, driver)->size.x / 2};
    } else {
        Trail trail = holds_trail(traffic, vehicle, (float)(unit + 1) * unit_length_m(driver));
        *box = box_on_trail(traffic, vehicle, unit, &trail);
    }
}

/* Beyond the kerb, level with where it stopped. */
static Box parked_box(const Traffic *traffic, uint32_t vehicle, uint32_t unit) {
    TripEnd place = traffic->trips[vehicle].to;
    uint32_t lane = traffic->graph->edges.items[traffic->lanes[place.lane].edge].lanes.first;
    Box box = box_on_lane(traffic, &traffic->drivers[vehicle], lane, place.at_m, unit);
    float out_m = traffic->lanes[lane].width_m / 2 + KERB_GAP_M + box.half_width_m;
    Vec2 centre =
        vec2_step(vec3_ground(box.centre), vec2_right(box.heading), traffic->graph->left_hand ? -out_m : out_m);
    box.centre = vec3_at(centre, box.centre.y);
    return box;
}

/* The front wheels point along the path. */
static float steering_of(const Traffic *traffic, const Driver *driver, const Trail *trail, const Box *box) {
    Vec2 wheels = vec2_sub(vec3_ground(trail_point(traffic->graph, trail, 0)),
                           vec3_ground(trail_point(traffic->graph, trail, -2 * AXLE_SHARE * unit_length_m(driver))));
    float left = -vec2_dot(wheels, vec2_right(box->heading));
    return maths_abs(left) < 0.001F ? 0 : maths_atan2(left, vec2_dot(wheels, box->heading));
}

static uint32_t side_flags(const Traffic *traffic, bool outwards) {
    return outwards != traffic->graph->left_hand ? FLAG_BIT(FLAG_LEFT) : FLAG_BIT(FLAG_RIGHT);
}

/* `hold` is the one that its front is on, and `end_m` is as a straight's. */
static inline uint32_t indicator_flags(const Traffic *traffic, const Driver *driver, const Hold *hold, float end_m) {
    if (driver->shadow != NONE) {
        return side_flags(traffic, traffic->holds[driver->shadow].lane < traffic->holds[driver->first].lane);
    }
    if (driver->resume_at || driver->wish != 0) {
        return side_flags(traffic, driver->wish > 0);
    }
    uint32_t next = traffic->holds[hold->next == NONE ? driver->first : hold->next].lane;
    next = hold->next == NONE ? driver->next_link : next;
    bool is_near = (next != NONE) & (end_m - hold_front_m(traffic, hold) < INDICATE_M);
    const uint32_t flags[] = {[TURN_LEFT] = FLAG_BIT(FLAG_LEFT),
                              [TURN_RIGHT] = FLAG_BIT(FLAG_RIGHT),
                              [TURN_BACK] = side_flags(traffic, true)};
    return flags[traffic->sketch.turns[is_near ? next : hold->lane]];
}

static uint32_t indicator_flags_anywhere(const Traffic *traffic, const Driver *driver) {
    const Hold *hold = holds_front(traffic, driver);
    const Lane *lane = &traffic->lanes[hold->lane];
    return indicator_flags(traffic, driver, hold, lane_is_link(lane) ? INFINITY : lane->length_m);
}

static inline EntityState state_of(const Traffic *traffic, uint32_t vehicle) {
    /* By what limits it: on the move, and standing. */
    static const uint8_t states[][2] = {
        [LIMIT_NONE] = {STATE_DRIVING, STATE_DRIVING},       [LIMIT_LEADER] = {STATE_FOLLOWING, STATE_QUEUING},
        [LIMIT_CROSSING] = {STATE_YIELDING, STATE_YIELDING}, [LIMIT_PRIORITY] = {STATE_YIELDING, STATE_YIELDING},
        [LIMIT_COURTESY] = {STATE_YIELDING, STATE_YIELDING}, [LIMIT_NO_ROOM] = {STATE_QUEUING, STATE_QUEUING},
        [LIMIT_SIGNAL] = {STATE_AT_SIGNAL, STATE_AT_SIGNAL}, [LIMIT_LOOKING] = {STATE_YIELDING, STATE_YIELDING},
        [LIMIT_LANE] = {STATE_YIELDING, STATE_YIELDING},     [LIMIT_MERGER] = {STATE_YIELDING, STATE_YIELDING},
        [LIMIT_NO_WAY] = {STATE_QUEUING, STATE_QUEUING},     [LIMIT_STOP] = {STATE_DRIVING, STATE_DRIVING},
        [LIMIT_PEOPLE] = {STATE_YIELDING, STATE_YIELDING},   [LIMIT_SIREN] = {STATE_YIELDING, STATE_YIELDING}};
    const Driver *driver = &traffic->drivers[vehicle];
    if (driver->presence == PRESENCE_PARKED || driver->resume_at) {
        return driver->presence == PRESENCE_PARKED ? STATE_PARKED : STATE_STOPPED;
    }
    CHECK(driver->limit < COUNT_OF(states));
    return states[driver->limit][traffic->speed_mps[vehicle] < STANDING_MPS];
}

/* All but its place. The flags are those of its lights and indicators. */
static inline void dress(const Traffic *traffic, uint32_t vehicle, float length_m, uint32_t flags, Entity *entity) {
    const Driver *driver = &traffic->drivers[vehicle];
    const VehicleType *type = traffic_type(traffic, driver);
    Vec3 usual = model_infos[type->model].size;
    bool is_usual = (type->size.x == usual.x) & (type->size.y == usual.y) & (length_m == usual.z);
    const Vec3 sizes[2] = {{type->size.x, type->size.y, length_m}};
    flags |= driver->is_urgent ? FLAG_BIT(FLAG_LIGHT_BAR) : 0;
    flags |= driver_limps(traffic, driver) ? FLAG_BIT(FLAG_HAZARD) | FLAG_BIT(FLAG_FLAT_FR) : 0;
    entity->id = driver->id;
    entity->speed_mps = traffic->speed_mps[vehicle];
    entity->size = sizes[is_usual];
    entity->flags = flags;
    entity->tint = driver->tint;
    entity->model = (uint16_t)type->model;
    entity->state = (uint8_t)state_of(traffic, vehicle);
}

static uint32_t brake_flags(const Driver *driver) {
    return (uint32_t)driver->braking << FLAG_BRAKE;
}

static inline bool describe_on_straight(const Traffic *traffic, uint32_t vehicle, uint32_t lights, Entity *entity) {
    const Driver *driver = &traffic->drivers[vehicle];
    const Hold *hold;
    const Straight *straight = driver->presence == PRESENCE_ON_ROAD ? straight_under(traffic, driver, &hold) : NULL;
    if (!straight) {
        return false;
    }
    entity->position = straight_point(straight, hold_front_m(traffic, hold) - driver->length_m / 2);
    entity->yaw = straight->yaw;
    uint32_t indicators = straight->end_m < INFINITY ? indicator_flags(traffic, driver, hold, straight->end_m)
                                                     : indicator_flags_anywhere(traffic, driver);
    dress(traffic, vehicle, driver->length_m, lights | brake_flags(driver) | indicators, entity);
    return true;
}

static void describe_anywhere(const Traffic *traffic, uint32_t vehicle, uint32_t lights, Entity *entities) {
    const Driver *driver = &traffic->drivers[vehicle];
    bool is_parked = driver->presence == PRESENCE_PARKED;
    uint32_t flags = is_parked ? 0 : lights | brake_flags(driver) | indicator_flags_anywhere(traffic, driver);
    for (uint32_t unit = 0; unit < driver->units; unit++, flags &= ~lights) {
        Entity *entity =
            &entities[unit == 0 ? vehicle
                                : traffic->capacity + driver->trailers * (traffic->most_units - 1) + unit - 1];
        Box box;
        if (is_parked) {
            box = parked_box(traffic, vehicle, unit);
        } else {
            Trail trail = holds_trail(traffic, vehicle, (float)(unit + 1) * unit_length_m(driver));
            box = box_on_trail(traffic, vehicle, unit, &trail);
            entity->steer = unit == 0 ? steering_of(traffic, driver, &trail, &box) : 0;
        }
        entity->position = box.centre;
        entity->yaw = vec2_yaw(box.heading);
        dress(traffic, vehicle, 2 * box.half_length_m, flags, entity);
        entity->id += unit;
    }
}

/* Each link of the chain from a driver to its straight is a cache miss, so each is fetched some vehicles before the
 * next. It is inlined by force, since gcc drops a call to a function that only prefetches. */
__attribute__((always_inline)) static inline void fetch_ahead(const Traffic *traffic, const Driver *driver) {
    __builtin_prefetch(&driver[4 * FETCH_STEP]);
    if (driver[2 * FETCH_STEP].presence == PRESENCE_ON_ROAD) {
        __builtin_prefetch(&traffic->holds[driver[2 * FETCH_STEP].first]);
        __builtin_prefetch(&traffic->holds[driver[2 * FETCH_STEP].first].next);
    }
    if (driver[FETCH_STEP].presence == PRESENCE_ON_ROAD) {
        const Hold *hold = &traffic->holds[driver[FETCH_STEP].first];
        __builtin_prefetch(&traffic->sketch.straights.items[hold->lane]);
        __builtin_prefetch(&traffic->sketch.straights.items[hold->lane].end_m);
        __builtin_prefetch(&traffic->holds[hold->next == NONE ? 0 : hold->next]);
    }
}

/* Where the ways on from a lane have different lamps, all of those are lit. */
static void describe_head(const Traffic *traffic, uint32_t number, Entity *entity) {
    enum { RED = FLAG_BIT(FLAG_RED), AMBER = FLAG_BIT(FLAG_AMBER), GREEN = FLAG_BIT(FLAG_GREEN) };
    static const uint32_t lit[UINT8_MAX + 1] = {['r'] = RED,   ['u'] = RED | AMBER, ['s'] = RED | GREEN, ['y'] = AMBER,
                                                ['o'] = AMBER, ['G'] = GREEN,       ['g'] = GREEN};
    const SignalHead *head = &traffic->sketch.heads[number];
    uint32_t flags = 0;
    for (uint32_t way = head->out.first; way < head->out.first + head->out.count; way++) {
        flags |= lit[(uint8_t)traffic->lamps[traffic->graph->ways[way]]];
    }
    entity->id = traffic->first_head_id + number;
    entity->position = head->position;
    entity->yaw = head->yaw;
    entity->flags = flags;
    entity->model = MODEL_SIGNAL;
}

void traffic_describe(const void *self, Entity *entities, uint32_t first_index) {
    (void)first_index; /* no vehicle carries anything */
    const Traffic *traffic = self;
    Tick time = context_time_of_day(traffic->context);
    uint32_t lights = time < LIGHTS_OFF || time >= LIGHTS_ON ? FLAG_BIT(FLAG_HEADLIGHTS) : 0;
    for (uint32_t vehicle = 0; vehicle < traffic->totals->slots; vehicle++) {
        if (vehicle + 4 * FETCH_STEP < traffic->totals->slots) {
            fetch_ahead(traffic, &traffic->drivers[vehicle]);
        }
        if (traffic->drivers[vehicle].presence >= PRESENCE_ON_ROAD &&
            !describe_on_straight(traffic, vehicle, lights, &entities[vehicle])) {
            describe_anywhere(traffic, vehicle, lights, entities);
        }
    }
    for (uint32_t head = 0; head < traffic->head_count; head++) {
        describe_head(traffic, head, &entities[first_head(traffic) + head]);
    }
}
