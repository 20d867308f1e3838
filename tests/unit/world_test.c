#include "common/memory.h"
#include "common/version.h"
#include "server/sim/world_def.h"
#include "tests/support/allocations.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

static void run_for(World *world, Tick ticks) {
    for (Tick tick = 0; tick < ticks; tick++) {
        world_tick(world);
    }
}

static uint64_t hash_after(const char *name, int64_t seed, const char *settings, Tick ticks) {
    Scene *scene = load_scene(name, seed, settings);
    World *world = world_create(scene->world);
    run_for(world, ticks);
    uint64_t hash = world_hash(world);
    world_destroy(world);
    scene_destroy(scene);
    return hash;
}

/* A change that alters results on purpose raises ENGINE_VERSION, once it has been released, and replaces this hash. */
LONG_TEST(a_whole_day_of_the_city_has_the_golden_hash) {
    assert_int_equal(ENGINE_VERSION, 2);
    assert_int_equal(hash_after("city", 1, "", hours(24)), 0x8b0c4d590a2a2f29);
}

TEST(the_seed_alone_decides_a_run) {
    const char *settings = "start=08:30 streets.turn_share=0.4";
    assert_int_equal(hash_after("city", 7, settings, minutes(5)), hash_after("city", 7, settings, minutes(5)));
    assert_int_not_equal(hash_after("city", 7, settings, minutes(5)), hash_after("city", 8, settings, minutes(5)));
}

LONG_TEST(a_tick_allocates_nothing) {
    uint64_t at_start = allocations_so_far();
    Scene *scene = load_scene("city", 1, "start=16:00 streets.turn_share=0.3 vehicles=16");
    World *world = world_create(scene->world);
    Entity *entities = NEW(Entity, world_entity_count(world));
    uint64_t created = allocations_so_far();
    assert_true(created > at_start); /* so the counter does see this code's allocations */

    assert_true(world_apply(world, &(Command){.type = COMMAND_SET_OCCUPANCY, .occupancy = 100}, NULL, &(Error){0}));
    for (uint32_t minute = 0; minute < 8 * 60 + 10; minute++) { /* through the evening, and past midnight */
        run_for(world, minutes(1));
        world_describe(world, entities);
    }
    assert_int_equal(allocations_so_far(), created);
    free(entities);
    world_destroy(world);
    scene_destroy(scene);
}

TEST(asking_about_the_world_does_not_change_it) {
    const char *settings = "start=08:40 occupancy=100 streets.turn_share=0.5";
    Scene *scene = load_scene("city", 3, settings);
    World *world = world_create(scene->world);
    Entity *entities = NEW(Entity, world_entity_count(world));
    for (uint32_t round = 0; round < 200; round++) {
        run_for(world, 60);
        Arena arena = {0};
        world_describe(world, entities);
        world_status(world, facts_new(&arena));
        world_summary(world, facts_new(&arena));
        for (uint32_t index = 0; index < world_entity_count(world); index++) {
            world_inspect(world, index, facts_new(&arena));
        }
        arena_free(&arena);
    }
    assert_int_equal(world_hash(world), hash_after("city", 3, settings, 200 * 60));
    free(entities);
    world_destroy(world);
    scene_destroy(scene);
}

TEST(commands_are_refused_beyond_the_head_count_or_without_an_office) {
    Error error;
    Scene *scene = load_scene("office", 1, "");
    World *world = world_create(scene->world);
    assert_true(world_accepts(world, &(Command){.type = COMMAND_SET_OCCUPANCY, .occupancy = 100}, &error));
    assert_false(world_accepts(world, &(Command){.type = COMMAND_SET_OCCUPANCY, .occupancy = 101}, &error));
    assert_contains(error.message, "1 to 100");
    world_destroy(world);
    scene_destroy(scene);

    scene = try_scene("streets.yaml", "parts: streets", 1, "", &error);
    world = world_create(scene->world);
    assert_false(world_accepts(world, &(Command){.type = COMMAND_SET_OCCUPANCY, .occupancy = 5}, &error));
    assert_int_equal(error.code, ERROR_UNSUPPORTED);
    assert_false(world_accepts(world, &(Command){.type = COMMAND_LIFT_PRESS}, &error));
    assert_contains(error.message, "no lifts");
    world_destroy(world);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_day_of_the_city_has_the_golden_hash),
        cmocka_unit_test(the_seed_alone_decides_a_run),
        cmocka_unit_test(a_tick_allocates_nothing),
        cmocka_unit_test(asking_about_the_world_does_not_change_it),
        cmocka_unit_test(commands_are_refused_beyond_the_head_count_or_without_an_office),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
