#include "support.h"
#include "tilebeam/planner.h"

/* Ten ticks a line, and 100 lines. */
static const tlb_beam beam = {1000, 100};
static int32_t lengths[4096];
static int timings;

static int32_t timer(void *user, uint32_t id, int32_t start) {
    (void)user;
    timings++;
    return start + lengths[id];
}

static void expect(tlb_planner *planner, uint32_t id, int32_t start) {
    tlb_planned planned;
    assert_true(tlb_planner_next(planner, &planned));
    assert_int_equal(planned.copy.id, id);
    assert_int_equal(planned.safe ? planned.start : -1, start);
}

static void copies_go_ahead_of_the_beam_or_wait_for_it(void **state) {
    (void)state;
    /* The beam is at line 50. It reaches copy 0 too soon, copy 1 just late enough, and has passed copy 2. */
    tlb_copy copies[] = {{0, 55, 95}, {1, 70, 80}, {2, 10, 20}, {3, 0, 90}};
    lengths[0] = lengths[1] = lengths[2] = lengths[3] = 200;
    tlb_planner planner = {beam, timer, .now = 500};
    tlb_planner_begin(&planner, copies, 4, 1500);
    expect(&planner, 1, 500);
    expect(&planner, 2, 700);
    expect(&planner, 0, 950);
    expect(&planner, 3, -1);
    assert_false(tlb_planner_next(&planner, &(tlb_planned){0}));
    assert_int_equal(planner.now, 1150);
}

static void urgency_and_lead_count(void **state) {
    (void)state;
    tlb_copy copies[] = {{0, 10, 20}, {1, 30, 40, .urgency = 1}, {2, 60, 95, .lead = 30}};
    lengths[0] = lengths[1] = lengths[2] = 200;
    tlb_planner planner = {beam, timer, .now = 500};
    tlb_planner_begin(&planner, copies, 3, 1500);
    expect(&planner, 1, 500);
    expect(&planner, 0, 700);
    expect(&planner, 2, 920);
}

static void a_forced_copy_takes_the_next_window_or_none(void **state) {
    (void)state;
    lengths[0] = 900;
    lengths[1] = 901;
    tlb_planner planner = {beam, timer, .now = 500};
    tlb_planned planned = tlb_planner_force(&planner, (tlb_copy){0, 10, 20});
    assert_true(planned.safe && planned.start == 1200 && planner.now == 2100);
    planned = tlb_planner_force(&planner, (tlb_copy){1, 10, 20});
    assert_true(!planned.safe && planned.start == 2100 && planner.now == 3001);
}

static void no_safe_copy_meets_the_beam_and_each_is_timed_a_few_times(void **state) {
    (void)state;
    static tlb_copy copies[4096];
    for (uint64_t seed = 1; seed <= 300; seed++) {
        test_random random = {seed};
        int count = seed % 100 ? test_between(&random, 0, 12) : 4096;
        bool given[4096] = {0};
        for (int i = 0; i < count; i++) {
            int first = test_between(&random, 0, 90);
            copies[i] =
                (tlb_copy){i, (int16_t)first, (int16_t)(first + test_between(&random, 1, 10)), .urgency = i % 3 == 0};
            lengths[i] = test_between(&random, 1, count > 12 ? 3 : 200);
        }
        tlb_planner planner = {beam, timer, .now = test_between(&random, 0, 3000)};
        int32_t free_at = planner.now, deadline = planner.now + 1000;
        timings = 0;
        tlb_planner_begin(&planner, copies, count, deadline);
        int left = count;
        for (tlb_planned planned; tlb_planner_next(&planner, &planned); left--) {
            assert_false(given[planned.copy.id]);
            given[planned.copy.id] = true;
            if (!planned.safe)
                continue;
            assert_true(planned.start >= free_at && planned.end <= deadline);
            free_at = planned.end;
            for (int32_t tick = planned.start; tick < planned.end; tick++)
                assert_false(tick / 10 % 100 >= planned.copy.first_line && tick / 10 % 100 < planned.copy.end_line);
        }
        assert_int_equal(left, 0);
        assert_true(timings <= 2 * count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(copies_go_ahead_of_the_beam_or_wait_for_it),
                                       cmocka_unit_test(urgency_and_lead_count),
                                       cmocka_unit_test(a_forced_copy_takes_the_next_window_or_none),
                                       cmocka_unit_test(no_safe_copy_meets_the_beam_and_each_is_timed_a_few_times)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
