/* Edges and publishers, with the test itself on NATS: asking, flooding, relaying and lying. */
#include <signal.h>

#include "proto/chunk.h"
#include "proto/delta.h"
#include "server/relay/bus.h"
#include "server/source/relay.h"
#include "tests/support/chain.h"
#include "tests/support/test.h"

#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})

static Broker broker_of(const Nats *nats) {
    Broker broker;
    assert_true(broker_parse(&broker, nats->url, CHAIN_SUBJECT, &(Error){0}));
    return broker;
}

static Bus *join(const Broker *broker, const char *subject) {
    Error error;
    Bus *bus = bus_open(broker, subject, &error);
    if (!bus) {
        fail_msg("%s", error.message);
    }
    return bus;
}

TEST(a_crowd_of_asks_brings_two_recaps_a_second) {
    Chain *chain = *fixture;
    const Broker broker = broker_of(&chain->nats);
    Bus *bus = join(&broker, broker.stream_subject);
    Buffer ask = {0};
    Parser parser = {0};
    Error error;
    chunk_pack_ask(&ask);
    double began_s = connection_now_s();
    for (uint32_t recaps = 0, asks = 0; recaps < 3;) {
        assert_true(connection_now_s() < began_s + PATIENCE_S);
        Bytes message;
        Chunk chunk;
        if (bus_receive(bus, 1, &message, &error) == RECEIVED_MESSAGE) {
            assert_between(message.size, 1, PAYLOAD_LIMIT);
            assert_true(chunk_read(&chunk, &parser, message, &error));
            recaps += asks > 0 && chunk.kind == PARCEL_RECAP && chunk.offset == 0;
        } else {
            assert_true(bus_send(bus, broker.ask_subject, buffer_bytes(&ask), &error));
            asks++;
        }
    }
    assert_between(connection_now_s() - began_s, 0.9, PATIENCE_S);
    parser_free(&parser);
    buffer_free(&ask);
    bus_close(bus);
}

TEST(an_edge_that_nats_drops_as_too_slow_catches_up) {
    enum { FLOOD_BYTES = 16 << 20 }; /* more than the kernel holds for it */
    static const char filler[PAYLOAD_LIMIT];
    Chain *chain = *fixture;
    const Broker broker = broker_of(&chain->nats);
    Bus *bus = join(&broker, "unused");
    int64_t recaps = edge_feed_count(&chain->viewer, "recaps");
    assert_int_equal(kill(chain->edge.pid, SIGSTOP), 0);
    for (uint32_t i = 0; i < FLOOD_BYTES / PAYLOAD_LIMIT; i++) {
        assert_true(bus_send(bus, broker.stream_subject, (Bytes){filler, sizeof filler}, &(Error){0}));
    }
    bus_close(bus);
    nats_await_log(&chain->nats, "Slow Consumer");
    caller_ask(&chain->owner, "step ticks=50");
    assert_int_equal(kill(chain->edge.pid, SIGCONT), 0);
    chain_step_and_compare(chain);
    assert_true(edge_feed_count(&chain->viewer, "recaps") > recaps);
}

/* Takes all that a relay has to publish now into a mirror, and returns how many keyframes and snapshots that was. */
static uint32_t collect(Source *relay, Mirror *mirror) {
    Buffer out = {0};
    Parser parser = {0};
    uint32_t count = 0;
    relay->type->publish(relay, &out);
    for (Bytes rest = buffer_bytes(&out); rest.size > 0;) {
        Bytes message = scan_take_value(&rest);
        const Value *name = value_at(parser_read_scanned(&parser, message), 1);
        if (value_is_text(name, "keyframe") || value_is_text(name, "snapshot")) {
            assert_applies(mirror, message);
            count++;
        }
    }
    parser_free(&parser);
    buffer_free(&out);
    return count;
}

/* Waits on the viewer's statuses until the relay's own mirror has reached the origin's tick. */
static void await_relay(Chain *chain, Source *relay) {
    double deadline_s = connection_now_s() + PATIENCE_S;
    for (Tick tick = -1; tick != chain->owner.mirror.tick; edge_receive_before(&chain->viewer, deadline_s)) {
        Buffer result = {0};
        Parser parser = {0};
        if (relay->type->answer(relay, &(Call){.method = METHOD_ENTITIES}, &result, &(Error){0})) {
            tick = integer_at(parser_read_scanned(&parser, buffer_bytes(&result)), "tick");
        }
        parser_free(&parser);
        buffer_free(&result);
    }
}

TEST(an_audience_that_is_behind_gets_one_message_for_all_that_it_missed) {
    static const char *const orders[] = {"status", "rewind tick=5", "reset seed=4"};
    Chain *chain = *fixture;
    const Broker broker = broker_of(&chain->nats);
    Source *relay = relay_open(&broker);
    Mirror mirror;
    mirror_init(&mirror, chain->owner.mirror.region_count);
    await_relay(chain, relay);
    collect(relay, &mirror);
    for (uint32_t i = 0; i < COUNT_OF(orders); i++) {
        relay->type->publish(relay, NULL);
        caller_ask(&chain->owner, "%s", orders[i]);
        chain_step_and_compare(chain);
        await_relay(chain, relay);
        assert_int_equal(collect(relay, &mirror), 1);
        assert_same_mirror(&chain->owner.mirror, &mirror);
    }
    mirror_free(&mirror);
    relay->type->close(relay, &(Error){0});
}

