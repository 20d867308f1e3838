#include "tests/support/chain.h"

#include "common/memory.h"
#include "tests/support/test.h"

Caller edge_watch(const Program *server) {
    Caller caller = caller_open(server);
    caller_ask(&caller, "subscribe");
    return caller;
}

Program chain_start_publisher(const Chain *chain, const Program *origin) {
    return program_start("diorama publish " CHAIN_SUBJECT " --origin %s --nats %s", origin->address, chain->nats.url);
}

Program chain_start_edge(const Chain *chain) {
    return program_serve("diorama edge " CHAIN_SUBJECT " --nats %s", chain->nats.url);
}

RpcMessage edge_receive_before(Caller *viewer, double deadline_s) {
    assert_true(connection_now_s() < deadline_s);
    return caller_receive(viewer);
}

const Value *edge_await_feed(Caller *viewer, const char *state) {
    for (double deadline_s = connection_now_s() + PATIENCE_S;;) {
        RpcMessage message = edge_receive_before(viewer, deadline_s);
        const Value *feed = value_get(value_at(message.params, 0), "feed");
        if (value_is_text(value_get(feed, "state"), state)) {
            return feed;
        }
    }
}

void edge_await_mirror(Caller *viewer, const Mirror *wanted) {
    double deadline_s = connection_now_s() + PATIENCE_S;
    while (!viewer->mirror.started || viewer->mirror.tick != wanted->tick) {
        edge_receive_before(viewer, deadline_s);
    }
    assert_true(count_rows(wanted, NONE) > 0);
    assert_same_mirror(wanted, &viewer->mirror);
}

/* Twice: the first step may reach the viewer in a keyframe, and the others come as snapshots. */
void chain_step_and_compare(Chain *chain) {
    for (uint32_t steps = 1; steps <= 20; steps += 19) {
        for (uint32_t i = 0; i < steps; i++) {
            caller_ask(&chain->owner, "step ticks=3");
        }
        edge_await_mirror(&chain->viewer, &chain->owner.mirror);
    }
}

int64_t edge_feed_count(Caller *viewer, const char *key) {
    return integer_at(value_get(caller_ask(viewer, "status"), "feed"), key);
}

int chain_set_up(void **fixture) {
    Chain *chain = *fixture = NEW(Chain, 1);
    chain->nats = nats_start("max_payload: 300\nwrite_deadline: \"1s\"");
    chain->origin = program_serve("diorama serve " CHAIN_SCENE);
    chain->owner = edge_watch(&chain->origin);
    chain->publisher = chain_start_publisher(chain, &chain->origin);
    chain->edge = chain_start_edge(chain);
    chain->viewer = edge_watch(&chain->edge);
    chain_step_and_compare(chain);
    return 0;
}

int chain_tear_down(void **fixture) {
    Chain *chain = *fixture;
    caller_close(&chain->owner);
    caller_close(&chain->viewer);
    program_stop(&chain->edge);
    program_stop(&chain->publisher);
    program_stop(&chain->origin);
    nats_stop(&chain->nats);
    free(chain);
    return 0;
}
