#include <string.h>

#include "server/sim/walk/walkers.h"
#include "tests/support/test.h"

enum { MOST_WALKERS = 64, SECOND = TICKS_PER_S };

/* One floor, 40 by 20 about the origin. */
typedef struct Hall {
    State state;
    FloorPlan plan;
    const FloorPlan *level;
    Tick now;
    Walkers *walkers;
    uint32_t count;
} Hall;

static void lay_out(Hall *hall) {
    *hall = (Hall){.plan = {.arena = &hall->state.arena, .min = {-20, -10}, .max = {20, 10}}, .level = &hall->plan};
}

static void add_wall(Hall *hall, float ax, float az, float bx, float bz) {
    floor_plan_add_wall(&hall->plan, (Vec2){ax, az}, (Vec2){bx, bz});
}

static void open_hall(Hall *hall, uint64_t seed) {
    floor_plan_finish(&hall->plan);
    hall->walkers = walkers_create(
        &(WalkersDef){&hall->level, 1, MOST_WALKERS, dice_from_seed(seed), &hall->now, .field_count = 1}, &hall->state);
}

static uint32_t add_walker(Hall *hall, Vec2 position) {
    walker_appear(hall->walkers, hall->count, (Entrance){.position = position, .pace_mps = 1.33F});
    return hall->count++;
}

static void send(Hall *hall, uint32_t walker, uint32_t waypoint, float within_m) {
    walker_move(hall->walkers, walker, (Move){.gait = GAIT_ROUTE, .waypoint = waypoint, .within_m = within_m});
}

/* Returns how many are still going. */
static uint32_t tick_and_check(Hall *hall) {
    Vec2 before[MOST_WALKERS];
    const Vec2 *after = hall->walkers->position;
    memcpy(before, after, sizeof before);
    hall->now++;
    walkers_tick(hall->walkers);
    uint32_t going = 0;
    for (uint32_t a = 0; a < hall->count; a++) {
        if (!walker_is_going(hall->walkers, a)) {
            continue;
        }
        going++;
        assert_between(vec2_distance(before[a], after[a]), 0, 1.34F * TICK_S);
        assert_true(floor_plan_in_sight(&hall->plan, before[a], after[a], 0.99F * WALL_KEEP_M));
        for (uint32_t b = 0; b < hall->count; b++) {
            bool present = b != a && hall->walkers->move[b].gait != GAIT_ABSENT;
            assert_true(!present ||
                        vec2_distance(after[a], after[b]) >= maths_min(0.2F, vec2_distance(before[a], before[b])));
        }
    }
    return going;
}

static double seconds_until_all_arrive(Hall *hall, Tick limit) {
    Tick began = hall->now;
    while (tick_and_check(hall) > 0) {
        assert_true(hall->now - began < limit);
    }
    return ticks_to_seconds(hall->now - began);
}

TEST(a_lone_walker_keeps_its_pace) {
    Hall hall;
    lay_out(&hall);
    add_wall(&hall, -20, -1, 20, -1);
    add_wall(&hall, -20, 1, 20, 1);
    uint32_t end = floor_plan_add_waypoint(&hall.plan, (Vec2){20, 0});
    open_hall(&hall, 1);
    send(&hall, add_walker(&hall, (Vec2){-20, 0}), end, 0);
    assert_near(seconds_until_all_arrive(&hall, 60 * SECOND), 40 / 1.33, 0.1);
    state_free(&hall.state);
}

TEST(a_route_is_the_shortest_way_round_walls_and_furniture) {
    Hall hall;
    lay_out(&hall);
    add_wall(&hall, 0, -10, 0, 4);
    floor_plan_add_block(&hall.plan, (Block){{3, 2}, {0.5F, 0.5F}});
    uint32_t goal = floor_plan_add_waypoint(&hall.plan, (Vec2){6, 0});
    open_hall(&hall, 1);
    send(&hall, add_walker(&hall, (Vec2){-6, 0}), goal, 0);
    double over_the_end_m = 2 * sqrt(6 * 6 + 4 * 4);
    assert_between(seconds_until_all_arrive(&hall, 30 * SECOND) * 1.33, over_the_end_m, over_the_end_m + 1.5);
    assert_near(hall.walkers->position[0].x, 6, 0.03);
    state_free(&hall.state);
}

