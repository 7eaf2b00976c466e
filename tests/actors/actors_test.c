/* Handles, animations and hits. */
#include "world.h"

static const tlb_phy_hit *hits;

static tlb_actor_handle mover(int x, int y, int vx, int vy, int group) {
    return world_add((tlb_actor){PX(x), PX(y), PX(vx), PX(vy), .box = {0, 0, 4, 4}, .group = group});
}

static uint32_t hits_of(tlb_actor_handle handle) {
    return tlb_phy_hits(phy, handle, TLB_PHY_ANY_GROUP, &hits);
}

static void the_position_is_rounded_before_the_camera_is_taken(void **state) {
    (void)state;
    for (int camera = 0; camera < 200; camera++) {
        int32_t x, y;
        tlb_phy_sprite(&(tlb_actor){PX(100.5), PX(-0.5)}, camera, -camera, &x, &y);
        assert_true(x == 101 - camera && y == camera - 1);
    }
}

static void asking_for_the_running_animation_does_not_restart_it(void **state) {
    (void)state;
    static const tlb_phy_pose poses[] = {{10, 2}, {11, 1}, {12, 3}};
    static const tlb_phy_animation run = {"run", poses, 3}, die = {"die", poses, 3, true};
    static const int looped[] = {10, 10, 11, 12, 12, 12, 10, 10, 11};
    tlb_actor *a = world_actor(mover(0, 0, 0, 0, 0));
    for (int i = 0; i < 18; i++) {
        tlb_phy_play(a, i < 9 ? &run : &die);
        world_steps(1);
        assert_int_equal(a->id, i >= 15 ? 12 : looped[i % 9]);
        assert_int_equal(a->finished, i >= 15);
    }
}

static void a_bullet_hits_what_it_flies_through_in_order(void **state) {
    (void)state;
    tlb_actor_handle far = mover(754, 0, 0, 0, 1), near = mover(254, 3, 0, 0, 2), bullet = mover(0, 0, 1000, 0, 0);
    mover(500, 4, 0, 0, 1);    /* only grazed */
    mover(900, 0, 0, 1000, 1); /* gone by then */
    world_steps(1);
    assert_int_equal(hits_of(bullet), 2);
    assert_true(hits[0].other == near && hits[0].time == PX(0.25) && hits[1].other == far && hits[1].time == PX(0.75));
    assert_true(tlb_phy_hits(phy, bullet, 1 << 1, &hits) == 1 && hits[0].other == far);
    assert_true(hits_of(far) == 1 && hits[0].other == bullet);
}

static void coming_apart_is_not_a_second_hit(void **state) {
    (void)state;
    tlb_actor_handle a = mover(0, 0, 3, 0, 0);
    mover(5, 0, 0, 0, 0);
    world_steps(1);
    assert_int_equal(hits_of(a), 1);
    world_actor(a)->vx = PX(-2);
    world_steps(1);
    assert_int_equal(hits_of(a), 0);
}

static void a_reused_slot_inherits_nothing(void **state) {
    (void)state;
    tlb_actor_handle a = mover(0, 0, 0, 0, 0), old = mover(1, 1, 0, 0, 0), last = mover(50, 0, 0, 0, 0);
    for (int i = 0; i < 20; i++)
        mover(1000 + 10 * i, 0, 0, 0, 0);
    world_steps(1);
    assert_int_equal(hits_of(a), 1);
    assert_ok(tlb_phy_remove(phy, old, &test_error));
    assert_int_equal(hits_of(a), 0);
    tlb_actor_handle fresh = mover(1, 1, 0, 0, 0);
    assert_true(hits_of(a) == 0 && hits_of(fresh) == 0 && hits_of(old) == 0);
    assert_null(tlb_phy_actor(phy, old));
    assert_refused(tlb_phy_remove(phy, old, &test_error), "removed");
    assert_true(tlb_phy_next(phy, 0) == a && tlb_phy_next(phy, a) == last && !tlb_phy_next(phy, fresh));
    world_steps(1);
    assert_true(hits_of(a) == 1 && hits[0].other == fresh && tlb_phy_count(phy) == 23);
}

