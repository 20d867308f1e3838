/* An origin, a publisher, nats-server and an edge, as real programs. The payload limit is so small that every stage and
 * keyframe, and many a snapshot, is cut into chunks. The tests of a group share one chain, and each leaves it working.
 */
#pragma once

#include "tests/support/caller.h"
#include "tests/support/nats.h"

#define CHAIN_SUBJECT "test.town"
#define CHAIN_SCENE "city --set start=08:30 --paused"

enum { PAYLOAD_LIMIT = 300 };

typedef struct Chain {
    Nats nats;
    Program origin, publisher, edge;
    Caller owner, viewer; /* of the origin, and of the edge; both are subscribed */
} Chain;

int chain_set_up(void **fixture);
int chain_tear_down(void **fixture);

Program chain_start_publisher(const Chain *chain, const Program *origin);
Program chain_start_edge(const Chain *chain);
void chain_step_and_compare(Chain *chain);

Caller edge_watch(const Program *server); /* subscribed; an origin will do too */

/* An edge sends its status four times a second, whatever else happens, so a wait needs a limit of its own. */
RpcMessage edge_receive_before(Caller *viewer, double deadline_s);

/* Reads notifications until a status says that the feed is in that state. */
const Value *edge_await_feed(Caller *viewer, const char *state);

void edge_await_mirror(Caller *viewer, const Mirror *wanted);
int64_t edge_feed_count(Caller *viewer, const char *key);
