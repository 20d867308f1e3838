/* Where two sliding bodies touch, beside trying every pair of poses. */
#include "server/sim/road/poses.h"

#include "common/dice.h"
#include "tests/support/test.h"

enum { SEEDS = 300 };

/* A metre apart, round a bend. */
static Poses slide(Dice dice) {
    Poses poses = {0};
    Vec2 at = {dice_between(dice, 0, -8, 8), dice_between(dice, 1, -8, 8)};
    float height_m = dice_chance(dice, 2, 0.1F) ? 2 * HEADROOM_M : 0;
    for (uint32_t i = 0, count = 1 + dice_below(dice, 3, STRETCH_POSES); i < count; i++) {
        Vec2 heading = vec2_from_yaw(dice_between(dice, 4, -PI, PI) + (float)i * dice_between(dice, 5, -0.2F, 0.2F));
        at = vec2_add(at, heading);
        poses_add(&poses, &(Box){vec3_at(at, height_m), heading, 2.2F, 0.9F}, dice_between(dice, 6, 1, 9) + (float)i);
    }
    return poses;
}

static void take_in(Span *span, float value_m) {
    *span = (Span){maths_min(span->least_m, value_m), maths_max(span->most_m, value_m)};
}

static Touches try_every_pair(const Pairing *pairing) {
    const Span none = {INFINITY, -INFINITY};
    Touches touches = {{none, none}, none, INFINITY};
    for (uint32_t i = 0; i < pairing->first->count; i++) {
        for (uint32_t k = 0; k < pairing->second->count; k++) {
            Box a = poses_box(pairing->first, i);
            Box b = poses_box(pairing->second, k);
            float ahead_m = pairing->second->front_m[k] - pairing->first->front_m[i];
            float half_m = pairing->apart_m < INFINITY ? maths_min(ahead_m + pairing->apart_m, 1) / 2 : 0;
            a.centre = vec3_at(vec2_step(vec3_ground(a.centre), a.heading, half_m), a.centre.y);
            a.half_length_m += half_m;
            if (half_m >= 0 && a.centre.y == b.centre.y && boxes_overlap(&a, &b)) {
                take_in(&touches.fronts[0], pairing->first->front_m[i]);
                take_in(&touches.fronts[1], pairing->second->front_m[k]);
                take_in(&touches.ahead, ahead_m);
                touches.alignment = maths_min(touches.alignment, vec2_dot(a.heading, b.heading));
            }
        }
    }
    return touches;
}

TEST(every_width_finds_where_the_poses_touch) {
    const Box everywhere = {.heading = {0, 1}, .half_length_m = 100, .half_width_m = 100};
    uint32_t meetings = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Poses first = slide(dice_for(dice_from_seed(seed), 0));
        Poses second = slide(dice_for(dice_from_seed(seed), 1));
        Pairing pairing = {&first, &second, &everywhere, seed % 2 ? INFINITY : -2, 1};
        Touches expected = try_every_pair(&pairing);
        meetings += expected.ahead.least_m < INFINITY;
        for (Simd simd = SIMD_SCALAR; simd < SIMD_KINDS; simd++) {
            Touches found = simd_is_supported(simd) ? SIMD_PICK(simd, poses_touch)(&pairing) : expected;
            assert_true(found.ahead.least_m == expected.ahead.least_m);
            if (found.ahead.least_m < INFINITY) {
                assert_memory_equal(&found, &expected, sizeof found);
            }
        }
    }
    assert_between(meetings, SEEDS / 10.0, SEEDS * 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_width_finds_where_the_poses_touch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
