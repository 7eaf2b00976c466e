/* The length operator. Lua may give any border of a list with holes, and picks one by how the table lies in memory,
 * which depends on addresses and on the collector. Ours depends on the contents and the last length alone. */
#include "hooks.h"
#include "memory.h"

void tlb_hook_size(lua_State *L, void *table, unsigned array_size, unsigned hash_size) {
    luaH_resize(L, table, array_size, hash_size);
    tlb_note_of(table)->length = array_size;
}

/* So #{1, nil, 3} is 3, as games expect of a constructor. */
void tlb_hook_size_array(lua_State *L, void *table, unsigned array_size) {
    luaH_resizearray(L, table, array_size);
    tlb_note_of(table)->length = array_size;
}

static bool has(void *table, lua_Integer key) {
    return (luaH_getint(table, key)->tag & 0x0F) != LUA_TNIL;
}

static lua_Integer border_between(void *table, lua_Integer present, lua_Integer absent) {
    while (absent - present > 1) {
        lua_Integer middle = present + (absent - present) / 2;
        *(has(table, middle) ? &present : &absent) = middle;
    }
    return present;
}

static lua_Integer border_near(void *table, lua_Integer last) {
    if (last && !has(table, last))
        return last == 1 || has(table, last - 1) ? last - 1 : border_between(table, 0, last);
    for (lua_Integer present = last; present < LUA_MAXINTEGER;) {
        lua_Integer step = present > last ? present - last : 1;
        lua_Integer next = step < LUA_MAXINTEGER - present ? present + step : LUA_MAXINTEGER;
        if (!has(table, next))
            return border_between(table, present, next);
        present = next;
    }
    return LUA_MAXINTEGER;
}

lua_Unsigned tlb_hook_length(void *table) {
    tlb_block_note *note = tlb_note_of(table);
    note->length = border_near(table, note->length);
    return (lua_Unsigned)note->length;
}
