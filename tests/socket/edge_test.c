/* What the viewers of an edge get, whoever dies on the way, and who may be one. */
#include <signal.h>

#include "tests/support/certificates.h"
#include "tests/support/chain.h"
#include "tests/support/test.h"

static void restart_origin(Chain *chain, const char *scene) {
    chain->origin = program_serve("diorama serve %s --listen %s", scene, chain->origin.address);
    chain->owner = edge_watch(&chain->origin);
}

static void kill_origin(Chain *chain) {
    caller_close(&chain->owner);
    program_kill(&chain->origin);
}

static Buffer next_snapshot(Caller *caller) {
    RpcMessage message;
    double deadline_s = connection_now_s() + PATIENCE_S;
    do {
        message = edge_receive_before(caller, deadline_s);
    } while (!bytes_are(message.name, "snapshot"));
    Buffer copy = {0};
    buffer_append(&copy, message.bytes.at, message.bytes.size);
    return copy;
}

TEST(snapshots_and_events_arrive_in_the_bytes_that_the_origin_sent) {
    Chain *chain = *fixture;
    size_t largest = 0;
    for (uint32_t i = 0; i < 10; i++) {
        caller_send(&chain->owner, "step ticks=600");
        Buffer sent = next_snapshot(&chain->owner);
        Buffer got = next_snapshot(&chain->viewer);
        assert_int_equal(got.size, sent.size);
        assert_memory_equal(got.at, sent.at, sent.size);
        largest = MAX(largest, sent.size);
        buffer_free(&sent);
        buffer_free(&got);
        caller_response(&chain->owner);
        edge_await_mirror(&chain->viewer, &chain->owner.mirror);
    }
    assert_true(largest > PAYLOAD_LIMIT);

    chain_step_and_compare(chain);
    edge_await_feed(&chain->viewer, "live");
    uint32_t earlier = chain->viewer.events;
    chain->owner.events = 0;
    caller_ask(&chain->owner, "step ticks=100000 until=vehicle_arrived");
    double deadline_s = connection_now_s() + PATIENCE_S;
    while (chain->viewer.events < earlier + chain->owner.events) {
        edge_receive_before(&chain->viewer, deadline_s);
    }
    assert_true(chain->owner.events > 0);
}

TEST(an_edge_answers_what_a_viewer_asks) {
    Chain *chain = *fixture;
    Caller *viewer = &chain->viewer;
    double start_clock_s = number_at(caller_ask(&chain->owner, "hello"), "start_clock");
    const Value *hello = caller_ask(viewer, "hello");
    assert_text_at(hello, "source", "relay");
    assert_text_at(hello, "role", "viewer");
    assert_near(number_at(hello, "start_clock"), start_clock_s, 0);

    const Value *listing = caller_ask(viewer, "entities");
    assert_false(truth_at(listing, "exact"));
    assert_int_equal(value_count(value_get(listing, "entities")), count_rows(&viewer->mirror, NONE));
    long long id = integer_at(value_at(value_get(listing, "entities"), 0), "id");
    double x = number_at(caller_ask(&chain->owner, "inspect id=%lld", id), "x");
    assert_near(number_at(caller_ask(viewer, "inspect id=%lld", id), "x"), x, 0.021);

    uint32_t regions = value_count(value_get(caller_ask(&chain->owner, "stage regions="), "regions"));
    assert_int_equal(value_count(value_get(caller_ask(viewer, "stage"), "regions")), regions);
    Caller indoors = caller_open(&chain->edge);
    caller_ask(&indoors, "subscribe regions=%u", regions - 1);
    chain_step_and_compare(chain);
    assert_int_equal(integer_at(caller_ask(&indoors, "status"), "viewers"), 2);
    assert_same_region(&chain->owner.mirror, &indoors.mirror, regions - 1);
    assert_int_equal(count_rows(&indoors.mirror, NONE), count_rows(&indoors.mirror, regions - 1));
    caller_close(&indoors);
}

