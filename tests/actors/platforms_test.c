/* Actors that carry and push others. */
#include "play.h"
#include "world.h"

static tlb_actor_handle platform(tlb_collision_kind kind, double x, double y, double vx, double vy) {
    return world_add((tlb_actor){PX(x), PX(y), (tlb_fixed)PX(vx), (tlb_fixed)PX(vy), .box = {0, 0, 16, 4},
                                 .ghost = true, .platform = kind});
}

static tlb_actor *walker(double x, double y) {
    return world_actor(world_add((tlb_actor){PX(x), PX(y), .gravity = PX(0.25), .box = {0, 0, 4, 8}}));
}

static void a_rider_keeps_its_place_whichever_way_it_goes(void **state) {
    (void)state;
    for (int direction = 0; direction < 9; direction++) {
        int dx = direction % 3 - 1, dy = direction / 3 - 1, x = 1000 * direction;
        platform(direction % 2 ? TLB_COLLISION_SOLID : TLB_COLLISION_ONE_WAY, x, 108, 1.5 * dx, 2.5 * dy);
        tlb_actor *a = walker(x + 5, 100);
        for (int step = 0; step < 20; step++) {
            world_steps(1);
            assert_int_equal(a->contacts, TLB_PHY_ON_GROUND);
        }
        assert_true(a->x == PX(x + 5 + 30 * dx) && a->y == PX(100 + 50 * dy));
    }
}

static void two_platforms_carry_no_faster_than_one(void **state) {
    (void)state;
    platform(TLB_COLLISION_SOLID, 0, 8, 1, 0);
    platform(TLB_COLLISION_SOLID, 16, 8, 1, 0);
    tlb_actor *a = walker(14, 0);
    world_steps(10);
    assert_true(a->x == PX(24) && a->y == 0);
}

static void a_one_way_platform_is_jumped_and_dropped_through(void **state) {
    (void)state;
    platform(TLB_COLLISION_ONE_WAY, 0, 20, 0, 0);
    tlb_actor *a = walker(4, 26);
    a->vy = PX(-4);
    world_steps(60);
    assert_true(a->y == PX(12) && a->contacts == TLB_PHY_ON_GROUND);
    a->drop = true;
    world_steps(4);
    assert_true(a->y == PX(14.5) && !a->contacts);
}

static void a_solid_platform_pushes_and_then_crushes(void **state) {
    (void)state;
    world_tiles((const char *const[]){"    #", "#####", NULL});
    platform(TLB_COLLISION_SOLID, 0, 2, 2, 0);
    tlb_actor *a = walker(20, 0);
    world_steps(6);
    assert_true(a->x == PX(28) && a->contacts == TLB_PHY_ON_GROUND);
    world_steps(1);
    assert_true(a->x == PX(28) && a->contacts & TLB_PHY_CRUSHED);
}

static void a_platform_that_is_set_down_nearby_takes_its_rider(void **state) {
    (void)state;
    const char *game = "local lift = phy.actor{platform = true, y = 8, width = 16, height = 4}\n"
                       "local a = phy.actor{width = 4, height = 8, gravity = 1} phy.step()\n"
                       "lift.x = 30 phy.step() print(lift.platform, a.platform, a.x, a.on_ground, a.crushed)\n"
                       "lift.x = 99 phy.step() print(a.x, a.on_ground)";
    assert_string_equal(assert_plays(.main = game).out, "solid\tfalse\t30\ttrue\tfalse\n30\tfalse\n");
    assert_game_fails("platform is wall, but must be", .main = "phy.actor{platform = 'wall'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {WORLD_TEST(a_rider_keeps_its_place_whichever_way_it_goes),
                                       WORLD_TEST(two_platforms_carry_no_faster_than_one),
                                       WORLD_TEST(a_one_way_platform_is_jumped_and_dropped_through),
                                       WORLD_TEST(a_solid_platform_pushes_and_then_crushes),
                                       cmocka_unit_test(a_platform_that_is_set_down_nearby_takes_its_rider)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
