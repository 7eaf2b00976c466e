/* `next` and `pairs` in an order that depends on the keys alone: 1, 2, 3..., the other integers, fractions, strings,
 * booleans, then objects by age.
 *
 * A step from i to i + 1 needs no state. For the keys after that run a table has a sorted list, which stays good until
 * the table gains a key. Keys that have been cleared since are stepped over. Most small tables are walked only once, so
 * for its first walk a table borrows a list that all share. */
#include "keys.h"

/* A list begins with the serial number of its table, and the place before its first key that is still there. */
enum { OWNER = 1, FIRST_PLACE };
/* A changed table's freshness counts the times that its first key was found by a search, which is cheaper than a sort.
 */
enum { CHANGED = 0, SORTED = 8 };

/* Only after the key is in: a collection for want of memory could spoil the slot that Lua has found for it. */
static void note_key(lua_State *L, void *table, const void *key) {
    tlb_block_note *note = tlb_note_of(table);
    note->freshness = CHANGED;
    if (note->has_heap)
        tlb_add_to_heap(L, table, key);
}

void tlb_hook_set(lua_State *L, void *table, const void *key, void *value) {
    luaH_set(L, table, key, value);
    note_key(L, table, key);
}

void tlb_hook_set_index(lua_State *L, void *table, lua_Integer key, void *value) {
    luaH_setint(L, table, key, value);
    note_key(L, table, &(tlb_lua_value){.integer = key, .tag = TLB_LUA_INTEGER_TAG});
}

void tlb_hook_finish_set(lua_State *L, void *table, const void *key, const void *slot, void *value) {
    luaH_finishset(L, table, key, slot, value);
    note_key(L, table, key);
}

/* Readies a walk by next_after_run. It starts past the part of the run that Lua keeps as an array. */
static void start_after_run(lua_State *L, uint32_t run) {
    uint32_t array = luaH_realasize(lua_topointer(L, TABLE)), skipped = run < array ? run : array;
    if (skipped)
        lua_pushinteger(L, skipped);
    else
        lua_pushnil(L);
}

static bool next_after_run(lua_State *L, uint32_t run) {
    while (lua_next(L, TABLE)) {
        lua_pop(L, 1);
        if (!run || !lua_isinteger(L, -1) || (lua_Unsigned)lua_tointeger(L, -1) - 1 >= run)
            return true;
    }
    return false;
}

/* Moves each of the list's keys from its `place` to where it now is in `keys`, one cycle at a time. */
static void rearrange_list(lua_State *L, sort_key *keys, uint32_t count) {
    for (uint32_t start = 0; start < count; start++) {
        if (keys[start].place == start)
            continue;
        lua_rawgeti(L, LIST, FIRST_PLACE + 1 + start);
        for (uint32_t to = start, from; keys[to].place != to; to = from) {
            from = keys[to].place;
            keys[to].place = to;
            if (from != start)
                lua_rawgeti(L, LIST, FIRST_PLACE + 1 + from);
            lua_rawseti(L, LIST, FIRST_PLACE + 1 + to);
        }
    }
}

/* A merge sort. `spare` has room for half of the keys. */
static void sort_keys(sort_key *keys, uint32_t count, sort_key *spare) {
    if (count <= 8) {
        for (uint32_t i = 1, to; i < count; i++) {
            const sort_key key = keys[i];
            for (to = i; to && is_before(&key, &keys[to - 1]); to--)
                keys[to] = keys[to - 1];
            keys[to] = key;
        }
        return;
    }
    const uint32_t half = count / 2;
    sort_keys(keys, half, spare);
    sort_keys(keys + half, count - half, spare);
    const sort_key *left = memcpy(spare, keys, half * sizeof *keys), *right = keys + half, *end = keys + count;
    while (left < spare + half)
        *keys++ = right < end && is_before(right, left) ? *right++ : *left++;
}

