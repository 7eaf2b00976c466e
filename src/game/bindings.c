/* Turns the API's tables into Lua's globals and metatables, for one console. */
#include "game_internal.h"

#include <ctype.h>
#include <string.h>

/* Upvalues: the entry's name, and the consoles that have it. */
static int refuse_call(lua_State *L) {
    char names[128];
    return luaL_error(L, "%s is not on the %s console, only on %s; conf.lua chooses the console",
                      lua_tostring(L, lua_upvalueindex(1)), tlb_game_of(L)->kind->name,
                      tlb_console_names((unsigned)lua_tointeger(L, lua_upvalueindex(2)), names, sizeof names));
}

/* Upvalues: the module's state, the type's methods, and the module's own __index. */
static int index_method_or_field(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(2)) != LUA_TNIL)
        return 1;
    lua_pop(L, 1);
    return lua_tocfunction(L, lua_upvalueindex(3))(L);
}

/* Pushes a type's metatable, then its methods. Games cannot reach the first, so they cannot call a __gc. */
static void push_type(lua_State *L, const char *name) {
    if (luaL_newmetatable(L, name)) {
        lua_pushstring(L, name);
        lua_setfield(L, -2, "__metatable");
        luaL_getsubtable(L, -1, "methods");
        lua_setfield(L, -2, "__index");
    }
    lua_getfield(L, -1, "methods");
}

/* Pushes the table that holds the entry, and returns the entry's key in it. */
static const char *push_home(lua_State *L, const char *name) {
    const char *colon = strchr(name, ':');
    if (colon) {
        push_type(L, lua_pushlstring(L, name, (size_t)(colon - name)));
        if (!strncmp(colon + 1, "__", 2))
            lua_pop(L, 1);
        return colon + 1;
    }
    lua_pushglobaltable(L);
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        const char *part = lua_pushlstring(L, name, (size_t)(dot - name));
        luaL_getsubtable(L, -2, part);
    }
    return name;
}

static void bind_entry(lua_State *L, const tlb_api_entry *entry, void *state) {
    const char *key = push_home(L, entry->name);
    if (!entry->call) {
        lua_pushinteger(L, entry->value);
    } else if (strcmp(key, "__index") != 0) {
        lua_pushlightuserdata(L, state);
        lua_pushcclosure(L, entry->call, 1);
    } else {
        lua_pushlightuserdata(L, state);
        lua_getfield(L, -2, "methods");
        lua_pushcfunction(L, entry->call);
        lua_pushcclosure(L, index_method_or_field, 3);
    }
    lua_setfield(L, -2, key);
}

static void bind_refusal(lua_State *L, const tlb_api_entry *entry, unsigned consoles) {
    const char *key = push_home(L, entry->name);
    if (!strncmp(key, "__", 2))
        return;
    int home = lua_gettop(L);
    if (lua_getfield(L, home, key) != LUA_TNIL && lua_getupvalue(L, -1, 2))
        consoles |= (unsigned)lua_tointeger(L, -1);
    lua_pushstring(L, entry->name);
    lua_pushinteger(L, consoles);
    lua_pushcclosure(L, refuse_call, 2);
    lua_setfield(L, home, key);
}

/* Entries are bound from the highest of these down, so that the later replace the earlier. */
enum { ELSEWHERE = 6 };

static int turn_of(unsigned consoles, unsigned here) {
    return consoles & here ? __builtin_popcount(consoles & TLB_ON_ALL) : ELSEWHERE;
}

static void bind_module(lua_State *L, const tlb_api_module *module, void *state, int turn) {
    int top = lua_gettop(L);
    for (const tlb_api_entry *entry = module->entries; entry < module->entries + module->entry_count; entry++) {
        unsigned consoles = tlb_entry_consoles(module, entry);
        bool only_describes = isupper((unsigned char)entry->name[0]) && !strchr(entry->name, ':');
        if (turn_of(consoles, tlb_api_console_bit(L)) != turn || only_describes)
            continue;
        if (turn == ELSEWHERE && entry->call)
            bind_refusal(L, entry, consoles);
        else
            bind_entry(L, entry, state);
        lua_settop(L, top);
    }
}

void tlb_bind_api(lua_State *L) {
    for (int turn = ELSEWHERE; turn > 0; turn--)
        for (size_t i = 0; tlb_api_modules[i]; i++)
            bind_module(L, tlb_api_modules[i], tlb_game_of(L)->states[i], turn);
}
