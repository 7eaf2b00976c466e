/* Loads a game's scripts, and numbers them so that a tag can name a line of one. */
#include "game_internal.h"

#include <string.h>

enum { LINE_BITS = 20, MAX_SCRIPTS = (1 << (32 - LINE_BITS)) - 1 };

/* From 1; 0 if it has not been loaded. */
static uint32_t script_number(const tlb_game *game, const char *path) {
    for (size_t i = 0; i < game->script_count; i++)
        if (!strcmp(game->scripts[i], path))
            return (uint32_t)i + 1;
    return 0;
}

static void number_script(tlb_game *game, const char *path) {
    tlb_allocator allocator = game->loader.allocator;
    if (script_number(game, path) || game->script_count == MAX_SCRIPTS ||
        !tlb_reserve(allocator, &game->scripts, &game->script_capacity, game->script_count + 1, sizeof(char *)))
        return;
    char *copy = tlb_new(allocator, strlen(path) + 1, 1);
    if (copy)
        game->scripts[game->script_count++] = strcpy(copy, path);
}

void tlb_release_scripts(tlb_game *game) {
    for (size_t i = 0; i < game->script_count; i++)
        tlb_delete(game->loader.allocator, game->scripts[i], strlen(game->scripts[i]) + 1, 1);
    tlb_delete(game->loader.allocator, game->scripts, game->script_capacity, sizeof(char *));
}

tlb_tag tlb_script_tag(void *user) {
    tlb_game *game = user;
    lua_Debug frame;
    for (int level = 0; lua_getstack(game->running, level, &frame); level++) {
        lua_getinfo(game->running, "Sl", &frame);
        uint32_t number = frame.source[0] == '@' ? script_number(game, frame.source + 1) : 0;
        if (number && frame.currentline > 0 && frame.currentline < 1 << LINE_BITS)
            return number << LINE_BITS | (uint32_t)frame.currentline;
    }
    return 0;
}

const char *tlb_game_place(const tlb_game *game, tlb_tag tag, int *line) {
    size_t number = tag >> LINE_BITS;
    *line = (int)(tag & ((1u << LINE_BITS) - 1));
    return number && number <= game->script_count ? game->scripts[number - 1] : NULL;
}

static int push_bytes(lua_State *L) {
    const tlb_bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, (const char *)bytes->data, bytes->size);
    return 1;
}

bool tlb_push_script_text(lua_State *L, const char *path, bool required) {
    tlb_game *game = tlb_game_of(L);
    tlb_bytes bytes;
    tlb_error err;
    tlb_status status = tlb_file_read_text(&game->loader, path, &bytes, &err);
    if (status == TLB_ERR_IO && !required)
        return false;
    if (status != TLB_OK && status != TLB_ERR_MEMORY && !strcmp(path, game->reading))
        luaL_error(L, "%s", err.message);
    tlb_api_check(L, status, &err);
    lua_pushcfunction(L, push_bytes);
    lua_pushlightuserdata(L, &bytes);
    int failure = lua_pcall(L, 1, 1, 0);
    tlb_bytes_release(game->loader.allocator, &bytes);
    return failure ? lua_error(L) : true;
}

void tlb_compile_script(lua_State *L, const char *path) {
    tlb_game *game = tlb_game_of(L);
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    if (text[0] == LUA_SIGNATURE[0])
        luaL_error(L, "%s:1: this is compiled Lua, and a game may hold only source", path);
    size_t skipped = text[0] == '#' ? strcspn(text, "\r\n") : 0;
    game->has_weak_tables |= strstr(text, "__mode") != NULL;
    number_script(game, path);
    if (luaL_loadbufferx(L, text + skipped, size - skipped, lua_pushfstring(L, "@%s", path), "t") != LUA_OK)
        lua_error(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

/* Pushes the compiled module and returns its path, which it leaves on the stack beneath. */
static const char *load_module(lua_State *L, const char *name) {
    const char *stem = luaL_gsub(L, luaL_gsub(L, name, "\\", "/"), ".", "/");
    if (stem[0] == '/' || strstr(stem, "//") || strchr(stem, ':'))
        luaL_error(L, "module '%s' is not in the game's folder: name modules from the top, as in 'enemies.bat'", name);
    static const char *const endings[] = {".lua", "/init.lua"};
    for (size_t i = 0; i < TLB_COUNT_OF(endings); i++) {
        const char *path = lua_pushfstring(L, "%s%s", stem, endings[i]);
        if (tlb_push_script_text(L, path, false)) {
            tlb_compile_script(L, path);
            return path;
        }
    }
    luaL_error(L, "module '%s' not found: the game has no %s.lua and no %s/init.lua%s", name, stem, stem,
               tlb_path_has_extension(name, ".lua") ? " (leave '.lua' out of the name)" : "");
    return NULL;
}

int tlb_lua_require(lua_State *L) {
    enum { NAME = 1, LOADED };
    const char *name = luaL_checkstring(L, NAME);
    lua_settop(L, NAME);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, LOADED, name);
    if (lua_toboolean(L, -1))
        return 1;
    const char *path = load_module(L, name);
    lua_pushvalue(L, NAME);
    lua_pushstring(L, path);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1) && lua_getfield(L, LOADED, name) == LUA_TNIL)
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, name);
    lua_pushstring(L, path);
    return 2;
}
