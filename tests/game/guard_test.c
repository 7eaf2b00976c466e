/* Frames that never end. The timer here says that a second has passed every 4 ms. */
#include "play.h"

#include "game.h"

#include <signal.h>
#include <sys/time.h>

static void on_tick(int signal) {
    (void)signal;
    tlb_game_tick(1000);
}

static void an_endless_frame_is_stopped_with_its_line(void **state) {
    (void)state;
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() local _ <close> = stubborn while true do end end)()",
        "local c = coroutine.create(hold) coroutine.resume(c) coroutine.close(c)",
        "table.sort({1, 2}, function() while true do end end)",
        "while true do pcall(string.find, ('a'):rep(99), ('a*'):rep(30) .. 'b') end",
        "coroutine.wrap(function() for _ in ('a'):rep(99):gmatch(('a-'):rep(30) .. 'b') do end end)()",
        "local _ = ('a'):rep(99):gsub(('a*'):rep(30) .. 'b', '')",
        "table.move({}, 1, 1 << 60, 2)",
        "local _ = (''):rep(1 << 60)",
    };
    const char *setup = "local stubborn local function hold() local _ <close> = stubborn coroutine.yield() end\n"
                        "stubborn = setmetatable({}, {__close = function() while true do end end}) function update()";
    struct timeval period = {.tv_usec = 4000};
    assert_int_equal(
        sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_NODEFER | SA_RESTART}, NULL), 0);
    assert_int_equal(setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL), 0);
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        assert_game_fails("main.lua:2: the frame was stopped after running for over 5 seconds",
                          .main = test_format("%s %s end", setup, loops[i]));
    assert_game_fails("conf.lua:1: the frame was stopped", .main = "", .conf = "while true do end");
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
}

static void the_command_has_a_timer(void **state) {
    (void)state;
    const char *game = test_folder();
    test_write_text(game, "main.lua", "\nlocal _ = ('a'):rep(99):find(('a*'):rep(30) .. 'b')");
    test_result result = test_tilebeam("run", game, "--headless", "--timeout", "1");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "main.lua:2: the frame was stopped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_frame_is_stopped_with_its_line),
        cmocka_unit_test(the_command_has_a_timer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