/* Pushes the shared list, with nothing after `count` keys. */
static void borrow_list(lua_State *L, uint32_t count) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
    if (lua_rawgeti(L, LIST, SHARED_LIST) == LUA_TNIL) {
        lua_createtable(L, FIRST_PLACE + FEW_KEYS, 0);
        lua_pushvalue(L, -1);
        lua_rawseti(L, LIST, SHARED_LIST);
    }
    lua_copy(L, -1, LIST);
    for (uint32_t place = FIRST_PLACE + 1 + count; lua_rawgeti(L, LIST, place) != LUA_TNIL; place++) {
        lua_settop(L, LIST);
        lua_pushnil(L);
        lua_rawseti(L, LIST, place);
    }
    lua_settop(L, LIST);
}

static void fill_list(lua_State *L, const tlb_block_note *note, uint32_t run, uint32_t count) {
    lua_pushinteger(L, (lua_Integer)note->serial);
    lua_rawseti(L, LIST, OWNER);
    lua_pushinteger(L, FIRST_PLACE);
    lua_rawseti(L, LIST, FIRST_PLACE);
    sort_key few[FEW_KEYS + FEW_KEYS / 2];
    sort_key *keys = count <= FEW_KEYS ? few : lua_newuserdatauv(L, ((size_t)count + count / 2) * sizeof *keys, 0);
    uint32_t found = 0;
    for (start_after_run(L, run); found < count && next_after_run(L, run); found++) {
        keys[found] = key_at(L, -1);
        keys[found].place = found;
        lua_pushvalue(L, -1);
        lua_rawseti(L, LIST, FIRST_PLACE + 1 + found);
    }
    sort_keys(keys, found, keys + count);
    rearrange_list(L, keys, found);
    lua_settop(L, LIST);
}

/* Leaves the new list at LIST, or nil if the table is all one run. */
static void sort_table(lua_State *L, tlb_block_note *note) {
    lua_settop(L, KEY);
    uint32_t run = 0, count = 0;
    for (; lua_rawgeti(L, TABLE, run + 1) != LUA_TNIL; run++)
        lua_settop(L, KEY);
    lua_settop(L, KEY);
    /* The shared list would keep objects alive after their table. */
    bool borrows = !note->was_sorted;
    for (start_after_run(L, run); next_after_run(L, run); count++)
        borrows = borrows && count < FEW_KEYS && lua_type(L, -1) <= LUA_TSTRING;
    if (!count)
        lua_pushnil(L);
    else if (borrows)
        borrow_list(L, count);
    else
        lua_createtable(L, (int)count + FIRST_PLACE, 0);
    if (count)
        fill_list(L, note, run, count);
    if (!borrows && (count || note->has_list)) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
        lua_pushvalue(L, TABLE);
        lua_pushvalue(L, LIST);
        lua_rawset(L, -3);
        lua_settop(L, LIST);
    }
    note->run = run;
    note->has_list = count > 0;
    note->borrows = borrows;
    note->was_sorted = true;
    note->freshness = SORTED;
}

/* Replaces the `key_lists` at LIST with the table's list. False if it has been dropped, or lent to another table. */
static bool find_list(lua_State *L, const tlb_block_note *note) {
    if (!note->borrows)
        lua_pushvalue(L, TABLE);
    if ((note->borrows ? lua_rawgeti(L, LIST, SHARED_LIST) : lua_rawget(L, LIST)) == LUA_TNIL)
        return false;
    lua_copy(L, -1, LIST);
    return !note->borrows || (lua_rawgeti(L, LIST, OWNER) && lua_tointeger(L, -1) == (lua_Integer)note->serial);
}

static void push_list(lua_State *L, tlb_block_note *note) {
    if (note->has_list) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
        if (!find_list(L, note)) {
            note->has_list = false;
            note->freshness = CHANGED;
        }
    }
    lua_settop(L, LIST);
}