TEST(an_edge_changes_nothing) {
    static const char *const requests[] = {"pause", "resume",      "step ticks=1",  "set speed=2",  "set occupancy=5",
                                           "reset", "seek tick=0", "rewind tick=0", "office.drill", "signal.state"};
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        assert_refused(caller_refusal(&((Chain *)*fixture)->viewer, "%s", requests[i]), ERROR_UNSUPPORTED, "an edge");
    }
}

static const Value *await_status(Caller *viewer, bool paused, Tick figures_tick) {
    for (double deadline_s = connection_now_s() + PATIENCE_S;;) {
        RpcMessage message = edge_receive_before(viewer, deadline_s);
        const Value *status = bytes_are(message.name, "status") ? value_at(message.params, 0) : NULL;
        if (status && truth_at(status, "paused") == paused && integer_at(status, "figures_tick") >= figures_tick) {
            return status;
        }
    }
}

TEST(the_status_has_the_pace_and_the_hash_of_the_origin) {
    Chain *chain = *fixture;
    caller_ask(&chain->owner, "set speed=3");
    caller_ask(&chain->owner, "resume");
    assert_near(number_at(await_status(&chain->viewer, false, chain->owner.mirror.tick + 1), "speed"), 3, 0);
    Tick tick = integer_at(caller_ask(&chain->owner, "pause"), "tick");
    const Value *status = await_status(&chain->viewer, true, tick);
    assert_int_equal(integer_at(status, "tick"), tick);
    assert_text_at(status, "hash", caller_hash(&chain->owner).text);
    assert_same_mirror(&chain->owner.mirror, &chain->viewer.mirror);
}

TEST(a_rewind_and_a_reset_come_through_with_no_recap) {
    Chain *chain = *fixture;
    int64_t recaps = edge_feed_count(&chain->viewer, "recaps");
    uint32_t stages = chain->viewer.stages;
    caller_ask(&chain->owner, "rewind tick=10");
    double deadline_s = connection_now_s() + PATIENCE_S;
    while (!bytes_are(edge_receive_before(&chain->viewer, deadline_s).name, "rewind")) {
    }
    edge_await_mirror(&chain->viewer, &chain->owner.mirror);
    chain_step_and_compare(chain);
    caller_ask(&chain->owner, "reset seed=9");
    edge_await_mirror(&chain->viewer, &chain->owner.mirror);
    chain_step_and_compare(chain);
    assert_int_equal(chain->viewer.stages, stages + 1);
    assert_int_equal(edge_feed_count(&chain->viewer, "recaps"), recaps);
}

TEST(an_edge_that_is_killed_catches_up_and_disturbs_no_other) {
    Chain *chain = *fixture;
    uint32_t keyframes = chain->viewer.keyframes;
    for (uint32_t life = 0; life < 2; life++) {
        Program other = chain_start_edge(chain);
        Caller viewer = edge_watch(&other);
        chain_step_and_compare(chain);
        edge_await_mirror(&viewer, &chain->owner.mirror);
        program_kill(&other);
        caller_close(&viewer);
        chain_step_and_compare(chain);
    }
    assert_int_equal(chain->viewer.keyframes, keyframes);
}

TEST(viewers_outlive_nats_and_are_told_meanwhile) {
    Chain *chain = *fixture;
    uint32_t stages = chain->viewer.stages;
    nats_kill(&chain->nats);
    assert_false(truth_at(edge_await_feed(&chain->viewer, "lost"), "connected"));
    caller_ask(&chain->owner, "step ticks=50");
    nats_restart(&chain->nats);
    edge_await_feed(&chain->viewer, "live");
    chain_step_and_compare(chain);
    assert_int_equal(chain->viewer.stages, stages);
}

TEST(viewers_outlive_the_publisher) {
    Chain *chain = *fixture;
    int64_t life = edge_feed_count(&chain->viewer, "publisher");
    program_kill(&chain->publisher);
    caller_ask(&chain->owner, "step ticks=50");
    chain->publisher = chain_start_publisher(chain, &chain->origin);
    assert_true(truth_at(edge_await_feed(&chain->viewer, "lost"), "connected"));
    chain_step_and_compare(chain);
    assert_int_not_equal(edge_feed_count(&chain->viewer, "publisher"), life);
}

