/* A table's first key, for `next(t)` on a table that has changed. A search finds it. A large table that is asked again
 * and again, as a list of work is, gets a heap of its keys, and each key that it gains is added to that. Keys that have
 * been cleared are dropped when they come to the top. */
#include "keys.h"

enum { HEAP = LIST };
/* A heap begins with how many keys it has, how many of them are in place, and how many it may have. */
enum { COUNT = 1, PLACED, MOST, TOP };
enum { SEARCHES_BEFORE_HEAP = 3 };

static lua_Integer figure(lua_State *L, int heap, int which) {
    lua_rawgeti(L, heap, which);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void set_figure(lua_State *L, int heap, int which, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, heap, which);
}

/* Pushes the table of heaps, or nil after a full collection has dropped it. */
static bool push_heaps(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
    bool found = lua_rawgeti(L, -1, HEAPS) != LUA_TNIL;
    lua_remove(L, -2);
    return found;
}

/* Lua's API cannot push its own values, so this one passes through a table. No collection can come between. */
static void push_own_value(lua_State *L, const void *value) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
    luaH_setint(L, (void *)lua_topointer(L, -1), PASSING_VALUE, (void *)value);
    lua_rawgeti(L, -1, PASSING_VALUE);
    lua_pushboolean(L, false);
    lua_rawseti(L, -3, PASSING_VALUE);
    lua_remove(L, -2);
}

/* It runs where Lua might call a metamethod, so it has four spare stack places, and must not move the stack. */
void tlb_add_to_heap(lua_State *L, void *table, const void *key) {
    tlb_block_note *note = tlb_note_of(table);
    const int top = lua_gettop(L);
    /* Until the key is in, since running out of memory would leave it out. */
    note->has_heap = false;
    if (push_heaps(L)) {
        push_own_value(L, &(tlb_lua_value){.object = table, .tag = TLB_LUA_TABLE_TAG});
        lua_Integer count = lua_rawget(L, -2) == LUA_TNIL ? -1 : figure(L, -1, COUNT);
        lua_remove(L, -2);
        if (count >= 0 && count < figure(L, -1, MOST)) {
            push_own_value(L, key);
            lua_rawseti(L, -2, TOP + count);
            set_figure(L, top + 1, COUNT, count + 1);
            note->has_heap = true;
        }
    }
    lua_settop(L, top);
}

static sort_key key_in_heap(lua_State *L, lua_Integer place) {
    lua_rawgeti(L, HEAP, TOP + place);
    sort_key key = key_at(L, -1);
    lua_pop(L, 1);
    return key;
}

static void move_key(lua_State *L, lua_Integer from, lua_Integer to) {
    lua_rawgeti(L, HEAP, TOP + from);
    lua_rawseti(L, HEAP, TOP + to);
}

/* Pops a key into the gap at `place`, or as far above it as it belongs. */
static void raise_key(lua_State *L, lua_Integer place) {
    const sort_key key = key_at(L, -1);
    for (; place; place = (place - 1) / 2) {
        const sort_key parent = key_in_heap(L, (place - 1) / 2);
        if (!is_before(&key, &parent))
            break;
        move_key(L, (place - 1) / 2, place);
    }
    lua_rawseti(L, HEAP, TOP + place);
}

/* The gap sinks to the bottom, and the key at `last` rises from there. */
static void drop_top(lua_State *L, lua_Integer last) {
    lua_Integer gap = 0;
    for (lua_Integer child; (child = 2 * gap + 1) < last; gap = child) {
        const sort_key left = key_in_heap(L, child), right = key_in_heap(L, child + 1);
        child += child + 1 < last && is_before(&right, &left);
        move_key(L, child, gap);
    }
    lua_rawgeti(L, HEAP, TOP + last);
    raise_key(L, gap);
}

static int push_entry_at_key(lua_State *L) {
    lua_settop(L, KEY);
    if (lua_isnil(L, KEY))
        return 1;
    /* The key may have been given as 2.0, which a table keeps as 2. */
    int whole = 0;
    lua_Integer integer = lua_type(L, KEY) == LUA_TNUMBER ? lua_tointegerx(L, KEY, &whole) : 0;
    if (whole) {
        lua_pushinteger(L, integer);
        lua_replace(L, KEY);
    }
    lua_pushvalue(L, KEY);
    lua_rawget(L, TABLE);
    return 2;
}

static void take_from_heap(lua_State *L, tlb_block_note *note) {
    note->has_heap = false;
    lua_Integer count = figure(L, HEAP, COUNT);
    for (lua_Integer place = figure(L, HEAP, PLACED); place < count; place++) {
        lua_rawgeti(L, HEAP, TOP + place);
        raise_key(L, place);
    }
    for (; count; drop_top(L, --count)) {
        lua_settop(L, HEAP);
        lua_rawgeti(L, HEAP, TOP);
        if (lua_rawget(L, TABLE) != LUA_TNIL) {
            lua_rawgeti(L, HEAP, TOP);
            lua_replace(L, KEY);
            break;
        }
    }
    set_figure(L, HEAP, COUNT, count);
    set_figure(L, HEAP, PLACED, count);
    note->has_heap = true;
}

/* Its keys are put in place when it is first used. */
static void make_heap(lua_State *L, tlb_block_note *note, int count) {
    lua_createtable(L, TOP + count, 0);
    set_figure(L, HEAP, PLACED, 0);
    set_figure(L, HEAP, MOST, 2 * (lua_Integer)count);
    lua_Integer place = TOP;
    for (lua_pushnil(L); lua_next(L, TABLE); lua_rawseti(L, HEAP, place++))
        lua_copy(L, -2, -1);
    set_figure(L, HEAP, COUNT, place - TOP);
    if (!push_heaps(L)) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, tlb_game_of(L)->key_lists);
        tlb_new_weak_table(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, HEAPS);
    }
    lua_pushvalue(L, TABLE);
    lua_pushvalue(L, HEAP);
    lua_rawset(L, -3);
    note->has_heap = true;
}

static void search(lua_State *L, tlb_block_note *note) {
    sort_key least = {0};
    int count = 0;
    for (lua_pushnil(L); lua_next(L, TABLE); count++) {
        lua_pop(L, 1);
        sort_key key = key_at(L, -1);
        if (!count || is_before(&key, &least)) {
            least = key;
            lua_copy(L, -1, KEY);
        }
    }
    if (count <= FEW_KEYS)
        return;
    if (note->searches == SEARCHES_BEFORE_HEAP) {
        note->searches = 0;
        make_heap(L, note, count);
    } else {
        note->searches++;
    }
}

static bool push_heap(lua_State *L) {
    if (!push_heaps(L))
        return false;
    lua_pushvalue(L, TABLE);
    bool found = lua_rawget(L, -2) != LUA_TNIL;
    lua_replace(L, HEAP);
    return found;
}

int tlb_push_least_entry(lua_State *L, tlb_block_note *note) {
    lua_settop(L, KEY);
    if (note->has_heap && push_heap(L)) {
        take_from_heap(L, note);
    } else {
        note->has_heap = false;
        lua_settop(L, KEY);
        search(L, note);
    }
    return push_entry_at_key(L);
}
