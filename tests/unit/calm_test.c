/* A calm driver misses nothing. Each case is tried at every thought between two reviews. */
#include "tests/support/track.h"

#define ROAD_M 200.0F
#define TRACK_MPS 14.0F

enum { MOMENTS = REVIEW_TICKS / THINK_TICKS };

static Track *two_roads(void) {
    Track *track = track_new();
    track_road(track, (Vec2){0, 0}, (Vec2){ROAD_M, 0}, 1);
    track_road(track, (Vec2){ROAD_M + 20, 0}, (Vec2){2 * ROAD_M, 0}, 1);
    return track;
}

static Track *with_lamp(const char *before, Tick ticks, const char *after, Car car) {
    Track *track = two_roads();
    Phase phases[] = {{.lamps = before, .ticks = ticks}, {.lamps = after, .ticks = 60 * TICKS_PER_S - ticks}};
    track_link(track, (Link){.from = 0, .to = 1, .signal = track_signal(track, phases, 2)});
    track_add(track, car);
    track_start(track);
    track_step(track, ticks - 1);
    return track;
}

static bool is_calm(const Track *track) {
    return odometer_m(track->traffic->calm_until[0], track->traffic->odometer[0]) > 0;
}

TEST(it_sets_off_within_a_thought_of_green) {
    for (Tick moment = 0; moment < MOMENTS; moment++) {
        Track *track = with_lamp("r", 20 * TICKS_PER_S + moment * THINK_TICKS, "G", (Car){.at_m = 180, .route = {1}});
        assert_true(is_calm(track) && track_car(track, 0)->speed_mps == 0);
        track_step(track, THINK_TICKS + 1);
        assert_true(track_car(track, 0)->speed_mps > 0);
        track_free(track);
    }
}

TEST(it_gives_leave_back_within_a_thought_of_amber) {
    for (Tick moment = 0; moment < MOMENTS; moment++) {
        Tick amber = 4 * TICKS_PER_S + moment * THINK_TICKS;
        Car car = {.at_m = ROAD_M - 32 - TRACK_MPS * (float)amber * TICK_S, .route = {1}, .at_speed = true};
        Track *track = with_lamp("G", amber, "y", car);
        const Driver *driver = track->traffic->drivers;
        assert_true(is_calm(track) && driver->first != driver->last);
        track_step(track, THINK_TICKS);
        assert_int_equal(driver->refusal, LIMIT_SIGNAL);
        track_free(track);
    }
}

TEST(it_slows_for_a_slow_link_in_time_and_speeds_up_just_beyond) {
    for (uint32_t moment = 0; moment < MOMENTS; moment++) {
        Track *track = two_roads();
        uint32_t link = track_link(track, (Link){.from = 0, .to = 1});
        track->def.graph.lanes.items[link].speed_mps = 4;
        track_add(track, (Car){.at_m = 100 + TRACK_MPS * THINK_S * (float)moment, .route = {1}, .at_speed = true});
        track_start(track);
        while (track_lane_of(track, 0) != link) {
            track_step(track, 1);
        }
        assert_between(track_car(track, 0)->speed_mps, 3.9, 4.3);
        while (track_lane_of(track, 0) == link) {
            track_step(track, 1);
        }
        track_step(track, 2 * THINK_TICKS);
        assert_true(track_car(track, 0)->speed_mps > 4.3F);
        track_free(track);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sets_off_within_a_thought_of_green),
        cmocka_unit_test(it_gives_leave_back_within_a_thought_of_amber),
        cmocka_unit_test(it_slows_for_a_slow_link_in_time_and_speeds_up_just_beyond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
