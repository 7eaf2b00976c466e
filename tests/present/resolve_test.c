/* Damage inside the command that turns two planes of indices into colours. */
#include "resolve.h"
#include "support.h"
#include "tilebeam/damage.h"

static tlb_rect damage_of(tlb_damage *damage, tlb_resolve resolve, int32_t sprite_x) {
    static const uint8_t pixels[4] = {1, 1, 1, 1};
    static const tlb_bitmap sprite = {.image = {pixels, NULL, 2, 2, 2, TLB_INDEX8}};
    tlb_list lists[3];
    uint64_t memory[3][16];
    for (int i = 0; i < 3; i++)
        lists[i] = (tlb_list){.memory = (uint8_t *)memory[i], .capacity = sizeof memory[i]};
    resolve.background = &lists[0];
    tlb_list_set(&lists[0], tlb_rect_everywhere(), 0);
    tlb_list_blit(&lists[1], &sprite, sprite_x, 20, 0);
    resolve.sprites = &lists[1];
    tlb_list_resolve(&lists[2], &resolve, tlb_rect_everywhere());
    assert_ok(tlb_damage_find(damage, &lists[2], &test_error));
    int32_t count;
    const tlb_rect *rects = tlb_damage_rects(damage, &count);
    tlb_rect all = {0};
    while (count--)
        all = tlb_rect_union(all, rects[count]);
    return all;
}

#define assert_rect(rect, ...) assert_memory_equal((tlb_rect[]){rect}, (&(tlb_rect){__VA_ARGS__}), sizeof(tlb_rect))

static void a_moved_sprite_damages_only_its_places(void **state) {
    (void)state;
    tlb_damage *damage;
    assert_ok(tlb_damage_create(&(tlb_damage_desc){.width = 64, .height = 48, .allocator = tlb_heap_allocator()},
                                &damage, &test_error));
    tlb_palette palette = {0};
    uint8_t modes[256] = {0};
    tlb_resolve resolve = {.palette = &palette, .modes = modes};
    damage_of(damage, resolve, 20);
    assert_rect(damage_of(damage, resolve, 20), 0, 0, 0, 0);
    assert_rect(damage_of(damage, resolve, 21), 20, 20, 3, 2);
    modes[1] = TLB_RESOLVE_SHADOW;
    assert_rect(damage_of(damage, resolve, 21), 0, 0, 64, 48);
    tlb_palette_set(&palette, 1, TLB_RGB(9, 9, 9));
    assert_rect(damage_of(damage, resolve, 21), 0, 0, 64, 48);
    resolve.sky_count = 2;
    assert_rect(damage_of(damage, resolve, 21), 0, 0, 64, 48);
    tlb_damage_destroy(damage);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_moved_sprite_damages_only_its_places)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
