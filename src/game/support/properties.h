/* Properties from a file, as plain Lua values. */
#ifndef TLB_GAME_PROPERTIES_H
#define TLB_GAME_PROPERTIES_H

#include "../api.h"
#include "tilebeam/map.h"

/* A record or a list becomes a new table. */
void tlb_push_property(lua_State *L, const tlb_property *property);
/* A new table, by name. */
void tlb_push_properties(lua_State *L, const tlb_properties *properties);

#endif
