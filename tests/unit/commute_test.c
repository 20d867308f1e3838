/* Door to desk, and the rest of the street's life. */
#include "tests/support/scenes.h"
#include "tests/support/street_watch.h"
#include "tests/support/test.h"

/* Everyone comes between 07:40 and 08:00, and leaves between 08:20 and 08:30. */
#define SHORT_DAY "workers.arrive=[07:40,08:00] workers.leave=[08:20,08:30] workers.late_share=0 "

static void run(Patrol *patrol, Tick ticks) {
    if (!patrol_run(patrol, ticks)) {
        fail_msg("%s", patrol->fault.message);
    }
}

static void end_day(Patrol *patrol) {
    if (!patrol_day(patrol, hours(9))) {
        fail_msg("%s", patrol->fault.message);
    }
}

static const Entity *find(const Patrol *patrol, EntityId id) {
    const Entity *found = NULL;
    for (const Entity *entity = patrol->entities; entity < patrol->entities + patrol->entity_count; entity++) {
        assert_true(entity->id != id || !found);
        found = entity->id == id ? entity : found;
    }
    return found;
}

/* Runs until there is such an entity. */
static const Entity *await(Patrol *patrol, Model model, EntityState state) {
    for (;; run(patrol, PATROL_TICKS)) {
        assert_true(world_now(patrol->world) < hours(1));
        for (const Entity *entity = patrol->entities; entity < patrol->entities + patrol->entity_count; entity++) {
            if (entity->id && entity->model == model && entity->state == state) {
                return entity;
            }
        }
    }
}

static void apply(Patrol *patrol, Command command) {
    Error error;
    assert_true(world_accepts(patrol->world, &command, &error) && world_apply(patrol->world, &command, NULL, &error));
}

TEST(everyone_comes_by_their_own_way_and_goes_home_by_it_untouched) {
    Patrol patrol;
    patrol_open(&patrol, 1, SHORT_DAY);
    end_day(&patrol);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        assert_true(patrol.commutes[0][mode] >= 5);
        assert_int_equal(patrol.commutes[1][mode], patrol.commutes[0][mode]);
    }
    assert_true(patrol.flags[MODEL_SEDAN] & FLAG_BIT(FLAG_DOOR_FL) && patrol.flags[MODEL_BUS] & FLAG_BIT(FLAG_DOOR_FR));
    assert_true(patrol.flags[MODEL_TAXI] & FLAG_BIT(FLAG_DOOR_RR) && patrol.flags[MODEL_TAXI] & FLAG_BIT(FLAG_SIGN));
    assert_true((patrol.flags[MODEL_POLICE] | patrol.flags[MODEL_AMBULANCE]) & FLAG_BIT(FLAG_LIGHT_BAR));
    assert_int_equal(patrol_figure(&patrol, "traffic", "collisions"), 0);
    patrol_close(&patrol);
}

LONG_TEST(the_same_holds_at_signals_and_on_wider_roads) {
    Patrol patrol;
    patrol_open(&patrol, 2, SHORT_DAY "streets.control=signals streets.lanes=2 streets.turn_share=0.3");
    end_day(&patrol);
    patrol_close(&patrol);
}

TEST(one_person_keeps_one_id_from_the_wheel_to_the_desk_and_back) {
    static const EntityState journey[] = {STATE_DRIVING, STATE_WALKING, STATE_IN_LIFT, STATE_AT_DESK,
                                          STATE_IN_LIFT, STATE_WALKING, STATE_DRIVING};
    Patrol patrol;
    patrol_open(&patrol, 3, SHORT_DAY);
    const Entity *person = await(&patrol, MODEL_PERSON, STATE_DRIVING);
    EntityId id = person->id;
    EntityId car = patrol.entities[person->carrier - 1].id;
    assert_int_equal(person->seat, 1);
    uint32_t reached = 0;
    for (; (person = find(&patrol, id)); run(&patrol, PATROL_TICKS)) {
        reached += reached < COUNT_OF(journey) && person->state == journey[reached];
        assert_true(person->state != STATE_AT_DESK || find(&patrol, car)->state == STATE_PARKED);
        assert_true(person->state != STATE_DRIVING || patrol.entities[person->carrier - 1].id == car);
    }
    assert_int_equal(reached, COUNT_OF(journey));
    patrol_close(&patrol);
}

/* When a vehicle first tried to come on to the road, unseen. */
static Tick setting_out(int64_t seed, EntityId vehicle) {
    Patrol patrol;
    patrol_open(&patrol, seed, SHORT_DAY);
    Tick began = -1;
    while (began < 0) {
        assert_true(world_now(patrol.world) < hours(1));
        run(&patrol, 1);
        uint32_t count;
        for (const Event *event = world_events(patrol.world, &count); count-- > 0; event++) {
            bool is_it = event->type == EVENT_VEHICLE_DEPARTED && event->id == vehicle;
            began = is_it ? event->trip.began_at - event->trip.delay_ticks : began;
        }
    }
    patrol_close(&patrol);
    return began;
}

