/* The glance that does for a thought while a driver is calm (calm.c). */
#include "server/sim/road/readings.h"
#include "server/sim/road/traffic.h"

static WideInt is_still_calm(const Traffic *traffic, size_t i) {
    Readings odometer = readings_at(&traffic->odometer[i]);
    Wide speed_mps = wide_load(&traffic->speed_mps[i]);
    WideInt is_braking = speed_mps < wide_load(&traffic->thought_mps[i]) - BRAKING_MPS;
    WideInt pace = wide_int_if(speed_mps < STANDING_MPS, wide_int(PACE_STANDING),
                               wide_int_if(is_braking, wide_int(PACE_BRAKING), wide_int(PACE_ROLLING)));
    speed_mps += 1; /* as in follow_horizon_m, but for the gap */
    Wide horizon_m = speed_mps * (wide_load(&traffic->headway_s[i]) + THINK_S +
                                  speed_mps / (2 * wide_load(&traffic->decel_mps2[i])));
    return (pace == wide_int_load(&traffic->calm_pace[i])) &
           ((WideInt)(readings_at(&traffic->calm_until[i]) - odometer) > 0) &
           (readings_m(readings_at(&traffic->calm_sight[i]), odometer) > horizon_m);
}

/* Behind its leader's, or its own if that is nearer. */
static WideInt calm_rest(const Traffic *traffic, size_t i) {
    Readings odometer = readings_at(&traffic->odometer[i]);
    Readings its_rest = (Readings)wide_gather_ints(traffic->rest, &traffic->leader[i]);
    WideInt behind = (WideInt)(its_rest + readings_at(&traffic->leader_offset[i]) - odometer);
    WideInt own = (WideInt)(readings_at(&traffic->own_rest[i]) - odometer);
    WideInt nearer = wide_int_if(behind < own, behind, own);
    return (WideInt)(odometer + (Readings)(nearer & (nearer > 0)));
}

uint32_t WIDE(glance)(Traffic *traffic, uint32_t squad, Odometer *rests, uint32_t *thinkers) {
    WideInt may_be_calm = wide_int(traffic_is_review(traffic, squad * SQUAD) ? 0 : -1);
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < SQUAD; lane += WIDTH) {
        uint32_t i = squad * SQUAD + lane;
        WideInt is_calm = may_be_calm & is_still_calm(traffic, i);
        wide_int_store(&rests[lane], wide_int_if(is_calm, calm_rest(traffic, i), wide_int_load(&traffic->rest[i])));
        wide_store(&traffic->thought_mps[i],
                   wide_if(is_calm, wide_load(&traffic->speed_mps[i]), wide_load(&traffic->thought_mps[i])));
        wide_int_store(&thinkers[count], (int32_t)i + wide_lanes_of(wide_bits(~is_calm)));
        count += wide_count(wide_bits(~is_calm));
    }
    return count;
}
