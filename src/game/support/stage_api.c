/* The arguments of the `stage` module. */
#include "support/stage_api.h"

#include "real.h"

#include <string.h>

tlb_color tlb_color_of_floats(const float rgba[4]) {
    return TLB_RGBA(tlb_hold(rgba[0], 0, 255), tlb_hold(rgba[1], 0, 255), tlb_hold(rgba[2], 0, 255),
                    tlb_hold(rgba[3], 0, 255));
}

tlb_color tlb_opt_rgba(lua_State *L, int arg) {
    if (lua_isnoneornil(L, arg))
        return TLB_RGB(255, 255, 255);
    float rgba[4];
    for (int i = 0; i < 4; i++)
        rgba[i] = i < 3 ? tlb_check_float(L, arg + i) : tlb_opt_float(L, arg + i, 255);
    return tlb_color_of_floats(rgba);
}

void tlb_check_floats(lua_State *L, int arg, const char *what, size_t least, size_t most, float *out) {
    arg = lua_absindex(L, arg);
    size_t count = lua_istable(L, arg) ? lua_rawlen(L, arg) : 0;
    if (!lua_istable(L, arg) || count < least || count > most)
        luaL_error(L, "%s must be a list of %d numbers", what, (int)most);
    for (size_t i = 0; i < count; i++) {
        lua_Number value = lua_rawgeti(L, arg, (lua_Integer)i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : 1e99;
        if (!(tlb_magnitude(value) <= 1e30))
            luaL_error(L, "item %d of %s is not a finite number", (int)i + 1, what);
        out[i] = (float)value;
        lua_pop(L, 1);
    }
}

bool tlb_check_options(lua_State *L, int arg, const char *const *keys) {
    if (lua_isnoneornil(L, arg))
        return false;
    luaL_checktype(L, arg, LUA_TTABLE);
    for (lua_pushnil(L); tlb_api_next(L, arg); lua_pop(L, 1)) {
        const char *const *key = keys;
        while (*key && !(lua_type(L, -2) == LUA_TSTRING && !strcmp(*key, lua_tostring(L, -2))))
            key++;
        if (!*key)
            luaL_error(L, "unknown option '%s'", luaL_tolstring(L, -2, NULL));
    }
    return true;
}

static float number_option(lua_State *L, int table, const char *key, float fallback) {
    int type = lua_getfield(L, table, key);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !(lua_tonumber(L, -1) >= 0 && lua_tonumber(L, -1) <= 1e9)))
        luaL_error(L, "%s must be a number from 0 to 1e9", key);
    float value = type == LUA_TNIL ? fallback : (float)lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

tlb_text_style tlb_opt_text_style(lua_State *L, int arg, tlb_text_style style) {
    static const char *const keys[] = {"wrap", "align", "line_spacing", NULL};
    static const char *const aligns[] = {"left", "center", "right", NULL};
    if (!tlb_check_options(L, arg, keys))
        return style;
    style.wrap = number_option(L, arg, "wrap", 0);
    style.line_spacing = number_option(L, arg, "line_spacing", 1);
    style.align = (tlb_align)tlb_choice_option(L, arg, "align", aligns);
    return style;
}

int tlb_choice_option(lua_State *L, int table, const char *key, const char *const *choices) {
    int choice = 0;
    if (lua_getfield(L, table, key) != LUA_TNIL) {
        const char *text = luaL_tolstring(L, -1, NULL);
        while (choices[choice] && strcmp(choices[choice], text) != 0)
            choice++;
        if (!choices[choice])
            luaL_error(L, "%s is '%s', but must be '%s', '%s' or '%s'", key, text, choices[0], choices[1], choices[2]);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return choice;
}

static bool list_option(lua_State *L, int table, const char *key, size_t count, float *out) {
    bool given = lua_getfield(L, table, key) != LUA_TNIL;
    if (given)
        tlb_check_floats(L, -1, key, count, count, out);
    lua_pop(L, 1);
    return given;
}

tlb_stage_sprite tlb_check_stage_sprite(lua_State *L, int arg, int options) {
    static const char *const keys[] = {"offset", "scale", "coord", NULL};
    tlb_stage_sprite sprite = {0};
    if (tlb_check_options(L, options, keys)) {
        list_option(L, options, "offset", 2, sprite.offset);
        list_option(L, options, "coord", 4, sprite.coord);
        if (list_option(L, options, "scale", 2, sprite.scale) && sprite.scale[0] == 0)
            sprite.scale[1] = 1; /* nothing, and not the default that two zeros mean in C */
    }
    /* Last, since reading options may run the game's code, which may remove a layer. */
    sprite.bitmap = tlb_check_texture(L, arg);
    return sprite;
}

tlb_lua_object *tlb_check_object(lua_State *L, int arg) {
    return luaL_checkudata(L, arg, "StageObject");
}

void tlb_push_objects(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "stage objects");
}
