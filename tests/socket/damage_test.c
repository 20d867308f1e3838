/* Killed servers, flipped bytes and a full disk. tests/soak/damage.c has many more of the first two. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/phrase.h"
#include "proto/playback.h"
#include "tests/support/caller.h"
#include "tests/support/mishaps.h"
#include "tests/support/test.h"

TEST(a_killed_server_loses_at_most_a_second) {
    assert_true(mishaps_kill(1, 4).with_loss > 0);
}

TEST(a_flipped_byte_costs_at_most_a_group_and_changes_nothing) {
    assert_true(mishaps_flip(1, 10).with_loss > 0);
}

TEST(a_checkpoint_beyond_all_that_can_be_read_is_no_difference) {
    Folder folder = folder_create();
    Phrase path = phrase("%s/a.dio", folder.path);
    Outcome outcome;
    assert_int_equal(program_run(&outcome, "diorama run office --ticks 6100 --every 7 --record %s", path.text), 0);
    Playback *playback = playback_open(path.text, &(Error){0});
    const Contents *contents = playback_contents(playback);
    Landmark last_group = contents->index.groups.items[contents->index.groups.count - 1];
    assert_true(last_group.tick < contents->index.checkpoints.items[contents->index.checkpoints.count - 1].tick);
    assert_int_equal(truncate(path.text, (off_t)contents->index.size), 0);
    playback_close(playback);
    FILE *file = fopen(path.text, "r+b");
    assert_true(file && fseek(file, (long)last_group.offset + 20, SEEK_SET) == 0 && fputs("damage", file) >= 0);
    assert_int_equal(fclose(file), 0);

    assert_int_equal(program_run(&outcome, "diorama verify %s", path.text), EXIT_DONE);
    assert_contains(outcome.errors, "all is lost");
    assert_contains(outcome.output, "is verified to");
    folder_remove(&folder);
}

TEST(a_full_disk_stops_a_servers_recording_and_the_status_says_why) {
    Folder folder = folder_create();
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){128 << 10, usual.rlim_max}), 0);
    Program server = program_serve("diorama serve city --paused --record %s/a.dio", folder.path);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    Caller caller = caller_open(&server);
    assert_false(truth_at(value_get(caller_ask(&caller, "status"), "recording"), "stopped"));
    for (uint32_t i = 0; !truth_at(value_get(caller_ask(&caller, "status"), "recording"), "stopped"); i++) {
        assert_true(i < 100000);
        caller_ask(&caller, "step ticks=20");
    }
    Arena arena = {0};
    const Value *status = caller_ask(&caller, "status");
    Tick tick = integer_at(status, "tick");
    assert_contains(value_text(value_get(value_get(status, "recording"), "cause"), &arena), "a.dio: File too large");
    assert_int_equal(integer_at(caller_ask(&caller, "step ticks=100"), "tick"), tick + 100);
    caller_close(&caller);

    Outcome outcome;
    program_finish(&server, SIGTERM, &outcome);
    assert_int_equal(outcome.status, EXIT_FAILED);
    assert_contains(outcome.errors, "the run goes on without a recording");
    assert_int_equal(program_run(&outcome, "diorama info %s/a.dio", folder.path), EXIT_DONE);
    arena_free(&arena);
    folder_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_server_loses_at_most_a_second),
        cmocka_unit_test(a_flipped_byte_costs_at_most_a_group_and_changes_nothing),
        cmocka_unit_test(a_checkpoint_beyond_all_that_can_be_read_is_no_difference),
        cmocka_unit_test(a_full_disk_stops_a_servers_recording_and_the_status_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
