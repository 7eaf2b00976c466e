/* table.sort as a merge sort: equal items keep their order, and a list that is nearly in order is quick. */
#include "game_internal.h"

#include <limits.h>
#include <string.h>

enum { LIST = 1, BEFORE, ITEMS };

typedef struct sorter {
    lua_State *L;
    bool has_function;
    uint32_t *spare;
} sorter;

static bool comes_before(const sorter *sort, uint32_t a, uint32_t b) {
    lua_State *L = sort->L;
    if (sort->has_function)
        lua_pushvalue(L, BEFORE);
    lua_rawgeti(L, ITEMS, a);
    lua_rawgeti(L, ITEMS, b);
    if (sort->has_function)
        lua_call(L, 2, 1);
    bool before = sort->has_function ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_settop(L, ITEMS + 1);
    return before;
}

static void merge_sort(const sorter *sort, uint32_t *places, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2;
    merge_sort(sort, places, half);
    merge_sort(sort, places + half, count - half);
    if (count > 8 && !comes_before(sort, places[half], places[half - 1]))
        return;
    uint32_t *early = memcpy(sort->spare, places, half * sizeof *places);
    for (size_t left = 0, right = half, to = 0; left < half; to++)
        places[to] = right < count && comes_before(sort, places[right], early[left]) ? places[right++] : early[left++];
}

int tlb_lua_sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    sorter sort = {.L = L, .has_function = !lua_isnoneornil(L, BEFORE)};
    if (sort.has_function)
        luaL_checktype(L, BEFORE, LUA_TFUNCTION);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length < INT_MAX / 8, LIST, "array too big");
    if (length < 2)
        return 0;
    uint32_t count = (uint32_t)length;
    lua_settop(L, BEFORE);
    lua_createtable(L, (int)count, 0);
    uint32_t *places = lua_newuserdatauv(L, (count + count / 2) * sizeof *places, 0);
    sort.spare = places + count;
    for (uint32_t i = 1; i <= count; i++) {
        places[i - 1] = i;
        lua_geti(L, LIST, i);
        lua_rawseti(L, ITEMS, i);
    }
    merge_sort(&sort, places, count);
    for (uint32_t i = 1; i <= count; i++) {
        lua_rawgeti(L, ITEMS, places[i - 1]);
        lua_seti(L, LIST, i);
    }
    return 0;
}
