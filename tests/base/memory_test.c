/* Errors, allocators and rectangles. */
#include "support.h"

#include "base_internal.h"

#include <string.h>

static void an_error_reads_file_line_message(void **state) {
    (void)state;
    assert_int_equal(tlb_fail_at(&test_error, TLB_ERR_FORMAT, "cave.tmx", 41, "tile %d", 900), TLB_ERR_FORMAT);
    assert_string_equal(test_error_text(), "cave.tmx:41: tile 900");
    tlb_error_set(&test_error, TLB_ERR_IO, test_error.file, 0, "in the map: %s", test_error.message);
    assert_string_equal(test_error_text(), "cave.tmx: in the map: tile 900");
    assert_int_equal(tlb_fail_memory(&test_error, "a layer"), TLB_ERR_MEMORY);
    assert_string_equal(test_error_text(), "out of memory for a layer");
    assert_int_equal(tlb_fail(NULL, TLB_ERR_LIMIT, "nobody asked"), TLB_ERR_LIMIT);
}

static void an_arena_aligns_and_runs_out(void **state) {
    (void)state;
    _Alignas(64) uint8_t memory[128];
    tlb_arena arena = {memory, sizeof memory};
    tlb_allocator allocator = tlb_arena_allocator(&arena);
    assert_ptr_equal(allocator.alloc(&arena, 3, 1), memory);
    assert_ptr_equal(allocator.alloc(&arena, 8, 64), memory + 64);
    assert_null(allocator.alloc(&arena, 57, 1));
    assert_null(allocator.alloc(&arena, SIZE_MAX, 1));
    assert_ptr_equal(allocator.alloc(&arena, 56, 1), memory + 72);
}

static void the_heap_aligns(void **state) {
    (void)state;
    tlb_allocator heap = tlb_heap_allocator();
    for (size_t align = 1; align <= 4096; align *= 2) {
        uint8_t *block = heap.alloc(heap.user, 100, align);
        require(block && (uintptr_t)block % align == 0, "no block aligned to %zu", align);
        heap.release(heap.user, memset(block, 1, 100), 100);
    }
    assert_null(heap.alloc(heap.user, SIZE_MAX, 64));
    assert_null(tlb_new(heap, SIZE_MAX / 2, 4));
}

static void a_pool_releases_one_block_or_all(void **state) {
    (void)state;
    test_heap heap = {0};
    tlb_pool pool = {.parent = test_allocator(&heap)};
    tlb_allocator allocator = tlb_pool_allocator(&pool);
    void *blocks[3];
    for (int i = 0; i < 3; i++)
        blocks[i] = tlb_new_pixels(allocator, 1000, 1);
    assert_int_equal((uintptr_t)blocks[1] % 64, 0);
    size_t three = heap.live_bytes;
    tlb_delete(allocator, blocks[1], 1000, 1);
    assert_int_equal(heap.live_bytes, three / 3 * 2);

    tlb_pool *home = tlb_new(allocator, 1, sizeof *home);
    require(home, "no memory");
    *home = pool;
    tlb_pool_release(home);
    assert_int_equal(heap.live_bytes, 0);
}

static void a_failed_reserve_keeps_the_array(void **state) {
    (void)state;
    test_heap heap = {.fail_at = 2};
    int *numbers = NULL;
    size_t capacity = 0;
    require(tlb_reserve(test_allocator(&heap), &numbers, &capacity, 3, sizeof *numbers) && numbers, "no memory");
    numbers[2] = 7;
    assert_false(tlb_reserve(test_allocator(&heap), &numbers, &capacity, 4, sizeof *numbers));
    assert_int_equal(capacity, 3);
    assert_true(tlb_reserve(test_allocator(&heap), &numbers, &capacity, 4, sizeof *numbers));
    assert_true(capacity == 6 && numbers[2] == 7 && numbers[5] == 0);
    tlb_delete(test_allocator(&heap), numbers, capacity, sizeof *numbers);
}

static void rectangles_meet_and_join_at_any_values(void **state) {
    (void)state;
    static const struct {
        tlb_rect a, b, met, joined;
    } cases[] = {
        {{0, 0, 10, 10}, {5, -5, 10, 10}, {5, 0, 5, 5}, {0, -5, 15, 15}},
        {{0, 0, 10, 10}, {10, 0, 10, 10}, {0}, {0, 0, 20, 10}},
        {{1, 2, 3, 4}, {50, 50, -5, 9}, {0}, {1, 2, 3, 4}},
        {{INT32_MAX - 1, 0, INT32_MAX, 1}, {INT32_MIN, 0, INT32_MAX, 1}, {0}, {INT32_MIN, 0, INT32_MAX, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tlb_rect met = tlb_rect_intersect(cases[i].a, cases[i].b), joined = tlb_rect_union(cases[i].a, cases[i].b);
        assert_memory_equal(&met, &cases[i].met, sizeof met);
        assert_memory_equal(&joined, &cases[i].joined, sizeof joined);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_reads_file_line_message),
        cmocka_unit_test(an_arena_aligns_and_runs_out),
        cmocka_unit_test(the_heap_aligns),
        cmocka_unit_test(a_pool_releases_one_block_or_all),
        cmocka_unit_test(a_failed_reserve_keeps_the_array),
        cmocka_unit_test(rectangles_meet_and_join_at_any_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