/* A publisher that the test plays. */
typedef struct Impostor {
    Broker broker;
    Bus *bus;
    int64_t number;
} Impostor;

static void send_parcel(Impostor *impostor, ParcelKind kind, Bytes parcel) {
    Buffer message = {0};
    chunk_pack(&message, &(Chunk){1, impostor->number++, kind, 0, parcel.size, parcel});
    assert_true(bus_send(impostor->bus, impostor->broker.stream_subject, buffer_bytes(&message), &(Error){0}));
    buffer_free(&message);
}

/* Of a world with one entity. */
static void recap_until_shown(Impostor *impostor, Caller *viewer, Tick tick) {
    Stage stage;
    Mirror mirror;
    Buffer recap = {0};
    stage_init(&stage, (Vec2){0}, (Vec2){0});
    mirror_init(&mirror, stage.regions.count);
    assert_applies(&mirror, BYTES("\x93\x02\xa8keyframe\x92\x00\x91\x94\x00\x90\x90\x91\x93\x00\x07\x01"));
    mirror.tick = tick;
    rpc_begin_notification(&recap, "stage", 1);
    stage_pack(&recap, &stage, NULL);
    delta_pack(&recap, NULL, &mirror);
    const Bytes status = BYTES("\x93\x02\xa6status\x91\x84\xa4tick\x00\xa5"
                               "clock\x00\xa5speed\x01\xa6paused\xc3");
    buffer_append(&recap, status.at, status.size);
    send_parcel(impostor, PARCEL_RECAP, buffer_bytes(&recap));
    edge_await_mirror(viewer, &mirror);
    buffer_free(&recap);
    mirror_free(&mirror);
    stage_free(&stage);
}

TEST(nothing_that_is_malformed_reaches_a_viewer) {
    const Bytes parcels[] = {
        BYTES("junk"),
        BYTES("\x93\x02\xa8snapshot\x92"),   /* cut short */
        BYTES("\xdd\xff\xff\xff\xff"),       /* a count that nothing could hold */
        BYTES("\x94\x01\x01\xc0\xc0"),       /* a response */
        BYTES("\x93\x02\xa5stage\x91\x80"),  /* with no regions */
        BYTES("\x93\x02\xa6status\x91\x01"), /* not a map */
        BYTES("\x93\x02\xa6"
              "events\x92\x00\x00"),                                       /* not a list */
        BYTES("\x93\x02\xa8snapshot\x92\x00\x90"),                         /* back in time */
        BYTES("\x93\x02\xa8snapshot\x92\x7f\x91\x91\x09"),                 /* no such region */
        BYTES("\x93\x02\xa8snapshot\x92\x7f\x91\x95\x00\x90\x90\x90\x01"), /* a wrong checksum */
    };
    Chain chain = {.nats = nats_start("")};
    Impostor impostor = {.broker = broker_of(&chain.nats)};
    impostor.bus = join(&impostor.broker, impostor.broker.ask_subject);
    Program edge = chain_start_edge(&chain);
    Caller viewer = edge_watch(&edge);
    Bytes ask;
    assert_int_equal(bus_receive(impostor.bus, (uint32_t)PATIENCE_S * 1000, &ask, &(Error){0}), RECEIVED_MESSAGE);
    for (uint32_t i = 0; i < COUNT_OF(parcels); i++) {
        assert_true(bus_send(impostor.bus, impostor.broker.stream_subject, parcels[i], &(Error){0}));
        recap_until_shown(&impostor, &viewer, 1 + i);
        send_parcel(&impostor, PARCEL_NEWS, parcels[i]);
        edge_await_feed(&viewer, "lost");
    }
    recap_until_shown(&impostor, &viewer, 50);
    assert_int_equal(edge_feed_count(&viewer, "refused"), 2 * COUNT_OF(parcels));

    uint32_t stages = viewer.stages;
    impostor.number++;
    send_parcel(&impostor, PARCEL_NEWS, BYTES("\x93\x02\xa8snapshot\x92\x7f\x90"));
    edge_await_feed(&viewer, "catching_up");
    recap_until_shown(&impostor, &viewer, 60);
    assert_int_equal(viewer.snapshots, 0);
    assert_int_equal(viewer.stages, stages);
    caller_close(&viewer);
    program_stop(&edge);
    bus_close(impostor.bus);
    nats_stop(&chain.nats);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_of_asks_brings_two_recaps_a_second),
        cmocka_unit_test(an_edge_that_nats_drops_as_too_slow_catches_up),
        cmocka_unit_test(an_audience_that_is_behind_gets_one_message_for_all_that_it_missed),
        cmocka_unit_test(nothing_that_is_malformed_reaches_a_viewer),
    };
    CHECK(bus_begin(&(Error){0}));
    int failures = cmocka_run_group_tests(tests, chain_set_up, chain_tear_down);
    bus_end();
    return failures;
}
