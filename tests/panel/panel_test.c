/* The LCD path against the simulated panel of examples/lcd, which knows nothing of the planner. */
#include "driver.h"
#include "support.h"

#include <string.h>

typedef uint16_t picture[PANEL_HEIGHT][PANEL_WIDTH];
static panel screen;
static picture before, after;

static void write_block(int left, int top, int width, int height) {
    panel_command(&screen, PANEL_SET_COLUMNS);
    panel_data(&screen, (uint8_t[]){0, left, 0, left + width - 1}, 4);
    panel_command(&screen, PANEL_SET_ROWS);
    panel_data(&screen, (uint8_t[]){0, top, 0, top + height - 1}, 4);
    panel_command(&screen, PANEL_WRITE);
    for (int i = 0; i < width * height; i++)
        panel_data(&screen, (uint8_t[]){0x12, 0x34}, 2);
}

/* A line takes 100 us and a byte 1 us, so 10 rows of 100 pixels take 2,011 us, and the scan is on them from 10,000 us
 * to 11,000 us. */
static void the_panel_notices_a_tear(void **state) {
    (void)state;
    static const struct {
        int start_us;
        bool torn;
    } cases[] = {{7000, false}, {9500, true}, {9900, true}, {10500, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        screen = (panel){.refresh_us = 24000, .bus_hz = 8000000};
        panel_wait_until(&screen, cases[i].start_us);
        write_block(0, 100, 100, 10);
        assert_int_equal(panel_now_us(&screen), cases[i].start_us + 2011);
        assert_int_equal(panel_saw_tear(screen.rectangle), cases[i].torn);
        panel_wait_until(&screen, 23999);
        assert_int_equal(screen.glass[100][0], cases[i].start_us < 10000 ? 0x1234 : 0);
        assert_int_equal(screen.glass[109][99], cases[i].start_us < 9000 ? 0x1234 : 0);
    }
}

static void count_mixed_scans(void *user, const panel *seen) {
    *(int *)user += memcmp(seen->glass, before, sizeof before) != 0 && memcmp(seen->glass, after, sizeof after) != 0;
}

static void list_boxes(tlb_list *list, const tlb_rect *boxes, int count, tlb_color ground) {
    tlb_list_clear(list);
    tlb_list_set(list, tlb_rect_everywhere(), ground);
    for (int i = 0; i < count; i++)
        tlb_list_fill(list, boxes[i], TLB_RGBA(40 * i, 255 - 9 * i, 77 * i, 200), TLB_BLEND_NONE);
}

static void promises_hold_on_any_panel(void **state) {
    (void)state;
    int promises[3] = {0};
    for (uint64_t seed = 1; seed <= 24; seed++) {
        test_random random = {seed};
        int mixed = 0;
        screen = (panel){.sideways = seed & 1,
                         .backward = seed & 2,
                         .refresh_us = test_between(&random, 9000, 25000),
                         .blank_lines = test_between(&random, 0, 20),
                         .bus_hz = (uint32_t)test_between(&random, 2000, 3000) * 1000 << seed / 4 % 6,
                         .refreshed = count_mixed_scans,
                         .user = &mixed};
        tlb_lcd_desc desc = driver_desc(&screen, tlb_heap_allocator());
        desc.max_rects = seed % 5 ? 0 : 6;
        tlb_lcd *lcd;
        assert_ok(tlb_lcd_create(&desc, &lcd, &test_error));
        tlb_list list = {.allocator = desc.allocator};
        tlb_rect boxes[16] = {{0}};
        memset(after, 0, sizeof after);
        for (int frame = 0; frame < 10; frame++) {
            for (int moves = test_between(&random, 1, 8); moves--;)
                boxes[test_next(&random) % 16] =
                    (tlb_rect){test_between(&random, -9, 319), test_between(&random, -9, 239),
                               test_between(&random, 1, 40), test_between(&random, 1, 40)};
            list_boxes(&list, boxes, 16, frame < 7 ? TLB_RGB(0, 0, 90) : TLB_RGB(90, 0, 0));
            memcpy(before, after, sizeof after);
            tlb_pass pass = {&list, {after, PANEL_WIDTH, PANEL_HEIGHT, sizeof after[0], TLB_RGB565}};
            assert_ok(tlb_render(NULL, &pass, 1, &test_error));

            frame_result result;
            mixed = 0;
            int64_t pulse_us = panel_now_us(&screen) / screen.refresh_us * screen.refresh_us;
            assert_ok(driver_show(&screen, lcd, &list, true, &result, &test_error));
            require(panel_now_us(&screen) <= pulse_us + result.plan.end_us, "seed %d: it ended late", (int)seed);
            panel_wait_until(&screen, panel_now_us(&screen) + 2 * screen.refresh_us + test_between(&random, 0, 25000));
            require(!result.broken_promises, "seed %d, frame %d: a promise was broken", (int)seed, frame);
            require(result.plan.promise == TLB_LCD_TORN || !result.torn_rects, "seed %d: a tear", (int)seed);
            require(result.plan.promise != TLB_LCD_CLEAN || !mixed, "seed %d: a scan mixed two frames", (int)seed);
            assert_memory_equal(screen.glass, after, sizeof after);
            promises[result.plan.promise]++;
        }
        tlb_list_release(&list);
        tlb_lcd_destroy(lcd);
    }
    require(promises[0] > 50 && promises[1] > 10 && promises[2] > 5, "only %d, %d and %d of each promise", promises[0],
            promises[1], promises[2]);
}

/* A full frame is 1,228,800 bits. Following the scan gives it under two refreshes, so 36.9 MHz is too slow for a clean
 * one. A slice of 32 rows is 163,840 bits, and the scan is away from it for 14.4 ms, which needs 11.4 MHz. */
static void the_planner_says_when_the_bus_is_too_slow(void **state) {
    (void)state;
    static const struct {
        uint32_t mhz;
        tlb_lcd_promise promise;
    } cases[] = {
        {80, TLB_LCD_CLEAN}, {45, TLB_LCD_CLEAN}, {36, TLB_LCD_STAGGERED}, {12, TLB_LCD_STAGGERED}, {11, TLB_LCD_TORN}};
    tlb_list list = {.allocator = tlb_heap_allocator()};
    list_boxes(&list, NULL, 0, TLB_RGB(255, 0, 0));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int waits = 0; waits < 2; waits++) {
            screen = (panel){.refresh_us = 16667, .bus_hz = cases[i].mhz * 1000000};
            tlb_lcd_desc desc = driver_desc(&screen, tlb_heap_allocator());
            tlb_lcd *lcd;
            frame_result result;
            assert_ok(tlb_lcd_create(&desc, &lcd, &test_error));
            assert_ok(driver_show(&screen, lcd, &list, waits, &result, &test_error));
            assert_int_equal(result.plan.promise, cases[i].promise);
            assert_int_equal(result.plan.bytes, sizeof(picture));
            assert_int_equal(result.torn_rects > 0, !waits || cases[i].promise == TLB_LCD_TORN);
            tlb_lcd_destroy(lcd);
        }
    }
    tlb_list_release(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_panel_notices_a_tear),
                                       cmocka_unit_test(promises_hold_on_any_panel),
                                       cmocka_unit_test(the_planner_says_when_the_bus_is_too_slow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