TEST(one_who_is_jostled_off_a_route_and_into_a_stair_turns_back) {
    Hall hall;
    lay_out(&hall);
    FloorPlan landing = hall.plan;
    floor_plan_add_stair(
        &hall.plan, &landing,
        (Stair){{0.5F, 1}, {1, 0}, .run_m = 2.6F, .rise_m = 1.7F, .width_m = 1.2F, .up_mps = 0.6F, .down_mps = 0.75F});
    uint32_t goal = floor_plan_add_waypoint(&hall.plan, (Vec2){10, -0.5F});
    floor_plan_finish(&hall.plan);
    floor_plan_finish(&landing);
    const FloorPlan *levels[] = {&hall.plan, &landing};
    hall.walkers = walkers_create(&(WalkersDef){levels, 2, MOST_WALKERS, .now = &hall.now}, &hall.state);
    send(&hall, add_walker(&hall, (Vec2){0.1F, 0.02F}), goal, 0);
    hall.walkers->position[0].z = 1;
    while (tick_and_check(&hall) > 0) {
        assert_true(hall.walkers->level[0] == 0 && walker_climb_m(hall.walkers, 0) < 0.2F && hall.now < 20 * SECOND);
    }
    assert_near(hall.walkers->position[0].x, 10, 0.03);
    state_free(&hall.state);
}

TEST(oncoming_walkers_keep_right_and_their_distance) {
    Hall hall;
    lay_out(&hall);
    uint32_t west = floor_plan_add_waypoint(&hall.plan, (Vec2){-5, 0});
    uint32_t east = floor_plan_add_waypoint(&hall.plan, (Vec2){5, 0});
    open_hall(&hall, 1);
    send(&hall, add_walker(&hall, (Vec2){-5, 0}), east, 0);
    send(&hall, add_walker(&hall, (Vec2){5, 0}), west, 0);
    const Vec2 *at = hall.walkers->position;
    while (at[0].x < at[1].x && hall.now < 10 * SECOND) {
        tick_and_check(&hall);
        assert_true(vec2_distance(at[0], at[1]) >= 0.4F);
    }
    assert_true(at[0].z > 0.15F && at[1].z < -0.15F); /* the right of +X is +Z */
    assert_true(hall.now < 5 * SECOND);
    state_free(&hall.state);
}

TEST(two_crowds_get_through_one_narrow_door) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Hall hall;
        lay_out(&hall);
        add_wall(&hall, 0, -10, 0, -0.45F);
        add_wall(&hall, 0, 0.45F, 0, 10);
        floor_plan_add_waypoint(&hall.plan, (Vec2){12, 0});
        floor_plan_add_waypoint(&hall.plan, (Vec2){-12, 0});
        open_hall(&hall, seed);
        for (uint32_t i = 0; i < 60; i++) {
            uint32_t row = i / 2 % 6;
            uint32_t rank = i / 12;
            Vec2 place = {(1.5F + 0.7F * (float)rank) * (i % 2 ? 1.F : -1.F), 0.7F * (float)row - 1.8F};
            place.z += dice_between(dice_from_seed(seed), i, -0.1F, 0.1F);
            send(&hall, add_walker(&hall, place), i % 2, 4);
        }
        while (tick_and_check(&hall) > 0) {
            assert_true(hall.now < 240 * SECOND);
            for (uint32_t i = 0; i < hall.count; i++) {
                if (hall.walkers->move[i].gait == GAIT_STILL) {
                    walker_vanish(hall.walkers, i);
                }
            }
        }
        state_free(&hall.state);
    }
}