TEST(viewers_outlive_the_origin_and_get_the_stage_of_the_next) {
    Chain *chain = *fixture;
    uint32_t stages = chain->viewer.stages;
    kill_origin(chain);
    edge_await_feed(&chain->viewer, "lost");
    restart_origin(chain, "office --set start=08:30 --paused");
    edge_await_feed(&chain->viewer, "live");
    chain_step_and_compare(chain);
    assert_int_equal(chain->viewer.stages, stages + 1);
}

TEST(the_four_can_start_in_reverse) {
    Chain *chain = *fixture;
    caller_close(&chain->viewer);
    program_stop(&chain->edge);
    program_stop(&chain->publisher);
    kill_origin(chain);
    nats_kill(&chain->nats);

    chain->edge = chain_start_edge(chain);
    chain->viewer = edge_watch(&chain->edge);
    assert_int_equal(chain->viewer.keyframes, 1);
    edge_await_feed(&chain->viewer, "waiting");
    assert_refused(caller_refusal(&chain->viewer, "entities"), ERROR_FAILED, "feed");
    chain->publisher = chain_start_publisher(chain, &chain->origin);
    nats_restart(&chain->nats);
    restart_origin(chain, CHAIN_SCENE);
    chain_step_and_compare(chain);
}

TEST(of_two_publishers_an_edge_follows_one_and_then_the_other) {
    Chain *chain = *fixture;
    Program origin = program_serve("diorama serve office --set start=08:30 --speed 5");
    Program rival = chain_start_publisher(chain, &origin);
    Caller owner = edge_watch(&origin);
    while (integer_at(caller_ask(&owner, "status"), "viewers") < 2) {
        caller_receive(&owner);
    }
    uint32_t keyframes = chain->viewer.keyframes;
    for (uint32_t i = 0; i < 4; i++) {
        edge_await_feed(&chain->viewer, "live"); /* a quarter of a second, in which the rival publishes */
        chain_step_and_compare(chain);
    }
    assert_int_equal(chain->viewer.keyframes, keyframes);

    program_stop(&chain->publisher);
    edge_await_feed(&chain->viewer, "lost");
    edge_await_feed(&chain->viewer, "live");
    caller_ask(&owner, "pause");
    edge_await_mirror(&chain->viewer, &owner.mirror);
    caller_close(&owner);
    program_stop(&rival);
    program_stop(&origin);
    edge_await_feed(&chain->viewer, "lost");
    chain->publisher = chain_start_publisher(chain, &chain->origin);
    edge_await_feed(&chain->viewer, "live");
    chain_step_and_compare(chain);
}

TEST(credentials_let_in_and_are_never_logged) {
    Nats nats = nats_start("authorization { user: ada, password: \"right:secret\" }");
    const char *place = nats.program.address;
    Program origin = program_serve("diorama serve office --paused");
    Program programs[] = {
        program_start("diorama publish town --origin %s --nats ada:right:secret@%s", origin.address, place),
        program_start("diorama publish town --origin %s --nats wrong-secret@%s", origin.address, place),
        program_serve("diorama edge town --nats nats://ada:right:secret@%s", place),
        program_serve("diorama edge town --nats nats://ada:wrong-secret@%s", place),
    };
    static const char *const logs[] = {"publishing", "Auth", "following", "Auth"};
    Caller viewer = edge_watch(&programs[2]);
    edge_await_feed(&viewer, "live");
    caller_close(&viewer);
    for (uint32_t i = COUNT_OF(programs); i-- > 0;) {
        Outcome outcome;
        program_finish(&programs[i], SIGTERM, &outcome);
        assert_int_equal(outcome.status, EXIT_DONE);
        assert_contains(outcome.errors, logs[i]);
        assert_null(strstr(outcome.errors, "secret"));
    }
    Outcome slip;
    program_run(&slip, "diorama edge town ada:secret@%s --nats %s --listen 127.0.0.1:0", place, place);
    assert_int_equal(slip.status, EXIT_BAD_INPUT);
    assert_null(strstr(slip.errors, "secret"));
    program_stop(&origin);
    nats_stop(&nats);
}

