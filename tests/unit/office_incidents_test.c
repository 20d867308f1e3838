/* Lifts out of service and fire drills, under the checks of the soak. */
#include "tests/support/office_watch.h"
#include "tests/support/test.h"

static void assert_sound(const Watch *watch) {
    assert_string_equal(watch->fault.message, "");
}

static void run_for(Watch *watch, Tick ticks) {
    watch_until(watch, watch_clock(watch) + ticks);
    assert_sound(watch);
}

static uint32_t count_in(const Office *office, EntityState state) {
    uint32_t count = 0;
    for (uint32_t person = 0; person < office->count; person++) {
        count += office->state[person] == state;
    }
    return count;
}

/* Until someone has just set off from the lobby in car 0, for a floor above the first. */
static uint32_t await_rider(Watch *watch) {
    const Office *office = watch->office;
    while (watch_tick(watch) && watch_clock(watch) < hours(12)) {
        LiftCar car = lift_car(office->lifts.group, 0);
        for (uint32_t person = 0; car.velocity > 0 && car.floor == 0 && person < office->def->workers.count; person++) {
            if (office->state[person] == STATE_IN_LIFT && office->ride[person].car == 0 &&
                person_action(office, person).argument > 3) {
                return person;
            }
        }
    }
    fail_msg("nobody rode: %s", watch->fault.message);
    return NONE;
}

TEST(a_rider_is_let_out_at_the_next_floor_and_goes_on_by_another_car) {
    static const char *const rules[] = {"lifts.cars=2", "lifts.cars=2 lifts.dispatch=eta",
                                        "lifts.cars=2 lifts.dispatch=destination"};
    for (uint32_t i = 0; i < COUNT_OF(rules); i++) {
        Watch watch;
        watch_open(&watch, "office", 1, rules[i]);
        const Office *office = watch.office;
        uint32_t person = await_rider(&watch);
        watch_set_service(&watch, 0, false);
        for (Tick tick = 0; tick < minutes(1) && office->state[person] == STATE_IN_LIFT; tick++) {
            run_for(&watch, 1);
        }
        assert_int_equal(person_floor(office, person), 1);
        run_for(&watch, minutes(3));
        assert_int_equal(office->state[person], STATE_AT_DESK);
        run_for(&watch, hours(2));
        assert_int_equal(lift_car(office->lifts.group, 0).floor, 1);
        assert_int_equal(watch.floors_climbed, 0);
        watch_close(&watch);
    }
}

LONG_TEST(with_no_car_left_people_take_the_stair_until_one_is_back) {
    Watch watch;
    watch_open(&watch, "office", 2, "");
    watch_set_service(&watch, 0, false);
    run_for(&watch, hours(27.5)); /* past a midnight, which must not put the car back */
    assert_int_equal(watch.rides, 0);
    assert_true(watch.floors_climbed > 200 && count_in(watch.office, STATE_AT_DESK) > 8);
    watch_set_service(&watch, 0, true);
    run_for(&watch, minutes(3));
    uint64_t climbed = watch.floors_climbed;
    run_for(&watch, hours(1));
    assert_true(watch.rides > 10);
    assert_int_equal(watch.floors_climbed, climbed);
    watch_close(&watch);
}

static Event await_event(Watch *watch, EventType type) {
    for (Tick tick = 0; tick < minutes(20); tick++) {
        run_for(watch, 1);
        for (uint32_t i = 0; i < watch->context.event_count; i++) {
            assert_int_not_equal(watch->context.events[i].type, EVENT_PERSON_BOARDED);
            if (watch->context.events[i].type == type) {
                return watch->context.events[i];
            }
        }
    }
    fail_msg("no %s", event_type_names[type]);
    return (Event){0};
}

TEST(a_drill_empties_the_building_by_the_stair_and_fills_it_again) {
    Watch watch;
    watch_open(&watch, "office", 3, "occupancy=100");
    Office *office = watch.office;
    assert_true(watch_until(&watch, hours(10.5)));
    uint32_t present = office->totals->present;
    Error error;
    assert_true(office_begin_drill(office, minutes(5), &error));
    assert_false(office_begin_drill(office, minutes(5), &error));
    assert_int_equal(error.code, ERROR_BUSY);

    Event out = await_event(&watch, EVENT_DRILL_EVACUATED);
    assert_int_equal(out.drill.people, present);
    assert_between(ticks_to_seconds(out.drill.ticks), 60, 240);
    run_for(&watch, minutes(2));
    assert_true(office->totals->present + 10 > present);
    for (uint32_t person = 0; person < office->count; person++) {
        assert_true(!office->id[person] ||
                    (!person_is_indoors(office, person) && !walker_is_going(office->walkers, person)));
    }
    assert_int_equal(await_event(&watch, EVENT_DRILL_ENDED).tick, out.tick + minutes(5));
    run_for(&watch, minutes(15));
    assert_true(count_in(office, STATE_AT_DESK) >= 15);

    Fact *summary = facts_new(&watch.state.arena);
    offices_summary(&(Offices){.items = &office, .count = 1}, summary);
    assert_near(facts_find(facts_find(summary, "office"), "evacuation_s")->number, ticks_to_seconds(out.drill.ticks),
                1e-9);
    watch_close(&watch);
}

LONG_TEST(days_of_drills_and_outages_leave_nobody_stuck) {
    static const char *const settings[] = {"", "lifts.cars=3 lifts.dispatch=destination floors=9",
                                           "lifts.cars=2 lifts.dispatch=eta"};
    for (uint32_t i = 0; i < COUNT_OF(settings); i++) {
        Watch watch;
        watch_open(&watch, "office", 4 + i, settings[i]);
        watch.has_incidents = true;
        watch_days(&watch, 1, true);
        assert_sound(&watch);
        assert_true(watch.office->drill->evacuations > 0 && watch.floors_climbed > 0 && watch.rides > 0);
        watch_close(&watch);
    }
}

/* Unless one of them steps back, two of this day's people are stuck before the flights by 13:29. */
LONG_TEST(two_who_cross_before_the_flights_get_past_each_other) {
    Watch watch;
    watch_open(&watch, "office", 44, "");
    watch.has_incidents = true;
    office_set_occupancy(watch.office, 1);
    watch_days(&watch, 1, true);
    assert_sound(&watch);
    watch_close(&watch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_is_let_out_at_the_next_floor_and_goes_on_by_another_car),
        cmocka_unit_test(with_no_car_left_people_take_the_stair_until_one_is_back),
        cmocka_unit_test(a_drill_empties_the_building_by_the_stair_and_fills_it_again),
        cmocka_unit_test(days_of_drills_and_outages_leave_nobody_stuck),
        cmocka_unit_test(two_who_cross_before_the_flights_get_past_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
