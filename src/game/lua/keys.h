/* The order of a table's keys, for order.c and least.c. */
#ifndef TLB_KEYS_H
#define TLB_KEYS_H

#include "game_internal.h"
#include "hooks.h"

#include <string.h>

/* Stack places in `next`. */
enum { TABLE = 1, KEY, LIST };
/* What the game's `key_lists` has besides each table's sorted list. */
enum { SHARED_LIST = 1, HEAPS, PASSING_VALUE };
enum { FEW_KEYS = 32 };

typedef enum key_rank { COUNTING, INTEGER, FRACTION, STRING, BOOLEAN, OBJECT } key_rank;

typedef struct sort_key {
    uint64_t value; /* for a string, its first bytes */
    const char *text;
    size_t length;
    key_rank rank;
    uint32_t place;
} sort_key;

static inline sort_key number_key(lua_State *L, int index) {
    int whole;
    lua_Integer integer = lua_tointegerx(L, index, &whole);
    if (whole)
        return (sort_key){.rank = integer > 0 ? COUNTING : INTEGER, .value = (uint64_t)integer ^ UINT64_C(1) << 63};
    double number = lua_tonumber(L, index);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (sort_key){.rank = FRACTION, .value = number < 0 ? ~bits : bits | UINT64_C(1) << 63};
}

static inline sort_key key_at(lua_State *L, int index) {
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

static inline bool is_before(const sort_key *a, const sort_key *b) {
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->value != b->value)
        return a->value < b->value;
    int order = a->text && b->text ? memcmp(a->text, b->text, a->length < b->length ? a->length : b->length) : 0;
    return order ? order < 0 : a->length < b->length;
}

/* As next(TABLE), with no sorted list. */
int tlb_push_least_entry(lua_State *L, tlb_block_note *note);
/* For a table whose note says that it has a heap. `key` is one of Lua's own values. */
void tlb_add_to_heap(lua_State *L, void *table, const void *key);

#endif