TEST(a_blocked_walker_squeezes_past_people_who_are_not_pushed) {
    Hall hall;
    lay_out(&hall);
    add_wall(&hall, -20, -0.75F, 20, -0.75F);
    add_wall(&hall, -20, 0.75F, 20, 0.75F);
    uint32_t goal = floor_plan_add_waypoint(&hall.plan, (Vec2){3, 0});
    open_hall(&hall, 1);
    for (int32_t i = -1; i <= 1; i++) {
        add_walker(&hall, (Vec2){0, 0.5F * (float)i});
    }
    send(&hall, add_walker(&hall, (Vec2){-3, 0}), goal, 0);
    assert_between(seconds_until_all_arrive(&hall, 30 * SECOND), 6 / 1.33, 12);
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(hall.walkers->position[i].x == 0 && hall.walkers->position[i].z == 0.5F * ((float)i - 1));
    }
    state_free(&hall.state);
}

TEST(a_walker_with_no_way_through_stays_on_its_side_of_the_wall) {
    Hall hall;
    lay_out(&hall);
    add_wall(&hall, 0, -30, 0, 30);
    uint32_t goal = floor_plan_add_waypoint(&hall.plan, (Vec2){3, 0});
    open_hall(&hall, 1);
    send(&hall, add_walker(&hall, (Vec2){-3, 0}), goal, 0);
    while (hall.now < 60 * SECOND) {
        assert_int_equal(tick_and_check(&hall), 1);
    }
    assert_true(hall.walkers->position[0].x < 0 && hall.walkers->setbacks[0] > 10);
    state_free(&hall.state);
}

TEST(only_a_walker_sent_straight_passes_a_gate) {
    Hall hall;
    lay_out(&hall);
    floor_plan_add_gate(&hall.plan, (Segment){{0, -30}, {0, 30}});
    uint32_t goal = floor_plan_add_waypoint(&hall.plan, (Vec2){2, -5});
    open_hall(&hall, 1);
    send(&hall, add_walker(&hall, (Vec2){-2, -5}), goal, 0);
    walker_move(hall.walkers, add_walker(&hall, (Vec2){-2, 5}), (Move){.gait = GAIT_STRAIGHT, .goal = {2, 5}});
    for (; hall.now < 10 * SECOND; hall.now++) {
        walkers_tick(hall.walkers);
    }
    assert_true(hall.walkers->position[0].x < 0 && hall.walkers->position[1].x > 1.9F);
    state_free(&hall.state);
}

static Vec2 parting_of_two_on_one_spot(uint64_t seed) {
    Hall hall;
    lay_out(&hall);
    uint32_t goal = floor_plan_add_waypoint(&hall.plan, (Vec2){15, 0});
    open_hall(&hall, seed);
    send(&hall, add_walker(&hall, (Vec2){0, 0}), goal, 0);
    send(&hall, add_walker(&hall, (Vec2){0, 0}), goal, 0);
    tick_and_check(&hall);
    Vec2 direction = vec2_unit(vec2_sub(hall.walkers->position[0], hall.walkers->position[1]));
    while (hall.now < SECOND) {
        tick_and_check(&hall);
    }
    assert_true(vec2_distance(hall.walkers->position[0], hall.walkers->position[1]) > 0.4F);
    state_free(&hall.state);
    return direction;
}

TEST(two_on_one_spot_part_in_a_direction_drawn_from_the_seed) {
    assert_near(vec2_dot(parting_of_two_on_one_spot(1), parting_of_two_on_one_spot(1)), 1, 1e-5);
    assert_true(vec2_dot(parting_of_two_on_one_spot(1), parting_of_two_on_one_spot(2)) < 0.99F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_walker_keeps_its_pace),
        cmocka_unit_test(a_route_is_the_shortest_way_round_walls_and_furniture),
        cmocka_unit_test(one_who_is_jostled_off_a_route_and_into_a_stair_turns_back),
        cmocka_unit_test(oncoming_walkers_keep_right_and_their_distance),
        cmocka_unit_test(two_crowds_get_through_one_narrow_door),
        cmocka_unit_test(a_blocked_walker_squeezes_past_people_who_are_not_pushed),
        cmocka_unit_test(a_walker_with_no_way_through_stays_on_its_side_of_the_wall),
        cmocka_unit_test(only_a_walker_sent_straight_passes_a_gate),
        cmocka_unit_test(two_on_one_spot_part_in_a_direction_drawn_from_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