TEST(the_parts_of_a_commute_add_up_to_its_length) {
    Patrol patrol;
    patrol_open(&patrol, 4, SHORT_DAY);
    const Entity *driver = await(&patrol, MODEL_PERSON, STATE_DRIVING);
    EntityId id = driver->id;
    Tick began = setting_out(4, patrol.entities[driver->carrier - 1].id);
    FinishedCommute commute = {0};
    while (commute.mode != MODE_CAR) {
        assert_true(world_now(patrol.world) < hours(1));
        run(&patrol, 1);
        uint32_t count;
        for (const Event *event = world_events(patrol.world, &count); count-- > 0; event++) {
            commute = event->type == EVENT_COMMUTE_ENDED && event->id == id ? event->commute : commute;
        }
    }
    Tick total = 0;
    for (Split split = 0; split < SPLIT_COUNT; split++) {
        assert_true(commute.ticks[split] > 0 || split == SPLIT_WAITING);
        total += commute.ticks[split];
    }
    assert_between(total - (world_now(patrol.world) - began), -1, 1);
    patrol_close(&patrol);
}

static uint32_t count_waiting_for(Patrol *patrol, const char *cause) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < patrol->entity_count; i++) {
        if (patrol->entities[i].id && !patrol->entities[i].interior && patrol->entities[i].speed_mps < 1) {
            Arena arena = {0};
            Fact *map = facts_new(&arena);
            world_inspect(patrol->world, i, map);
            const Fact *fact = facts_find(map, "waiting_for");
            count += fact && fact->type == FACT_TEXT && strcmp(fact->text, cause) == 0;
            arena_free(&arena);
        }
    }
    return count;
}

TEST(vehicles_wait_for_people_and_sirens_and_people_for_a_gap) {
    static const char *const causes[] = {"people on the crossing", "an emergency vehicle to pass", "a chance to cross"};
    uint32_t counts[COUNT_OF(causes)] = {0};
    Patrol patrol;
    patrol_open(&patrol, 5, "commute.dog_walkers=12 commute.emergency_every=1m commute.sweeper_every=4m");
    for (uint32_t second = 0; second < 300; second++) {
        run(&patrol, TICKS_PER_S);
        for (uint32_t i = 0; i < COUNT_OF(causes); i++) {
            counts[i] += count_waiting_for(&patrol, causes[i]);
        }
    }
    assert_true(counts[0] > 0 && counts[1] > 0 && counts[2] > 0);
    const Entity *dog = await(&patrol, MODEL_DOG, STATE_WALKING);
    assert_near(vec2_distance(vec3_ground(dog->position), vec3_ground(find(&patrol, dog->id - 1)->position)), 1.1, 0.2);
    assert_true(await(&patrol, MODEL_SWEEPER_CART, STATE_DRIVING)->speed_mps <= 3.5F);
    patrol_close(&patrol);
}

LONG_TEST(with_the_roads_before_the_office_and_the_car_park_closed_everyone_still_gets_home) {
    static const char *const edges[] = {"west_1_2", "east_2_2", "north_1_1"};
    Patrol patrol;
    patrol_open(&patrol, 6, SHORT_DAY);
    run(&patrol, minutes(15));
    for (uint32_t i = 0; i < COUNT_OF(edges); i++) {
        apply(&patrol, (Command){COMMAND_LANE_CLOSE, .edge = edges[i], .closed = true});
    }
    end_day(&patrol);
    assert_int_equal(patrol.commutes[1][MODE_CAR], patrol.commutes[0][MODE_CAR]);
    patrol_close(&patrol);
}

LONG_TEST(those_whose_vehicles_are_taken_away_walk) {
    Patrol patrol;
    patrol_open(&patrol, 7, SHORT_DAY);
    const Entity *rider = await(&patrol, MODEL_PERSON, STATE_RIDING);
    apply(&patrol, (Command){COMMAND_VEHICLE_REMOVE, .vehicle.id = patrol.entities[rider->carrier - 1].id});
    apply(&patrol, (Command){COMMAND_VEHICLE_REMOVE, .vehicle.id = await(&patrol, MODEL_SEDAN, STATE_PARKED)->id});
    end_day(&patrol);
    assert_true(patrol_figure(&patrol, "commute", "stranded") >= 1);
    patrol_close(&patrol);
}

TEST(a_vehicle_with_a_flat_tyre_crawls_until_it_is_mended) {
    Patrol patrol;
    patrol_open(&patrol, 8, "vehicles=1");
    run(&patrol, minutes(0.1));
    apply(&patrol, (Command){COMMAND_VEHICLE_PUNCTURE, .ticks = minutes(0.5), .vehicle.name = "vehicle 0"});
    run(&patrol, minutes(0.4));
    assert_between(patrol.entities[0].speed_mps, 0, 1.501);
    assert_true(patrol.entities[0].flags & FLAG_BIT(FLAG_FLAT_FR) && patrol.entities[0].flags & FLAG_BIT(FLAG_HAZARD));
    run(&patrol, minutes(0.2));
    assert_true(patrol.entities[0].speed_mps > 4 && !(patrol.entities[0].flags & FLAG_BIT(FLAG_HAZARD)));
    patrol_close(&patrol);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_comes_by_their_own_way_and_goes_home_by_it_untouched),
        cmocka_unit_test(the_same_holds_at_signals_and_on_wider_roads),
        cmocka_unit_test(one_person_keeps_one_id_from_the_wheel_to_the_desk_and_back),
        cmocka_unit_test(the_parts_of_a_commute_add_up_to_its_length),
        cmocka_unit_test(vehicles_wait_for_people_and_sirens_and_people_for_a_gap),
        cmocka_unit_test(with_the_roads_before_the_office_and_the_car_park_closed_everyone_still_gets_home),
        cmocka_unit_test(those_whose_vehicles_are_taken_away_walk),
        cmocka_unit_test(a_vehicle_with_a_flat_tyre_crawls_until_it_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
