/* A small world for tests, drawn as text. */
#ifndef TEST_ACTORS_WORLD_H
#define TEST_ACTORS_WORLD_H

#include "support.h"
#include "tilebeam/actors.h"

#define PX(pixels) ((int64_t)((pixels) * (double)TLB_ONE))

extern tlb_phy *phy;

int world_setup(void **state);
/* Fails on a leak. */
int world_teardown(void **state);
#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, world_setup, world_teardown)

/* Rows of 8x8 cells, ending in NULL. '#' is solid and '-' one-way. '/' is a slope and 'N' the same tile mirrored;
 * 'a' and 'b' rise half as fast; 'v' is a sloped ceiling. */
tlb_terrain *world_tiles(const char *const *rows);
tlb_actor_handle world_add(tlb_actor actor);
tlb_actor *world_actor(tlb_actor_handle handle);
void world_steps(int count);

#endif