TEST(a_publisher_shows_its_token_over_tls_and_an_edge_has_its_own) {
    const char *url = ((Chain *)*fixture)->nats.url;
    Folder folder = folder_create();
    const char *path = folder.path;
    folder_write(&folder, "operator", "secret-of-the-operators");
    folder_write(&folder, "viewer", "secret-of-the-publisher");
    folder_write(&folder, "edge", "secret-of-the-audience");
    certificate_make(&folder, "origin", "IP:127.0.0.1", 1, NULL);
    Program origin =
        program_serve("diorama serve plaza --paused --token-file %s/operator --viewer-token-file %s/viewer "
                      "--tls-cert %s/origin.pem --tls-key %s/origin.key",
                      path, path, path, path);
    Program publisher =
        program_start("diorama publish guarded --nats %s --origin %s --token-file %s/viewer --tls-ca %s/origin.pem",
                      url, origin.address, path, path);
    Program edge = program_serve("diorama edge guarded --nats %s --token-file %s/edge", url, path);
    Caller viewer = caller_open(&edge);
    assert_refused(caller_refusal(&viewer, "subscribe"), ERROR_FORBIDDEN, "needs a token");
    assert_refused(caller_refusal(&viewer, "hello token=secret-of-the-publisher"), ERROR_FORBIDDEN, "is wrong");
    assert_text_at(caller_ask(&viewer, "hello token=secret-of-the-audience"), "role", "viewer");
    caller_ask(&viewer, "subscribe");
    edge_await_feed(&viewer, "live");
    assert_true(count_rows(&viewer.mirror, NONE) > 0);
    caller_close(&viewer);
    program_stop(&edge);
    program_stop(&publisher);
    program_stop(&origin);
    folder_remove(&folder);
}

TEST(a_build_without_nats_says_how_to_get_it) {
    const Chain *chain = *fixture;
    Outcome outcome;
    assert_int_equal(
        program_run(&outcome, "diorama-without-nats edge town --nats %s --listen 127.0.0.1:0", chain->nats.url),
        EXIT_FAILED);
    assert_contains(outcome.errors, "NATS=yes");
    assert_int_equal(program_run(&outcome, "diorama-without-nats publish town --nats %s --origin %s", chain->nats.url,
                                 chain->origin.address),
                     EXIT_FAILED);
    assert_contains(outcome.errors, "NATS=yes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_and_events_arrive_in_the_bytes_that_the_origin_sent),
        cmocka_unit_test(an_edge_answers_what_a_viewer_asks),
        cmocka_unit_test(an_edge_changes_nothing),
        cmocka_unit_test(the_status_has_the_pace_and_the_hash_of_the_origin),
        cmocka_unit_test(a_rewind_and_a_reset_come_through_with_no_recap),
        cmocka_unit_test(an_edge_that_is_killed_catches_up_and_disturbs_no_other),
        cmocka_unit_test(viewers_outlive_nats_and_are_told_meanwhile),
        cmocka_unit_test(viewers_outlive_the_publisher),
        cmocka_unit_test(viewers_outlive_the_origin_and_get_the_stage_of_the_next),
        cmocka_unit_test(the_four_can_start_in_reverse),
        cmocka_unit_test(of_two_publishers_an_edge_follows_one_and_then_the_other),
        cmocka_unit_test(credentials_let_in_and_are_never_logged),
        cmocka_unit_test(a_publisher_shows_its_token_over_tls_and_an_edge_has_its_own),
        cmocka_unit_test(a_build_without_nats_says_how_to_get_it),
    };
    return cmocka_run_group_tests(tests, chain_set_up, chain_tear_down);
}