/* The last place of the list whose key is not after KEY. */
static uint32_t find_place(lua_State *L) {
    sort_key wanted = key_at(L, KEY);
    uint32_t low = FIRST_PLACE, high = (uint32_t)lua_rawlen(L, LIST);
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        lua_rawgeti(L, LIST, middle);
        sort_key key = key_at(L, -1);
        lua_pop(L, 1);
        if (!is_before(&wanted, &key))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int push_entry_after(lua_State *L, tlb_block_note *note, uint32_t place) {
    while (lua_rawgeti(L, LIST, ++place) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL) {
            note->cursor = place;
            return 2;
        }
        lua_pop(L, 2);
    }
    return 1;
}

static int push_first_listed_entry(lua_State *L, tlb_block_note *note) {
    lua_rawgeti(L, LIST, FIRST_PLACE);
    uint32_t place = (uint32_t)lua_tointeger(L, -1);
    int results = push_entry_after(L, note, place);
    uint32_t gone = results == 2 ? note->cursor - 1 : (uint32_t)lua_rawlen(L, LIST);
    if (gone != place) {
        lua_pushinteger(L, gone);
        lua_rawseti(L, LIST, FIRST_PLACE);
    }
    return results;
}

static bool push_numbered_entry(lua_State *L, lua_Integer key) {
    lua_pushinteger(L, key);
    if (lua_rawgeti(L, TABLE, key) != LUA_TNIL)
        return true;
    lua_pop(L, 2);
    return false;
}

/* `counted` is KEY if that is a counting number, 0 at the start, and negative otherwise. */
static int next_by_list(lua_State *L, lua_Integer counted) {
    tlb_block_note *note = tlb_note_of(lua_topointer(L, TABLE));
    lua_settop(L, KEY);
    push_list(L, note);
    /* A walk that adds keys, which Lua leaves undefined, goes on through the old list and so comes to an end. */
    if (note->has_list && note->cursor && lua_rawgeti(L, LIST, note->cursor) && lua_rawequal(L, -1, KEY))
        return push_entry_after(L, note, note->cursor);
    if (note->freshness != SORTED) {
        if (counted == 0 && note->freshness + 1 < SORTED) {
            note->freshness = note->has_heap ? CHANGED : note->freshness + 1;
            return tlb_push_least_entry(L, note);
        }
        sort_table(L, note);
    }
    while (counted >= 0 && counted < note->run)
        if (push_numbered_entry(L, ++counted))
            return 2;
    if (!note->has_list) {
        lua_pushnil(L);
        return 1;
    }
    return lua_isnil(L, KEY) ? push_first_listed_entry(L, note) : push_entry_after(L, note, find_place(L));
}

int tlb_lua_next(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    int type = lua_type(L, KEY);
    lua_Integer counted = type == LUA_TNUMBER ? lua_tointeger(L, KEY) : 0;
    if (type <= LUA_TNIL)
        tlb_note_of(lua_topointer(L, TABLE))->cursor = 0;
    else if (counted <= 0 || counted == LUA_MAXINTEGER)
        return next_by_list(L, -1);
    return push_numbered_entry(L, counted + 1) ? 2 : next_by_list(L, counted);
}

bool tlb_api_next(lua_State *L, int table) {
    table = lua_absindex(L, table);
    lua_pushcfunction(L, tlb_lua_next);
    lua_pushvalue(L, table);
    lua_rotate(L, -3, 2);
    lua_call(L, 2, 2);
    if (!lua_isnil(L, -2))
        return true;
    lua_pop(L, 2);
    return false;
}

static int three_results(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

int tlb_lua_pairs(lua_State *L) {
    if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, TABLE);
        lua_callk(L, 1, 3, 0, three_results);
        return 3;
    }
    luaL_checktype(L, TABLE, LUA_TTABLE);
    /* A whole walk is coming, so a search for the first key would be wasted. */
    tlb_block_note *note = tlb_note_of(lua_topointer(L, TABLE));
    if (note->freshness != SORTED)
        note->freshness = SORTED - 1;
    lua_pushcfunction(L, tlb_lua_next);
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    return 3;
}
