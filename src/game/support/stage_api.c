/* The arguments of the `stage` module. */
#include "support/stage_api.h"

#include "real.h"

#include <string.h>

tlb_color tlb_opt_color(lua_State *L, int arg) {
    return tlb_arg_with_alpha(L, arg + 1, tlb_arg_color(L, arg, "the colour", TLB_RGB(255, 255, 255)));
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

int tlb_opt_choice(lua_State *L, int index, const char *what, const char *const *choices) {
    if (lua_isnoneornil(L, index))
        return 0;
    for (int choice = 0; lua_type(L, index) == LUA_TSTRING && choices[choice]; choice++)
        if (!strcmp(choices[choice], lua_tostring(L, index)))
            return choice;
    return luaL_error(L, "%s is '%s', but must be '%s', '%s' or '%s'", what, luaL_tolstring(L, index, NULL), choices[0],
                      choices[1], choices[2]);
}

static float opt_measure(lua_State *L, int index, const char *what) {
    double value = tlb_arg_number(L, index, what, 0);
    if (!(value >= 0 && value <= 1e9))
        luaL_error(L, "%s must be a number from 0 to 1e9", what);
    return (float)value;
}

tlb_text_style tlb_opt_text_style(lua_State *L, int arg, tlb_text_style style) {
    enum { WRAP, ALIGN, LINE_SPACING };
    static const char *const names[] = {"wrap", "align", "line_spacing", NULL};
    static const char *const aligns[] = {"left", "center", "right", NULL};
    if (lua_isnoneornil(L, arg))
        return style;
    int first = tlb_arg_options(L, arg, names);
    style.wrap = opt_measure(L, first + WRAP, "wrap");
    style.align = (tlb_align)tlb_opt_choice(L, first + ALIGN, "align", aligns);
    style.line_spacing = opt_measure(L, first + LINE_SPACING, "line_spacing");
    lua_settop(L, first - 1);
    return style;
}

tlb_stage_sprite tlb_check_stage_sprite(lua_State *L, int arg, int options) {
    enum { OFFSET, SCALE, COORD };
    static const char *const names[] = {"offset", "scale", "coord", NULL};
    tlb_stage_sprite sprite = {.bitmap = tlb_check_texture(L, arg), .scale = {1, 1}};
    if (lua_isnoneornil(L, options))
        return sprite;
    float *const lists[] = {sprite.offset, sprite.scale, sprite.coord};
    int first = tlb_arg_options(L, options, names);
    for (int i = OFFSET; i <= COORD; i++)
        if (!lua_isnil(L, first + i))
            tlb_check_floats(L, first + i, names[i], i == COORD ? 4 : 2, i == COORD ? 4 : 2, lists[i]);
    if (sprite.scale[0] == 0)
        sprite.scale[1] = 1; /* nothing, and not the default that two zeros mean in C */
    lua_settop(L, first - 1);
    return sprite;
}

tlb_lua_object *tlb_check_object(lua_State *L, int arg) {
    return luaL_checkudata(L, arg, "StageObject");
}

void tlb_push_objects(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "stage objects");
}