static bool overlap_at(const tlb_actor *a, const tlb_actor *b, double t) {
    double x = ((double)(a->x - b->x) + t * (a->vx - b->vx)) / TLB_ONE,
           y = ((double)(a->y - b->y) + t * (a->vy - b->vy)) / TLB_ONE;
    return x < b->box.width && -x < a->box.width && y < b->box.height && -y < a->box.height;
}

static void hits_are_those_of_trying_every_pair_at_many_moments(void **state) {
    (void)state;
    enum { COUNT = 250, MOMENTS = 331 }; /* finer than any two crossings at these speeds: 18 * 17 */
    static tlb_actor before[COUNT];
    tlb_actor_handle handles[COUNT];
    test_random random = {11};
    for (int i = 0; i < COUNT; i++) {
        int size = i % 25 ? 20 : 400;
        before[i] = (tlb_actor){PX(test_between(&random, -150, 150)),
                                PX(test_between(&random, -150, 150)),
                                PX(test_between(&random, -9, 9)),
                                PX(test_between(&random, -9, 9)),
                                .box = {0, 0, test_between(&random, 1, size), test_between(&random, 1, size)},
                                .group = i % 3 * 15};
        handles[i] = world_add(before[i]);
    }
    world_steps(1);
    uint32_t total = 0;
    for (int i = 0; i < COUNT; i++) {
        uint32_t count = hits_of(handles[i]), wanted = 0;
        for (int j = 0; j < COUNT; j++) {
            bool met = overlap_at(&before[i], &before[j], 1), listed = false;
            if (!overlap_at(&before[i], &before[j], 0))
                for (int k = 0; k < MOMENTS && !met; k++)
                    met = overlap_at(&before[i], &before[j], (k + 0.4321) / MOMENTS);
            for (uint32_t k = 0; k < count; k++)
                listed |= hits[k].other == handles[j];
            require(listed == (met && i != j), "%d and %d: listed is %d", i, j, listed);
            wanted += listed;
        }
        assert_int_equal(count, wanted);
        for (uint32_t k = 1; k < count; k++)
            assert_true(hits[k - 1].time < hits[k].time ||
                        (hits[k - 1].time == hits[k].time && hits[k - 1].other < hits[k].other));
        total += count;
    }
    assert_true(total > 500);
}

static void a_failed_allocation_leaks_nothing_and_a_step_makes_none(void **state) {
    (void)state;
    for (size_t fail_at = 1;; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        tlb_phy *world;
        tlb_terrain *terrain;
        tlb_actor_handle handle = 0;
        tlb_cell cell = 1;
        tlb_grid grid = {&cell, 1, 1, 8, 8};
        bool failed = tlb_phy_create(test_allocator(&heap), &world, NULL) ||
                      tlb_phy_add_grid(world, &grid, &terrain, NULL) ||
                      tlb_terrain_set(terrain, 1, (tlb_collision){0}, NULL);
        for (int i = 0; i < 40 && !failed; i++)
            failed = tlb_phy_add(world, &(tlb_actor){.box = {0, 0, 1, 1}}, &handle, NULL);
        size_t calls = heap.calls;
        if (world) {
            tlb_phy_step(world);
            assert_int_equal(tlb_phy_hits(world, handle, 1, &hits), failed ? 0 : 39);
        }
        assert_int_equal(heap.calls, calls);
        tlb_phy_destroy(world);
        assert_int_equal(heap.live_bytes, 0);
        if (!failed)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(the_position_is_rounded_before_the_camera_is_taken),
                                       WORLD_TEST(asking_for_the_running_animation_does_not_restart_it),
                                       WORLD_TEST(a_bullet_hits_what_it_flies_through_in_order),
                                       WORLD_TEST(coming_apart_is_not_a_second_hit),
                                       WORLD_TEST(a_reused_slot_inherits_nothing),
                                       WORLD_TEST(hits_are_those_of_trying_every_pair_at_many_moments),
                                       WORLD_TEST(a_failed_allocation_leaks_nothing_and_a_step_makes_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
