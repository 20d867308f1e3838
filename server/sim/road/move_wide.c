/* Every tick moves every vehicle, by the leader and the limit that its driver last chose. Each reads its leader as it
 * was, so the order is free: the slots go side by side in vectors, and in shares among threads. A slot that is not in
 * use stands still, and is moved like the rest. */
#include "server/sim/road/readings.h"
#include "server/sim/road/traffic.h"

#define CREEP_MPS 0.05F /* rather than go slower than this, it stands */

enum { SHARE_SQUADS = 256 };

/* As follow_safe_speed. */
static Wide safe_speed(Wide room_m, Wide decel_mps2, Wide reaction_s) {
    Wide lag_mps = decel_mps2 * reaction_s;
    return wide_sqrt(lag_mps * lag_mps + 2 * decel_mps2 * wide_max(room_m, wide(0))) - lag_mps;
}

static void find_rooms(void *context, uint32_t share, uint32_t thread) {
    (void)thread;
    const Traffic traffic = *(Traffic *)context;
    size_t end = SQUAD * (size_t)pool_chunk_end(share, traffic_squads(&traffic), SHARE_SQUADS);
    for (size_t i = (size_t)share * SHARE_SQUADS * SQUAD; i < end; i += WIDTH) {
        Wide its_mps = {0};
        Readings its_reading = {0};
        for (uint32_t lane = 0; lane < WIDTH; lane++) {
            its_mps[lane] = traffic.speed_mps[traffic.leader[i + lane]];
            its_reading[lane] = traffic.odometer[traffic.leader[i + lane]];
        }
        Wide gap_m =
            readings_m(its_reading + readings_at(&traffic.leader_offset[i]), readings_at(&traffic.odometer[i]));
        wide_store(&traffic.leader_room_m[i], gap_m + its_mps * its_mps * wide_load(&traffic.leader_braking[i]));
    }
}

/* A leader who is inside its headway is won back by ordinary braking; only the hard limits call for more. */
static Wide next_speed(const Traffic *traffic, size_t i) {
    Wide speed_mps = wide_load(&traffic->speed_mps[i]);
    Wide decel_mps2 = wide_load(&traffic->decel_mps2[i]);
    Wide leader_room_m = wide_load(&traffic->leader_room_m[i]);
    Wide limit_m = readings_m(readings_at(&traffic->limit[i]), readings_at(&traffic->odometer[i]));
    Wide easy_mps = wide_min(safe_speed(leader_room_m, decel_mps2, wide_load(&traffic->headway_s[i])),
                             safe_speed(limit_m, decel_mps2, wide(MARGIN_S)));
    Wide room_m = wide_min(leader_room_m - speed_mps * MARGIN_S, limit_m);
    Wide safe_mps =
        wide_min(wide_max(easy_mps, speed_mps - decel_mps2 * TICK_S), safe_speed(room_m, decel_mps2, wide(TICK_S / 2)));
    safe_mps = wide_min(safe_mps, wide_max(room_m, wide(0)) * (float)TICKS_PER_S);
    speed_mps = wide_min(speed_mps + wide_load(&traffic->urge_mps[i]), wide_load(&traffic->cap_mps[i]));
    return wide_only_if(safe_mps >= CREEP_MPS, wide_min(wide_max(speed_mps, wide(0)), safe_mps));
}

static void drive(void *context, uint32_t share, uint32_t thread) {
    (void)thread;
    const Traffic traffic = *(Traffic *)context;
    uint32_t end = pool_chunk_end(share, traffic_squads(&traffic), SHARE_SQUADS);
    for (uint32_t squad = share * SHARE_SQUADS; squad < end; squad++) {
        uint32_t arrived = 0;
        for (uint32_t lane = 0; lane < SQUAD; lane += WIDTH) {
            size_t i = (size_t)squad * SQUAD + lane;
            Wide speed_mps = next_speed(&traffic, i);
            WideInt step = __builtin_convertvector(speed_mps * (TICK_S * 0x1p10F) + 0.5F, WideInt);
            Readings reading = readings_at(&traffic.odometer[i]) + (Readings)step;
            wide_store(&traffic.speed_mps[i], speed_mps);
            wide_int_store(&traffic.odometer[i], (WideInt)reading);
            arrived |= wide_bits((WideInt)(reading - readings_at(&traffic.milestone[i])) >= 0) << lane;
        }
        uint32_t in_use = MIN(traffic.totals->slots - squad * SQUAD, SQUAD);
        traffic.called[squad] = (uint16_t)(arrived & ((1U << in_use) - 1));
    }
}

void WIDE(move_all)(Traffic *traffic) {
    uint32_t shares = pool_chunks(traffic_squads(traffic), SHARE_SQUADS);
    pool_run(traffic->context->machine.pool, shares, find_rooms, traffic);
    pool_run(traffic->context->machine.pool, shares, drive, traffic);
}
