/* `phy` as a game uses it. */
#include "play.h"

static void sprite_gives_exactly_what_gfx_sprite_takes(void **state) {
    (void)state;
    test_played played = assert_plays(.console = "vga", .main = "local a = phy.actor{id = 63, x = 100.5, y = -0.5}\n"
                                                                "gfx.camera(101, -11)\n"
                                                                "print(a.width, a.height, phy.sprite(a))\n"
                                                                "function draw() gfx.sprite(phy.sprite(a)) end\n");
    assert_string_equal(played.out, "8\t8\t63\t0\t10\n");
    assert_int_equal(tlb_image_color(&played.picture, 7, 10), TLB_RGB(255, 255, 255));
    assert_int_equal(tlb_image_color(&played.picture, 8, 10), TLB_RGB(0, 0, 0));
}

static void fields_read_back_and_a_game_may_add_its_own(void **state) {
    (void)state;
    test_played played =
        assert_plays(.main = "local a = phy.actor{x = 1, vx = 0.25, gravity = 1, group = 'imp', hp = 3,\n"
                             "                    id = 64, box_x = 3, box_y = 2}\n"
                             "a.hp = a.hp - 1; phy.step(); phy.step()\n"
                             "print(a.x, a.y, a.vy, a.group, a.hp, a.other, a.width, a.height)\n"
                             "print(a.on_ground, a.on_wall, a.alive, a.animation, phy.actor{}.own)\n");
    assert_string_equal(played.out, "1.5\t3\t2\timp\t2\tnil\t10\t14\nfalse\tfalse\ttrue\tnil\tnil\n");
}

static void animations_go_on_when_asked_for_again(void **state) {
    (void)state;
    test_played played = assert_plays(.main = "phy.animation('run', {1, 2, 3}, 2)\n"
                                              "phy.animation('end', {7, 8}, {1, 2}, true)\n"
                                              "local a, seen = phy.actor{animation = 'run', id = 9}, {}\n"
                                              "for i = 1, 11 do\n"
                                              "  phy.play(a, i < 8 and 'run' or 'end'); phy.step(); seen[i] = a.id\n"
                                              "end\n"
                                              "print(table.concat(seen), a.finished, a.animation)\n"
                                              "phy.play(a, 'end', true); print(a.id, a.finished)\n");
    assert_string_equal(played.out, "11223317888\ttrue\tend\n7\tfalse\n");
}

static void hits_come_by_group_and_skip_the_removed(void **state) {
    (void)state;
    test_played played = assert_plays(
            .main =
                "local shot = phy.actor{id = 1, vx = 200}\n"
                "local rock = phy.actor{id = 1, x = 90, group = 'rock', name = 'rock'}\n"
                "for i = 1, 3 do phy.actor{id = 1, x = 100 - 20 * i, group = 'imp', name = i} end\n"
                "phy.step()\n"
                "print(phy.hit(shot).name, phy.hit(shot, 'rock') == rock, phy.hit(shot, 'none'), phy.count('imp'))\n"
                "for other in phy.hits(shot, 'imp', 'rock') do\n"
                "  print(other.name); phy.remove(other)\n"
                "  if rock.alive then phy.remove(rock) end\n"
                "end\n"
                "local fresh = phy.actor{id = 1, x = 90}\n"
                "print(phy.hit(shot), phy.hit(fresh), phy.count())\n"
                "for a in phy.actors() do print(a.x) end\n"
                "phy.clear(); print(phy.count(), shot.alive)\n");
    assert_string_equal(played.out, "3\ttrue\tnil\t3\n3\n2\n1\nnil\tnil\t2\n200\n90\n0\tfalse\n");
}

static void mistakes_are_errors_at_their_line(void **state) {
    (void)state;
    const char *stale = "local a = phy.actor{}; phy.remove(a); phy.actor{}\n";
    static const char *const uses[] = {"print(a.x)", "a.vx = 1", "phy.sprite(a)", "phy.hit(a)", "phy.remove(a)"};
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        assert_game_fails("main.lua:2: this actor has been removed", .main = test_format("%s%s", stale, uses[i]));
    assert_game_fails("main.lua:1: vx is 5000, but must be a number from -4096", .main = "phy.actor{vx = 5000}");
    assert_game_fails("but must be a number", .main = "phy.actor{}.x = 0 / 0");
    assert_game_fails("'on_ground' can only be read", .main = "phy.actor{}.on_ground = true");
    assert_game_fails("no animation 'jog'", .main = "phy.actor{animation = 'jog'}");
    assert_game_fails("no region 'game/hero'", .main = "phy.animation('run', {'game/hero'})");
    assert_game_fails("the limit is 31", .main = "for i = 1, 32 do phy.actor{group = 'g' .. i} end");
    assert_game_fails("no background 'cave'", .main = "phy.tiles('cave')");
    assert_string_equal(assert_plays(.main = "pcall(phy.actor, {x = 'a'}); print(phy.count())").out, "0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sprite_gives_exactly_what_gfx_sprite_takes),
                                       cmocka_unit_test(fields_read_back_and_a_game_may_add_its_own),
                                       cmocka_unit_test(animations_go_on_when_asked_for_again),
                                       cmocka_unit_test(hits_come_by_group_and_skip_the_removed),
                                       cmocka_unit_test(mistakes_are_errors_at_their_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
