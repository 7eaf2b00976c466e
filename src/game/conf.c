/* conf.lua: the table that chooses a game's console and names its window. */
#include "game_internal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *const common_keys[] = {"console", "title", "id", "scale", "fullscreen", "crt", NULL};
static const char *const screen_keys[] = {"width", "height", "format", NULL};
static const char text_key[] = "conf.lua's text";

static bool is_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/* A table does not remember its lines, so this looks for "key =" outside comments. */
static int line_of_key(const char *text, const char *key) {
    size_t length = strlen(key);
    int line = 1;
    bool in_comment = false;
    for (const char *at = text; *at; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        in_comment = !ends_line && (in_comment || !strncmp(at, "--", 2));
        if (!in_comment && (at == text || !is_word(at[-1])) && !strncmp(at, key, length) &&
            at[length + strspn(at + length, " \t\"']")] == '=')
            return line;
    }
    return 1;
}

int tlb_conf_error(lua_State *L, const char *key, const char *format, ...) {
    lua_getfield(L, LUA_REGISTRYINDEX, text_key);
    lua_pushfstring(L, "conf.lua:%d: ", line_of_key(luaL_optstring(L, -1, ""), key));
    va_list values;
    va_start(values, format);
    lua_pushvfstring(L, format, values);
    va_end(values);
    lua_concat(L, 2);
    return lua_error(L);
}

static int refuse_value(lua_State *L, int value, const char *key, const char *wanted) {
    const char *quote = lua_type(L, value) == LUA_TSTRING ? "\"" : "";
    const char *shown = luaL_tolstring(L, value, NULL);
    return tlb_conf_error(L, key, "%s is %s%s%s, but must be %s", key, quote, shown, quote, wanted);
}

int32_t tlb_conf_integer(lua_State *L, int conf, const char *key, int32_t fallback, int32_t low, int32_t high) {
    int type = lua_getfield(L, conf, key), top = lua_gettop(L), whole;
    lua_Integer value = lua_tointegerx(L, top, &whole);
    if (type != LUA_TNIL && (!whole || value < low || value > high))
        refuse_value(L, top, key, lua_pushfstring(L, "a whole number from %d to %d", (int)low, (int)high));
    lua_pop(L, 1);
    return type == LUA_TNIL ? fallback : (int32_t)value;
}

static const char *push_joined(lua_State *L, const char *const *words) {
    lua_pushliteral(L, "");
    for (const char *const *word = words; word && *word; word++) {
        lua_pushfstring(L, "%s%s", word == words ? "" : ", ", *word);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

int tlb_conf_choice(lua_State *L, int conf, const char *key, const char *const *choices) {
    int type = lua_getfield(L, conf, key), top = lua_gettop(L);
    const char *given = type == LUA_TNIL ? choices[0] : luaL_tolstring(L, top, NULL);
    for (int i = 0; choices[i]; i++) {
        if (!strcasecmp(given, choices[i])) {
            lua_settop(L, top - 1);
            return i;
        }
    }
    return refuse_value(L, top, key, lua_pushfstring(L, "one of %s", push_joined(L, choices)));
}

bool tlb_conf_boolean(lua_State *L, int conf, const char *key, bool fallback) {
    int type = lua_getfield(L, conf, key);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        refuse_value(L, lua_gettop(L), key, "true or false");
    bool value = type == LUA_TNIL ? fallback : lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

/* Leaves `out` alone if the key is missing. */
static void read_text(lua_State *L, int conf, const char *key, char *out, size_t size) {
    int type = lua_getfield(L, conf, key), top = lua_gettop(L);
    if (type != LUA_TNIL && (type != LUA_TSTRING || lua_rawlen(L, top) >= size))
        refuse_value(L, top, key, lua_pushfstring(L, "a string of under %d bytes", (int)size));
    if (type != LUA_TNIL)
        strcpy(out, lua_tostring(L, top));
    lua_pop(L, 1);
}

static bool is_among(const char *key, const char *const *keys) {
    while (keys && *keys && strcmp(*keys, key) != 0)
        keys++;
    return keys && *keys;
}

/* A console with one screen has no use for its size or format, but a game may well state them. */
static bool restates_screen(lua_State *L, int value, const char *key) {
    const tlb_surface *screen = tlb_console_picture(tlb_game_of(L)->console);
    if (!strcmp(key, "format") && lua_type(L, value) == LUA_TSTRING)
        return screen->format == TLB_RGB565 && !strcasecmp(lua_tostring(L, value), "rgb565");
    return (!strcmp(key, "width") && lua_tointeger(L, value) == screen->width) ||
           (!strcmp(key, "height") && lua_tointeger(L, value) == screen->height);
}

/* `declared` is the game's own console, whose keys stay legal when another is tried from outside. */
static void check_keys(lua_State *L, int conf, const tlb_game_console *declared) {
    const tlb_game_console *used = tlb_game_of(L)->kind;
    for (lua_pushnil(L); tlb_api_next(L, conf); lua_pop(L, 2)) {
        const char *key = luaL_tolstring(L, -2, NULL);
        if (is_among(key, screen_keys) && used != declared)
            continue;
        if (is_among(key, common_keys) || is_among(key, used->conf_keys) || is_among(key, declared->conf_keys) ||
            restates_screen(L, -2, key))
            continue;
        const char *common = push_joined(L, common_keys), *own = push_joined(L, used->conf_keys);
        tlb_conf_error(L, key, "the %s console has no setting '%s': it has %s%s%s", used->name, key, common,
                       *own ? ", " : "", own);
    }
}

static int push_conf(lua_State *L) {
    if (!tlb_push_script_text(L, "conf.lua", false)) {
        lua_newtable(L);
        return lua_gettop(L);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, text_key);
    tlb_compile_script(L, "conf.lua");
    lua_call(L, 0, 1);
    if (!lua_istable(L, -1))
        luaL_error(L, "conf.lua:1: it must return a table, as in: return {console = \"open\"}");
    return lua_gettop(L);
}

static void read_common(lua_State *L, int conf, tlb_game_conf *out) {
    read_text(L, conf, "title", out->title, sizeof out->title);
    read_text(L, conf, "id", out->id, sizeof out->id);
    /* It names the folder of the game's saves, on any file system. */
    if (out->id[0] == '.' || out->id[strspn(out->id, "abcdefghijklmnopqrstuvwxyz0123456789_-.")])
        tlb_conf_error(L, "id", "id is \"%s\", but may hold only a-z, 0-9, '_', '-' and, after the first, '.'",
                       out->id);
    out->scale = tlb_conf_integer(L, conf, "scale", 0, 1, 32);
    out->fullscreen = tlb_conf_boolean(L, conf, "fullscreen", false);
    out->crt = tlb_conf_boolean(L, conf, "crt", false);
}

void tlb_read_conf(lua_State *L) {
    tlb_game *game = tlb_game_of(L);
    int conf = push_conf(L);
    char name[64] = "vga";
    read_text(L, conf, "console", name, sizeof name);
    const tlb_game_console *declared;
    tlb_error err;
    if (tlb_find_console(name, &declared, &err) != TLB_OK)
        tlb_conf_error(L, "console", "%s", err.message);
    tlb_api_check(L, tlb_find_console(game->desc.console ? game->desc.console : name, &game->kind, &err), &err);
    read_common(L, conf, &game->conf);
    tlb_console_desc desc = {.allocator = game->loader.allocator,
                             .renderer = game->desc.renderer,
                             .report = game->desc.report ? &game->report : NULL};
    game->console = game->kind->create(L, conf, &desc);
    check_keys(L, conf, declared);
    lua_settop(L, conf - 1);
}
