/* `next` and `pairs` in an order that depends on the keys alone: 1, 2, 3..., the other integers, fractions, strings,
 * booleans, then objects by age.
 *
 * A step from i to i + 1 needs no state. For the keys after that run a table has a sorted list, which stays good until
 * the table gains a key. Keys that have been cleared since are stepped over. */
#include "game_internal.h"
#include "hooks.h"

#include <stdlib.h>
#include <string.h>

/* Stack places in `next`. */
enum { TABLE = 1, KEY, LIST };
/* A list begins with the place before its first key that is still there. */
enum { FIRST_PLACE = 1 };
/* A changed table's freshness counts the times that its first key was found by a search, which is cheaper than a sort.
 */
enum { CHANGED = 0, SORTED = 8 };
enum { FEW_KEYS = 32 };

typedef enum key_rank { COUNTING, INTEGER, FRACTION, STRING, BOOLEAN, OBJECT } key_rank;

typedef struct sort_key {
    uint64_t value; /* for a string, its first bytes */
    const char *text;
    size_t length;
    key_rank rank;
    uint32_t place;
} sort_key;

void tlb_hook_set(lua_State *L, void *table, const void *key, void *value) {
    tlb_note_of(table)->freshness = CHANGED;
    luaH_set(L, table, key, value);
}

void tlb_hook_set_index(lua_State *L, void *table, lua_Integer key, void *value) {
    tlb_note_of(table)->freshness = CHANGED;
    luaH_setint(L, table, key, value);
}

void tlb_hook_finish_set(lua_State *L, void *table, const void *key, const void *slot, void *value) {
    tlb_note_of(table)->freshness = CHANGED;
    luaH_finishset(L, table, key, slot, value);
}

static sort_key number_key(lua_State *L, int index) {
    int whole;
    lua_Integer integer = lua_tointegerx(L, index, &whole);
    if (whole)
        return (sort_key){.rank = integer > 0 ? COUNTING : INTEGER, .value = (uint64_t)integer ^ UINT64_C(1) << 63};
    double number = lua_tonumber(L, index);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (sort_key){.rank = FRACTION, .value = number < 0 ? ~bits : bits | UINT64_C(1) << 63};
}

static sort_key key_at(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        return number_key(L, index);
    case LUA_TSTRING: {
        sort_key key = {.rank = STRING};
        key.text = lua_tolstring(L, index, &key.length);
        for (size_t i = 0; i < 8 && i < key.length; i++)
            key.value |= (uint64_t)(uint8_t)key.text[i] << (56 - 8 * i);
        return key;
    }
    case LUA_TBOOLEAN:
        return (sort_key){.rank = BOOLEAN, .value = (uint64_t)lua_toboolean(L, index)};
    default:
        return (sort_key){.rank = OBJECT, .value = tlb_object_serial(L, index)};
    }
}

static int compare_keys(const void *first, const void *second) {
    const sort_key *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    int order = a->text && b->text ? memcmp(a->text, b->text, a->length < b->length ? a->length : b->length) : 0;
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static int push_least_entry(lua_State *L) {
    lua_settop(L, KEY);
    sort_key least = {0};
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        lua_pop(L, 1);
        sort_key key = key_at(L, -1);
        if (lua_isnil(L, KEY) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -1, KEY);
        }
    }
    if (lua_isnil(L, KEY))
        return 1;
    lua_pushvalue(L, KEY);
    lua_rawget(L, TABLE);
    return 2;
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

static void push_sorted_list(lua_State *L, uint32_t run, uint32_t count) {
    lua_createtable(L, (int)count + FIRST_PLACE, 0);
    lua_pushinteger(L, FIRST_PLACE);
    lua_rawseti(L, LIST, FIRST_PLACE);
    sort_key few[FEW_KEYS], *keys = count <= FEW_KEYS ? few : lua_newuserdatauv(L, count * sizeof *keys, 0);
    uint32_t found = 0;
    for (start_after_run(L, run); found < count && next_after_run(L, run); found++) {
        keys[found] = key_at(L, -1);
        keys[found].place = found;
        lua_pushvalue(L, -1);
        lua_rawseti(L, LIST, FIRST_PLACE + 1 + found);
    }
    qsort(keys, found, sizeof *keys, compare_keys);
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
    for (start_after_run(L, run); next_after_run(L, run);)
        count++;
    if (count)
        push_sorted_list(L, run, count);
    else
        lua_pushnil(L);
    if (count || note->has_list) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
        lua_pushvalue(L, TABLE);
        lua_pushvalue(L, LIST);
        lua_rawset(L, -3);
        lua_settop(L, LIST);
    }
    note->run = run;
    note->has_list = count > 0;
    note->freshness = SORTED;
}

static void push_list(lua_State *L, tlb_block_note *note) {
    if (note->has_list) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
        lua_pushvalue(L, TABLE);
        if (lua_rawget(L, -2) == LUA_TNIL) {
            note->has_list = false;
            note->freshness = CHANGED;
        }
        lua_copy(L, -1, LIST);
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
        if (compare_keys(&key, &wanted) <= 0)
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
            note->freshness++;
            return push_least_entry(L);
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
