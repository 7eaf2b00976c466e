/* What changes the whole picture. */
#include "../support/scene_arguments.h"
#include "tilebeam/consoles/prometeu.h"

#define BACKDROP_COLORS "tilebeam.backdrop colours"
#define BACKDROP_CALLBACK "tilebeam.backdrop callback"
#define SPRITE_SPANS "tilebeam.sprite spans"

static int set_fade(lua_State *L, tlb_status (*fade)(tlb_scene *, int32_t, tlb_color, tlb_error *)) {
    int32_t level = tlb_api_integer(L, 1, "the fade level", 0, TLB_NO_FADE);
    fade(tlb_arg_scene(L), level, lua_isnoneornil(L, 2) ? TLB_RGB(0, 0, 0) : tlb_api_color(L, 2), NULL);
    return 0;
}

static int gfx_scene_fade(lua_State *L) {
    return set_fade(L, tlb_scene_fade);
}

static int gfx_hud_fade(lua_State *L) {
    return set_fade(L, tlb_scene_hud_fade);
}

static int gfx_glow(lua_State *L) {
    int32_t strength = tlb_arg_integer(L, 1, "the strength", 0, 0, 255);
    int32_t threshold = tlb_arg_integer(L, 2, "the threshold", 160, 0, 255);
    tlb_error err;
    tlb_api_check(L, tlb_scene_set_glow(tlb_arg_scene(L), threshold, strength, &err), &err);
    return 0;
}

static int gfx_color_key(lua_State *L) {
    tlb_prometeu_color_key(tlb_api_console(L), tlb_api_color(L, 1));
    return 0;
}

static int32_t screen_height(lua_State *L) {
    return tlb_console_about(tlb_api_console(L)).height;
}

/* `source` is the index of a list of colours, or of a function that gives them. */
static void fill_backdrop(lua_State *L, int source) {
    int32_t count = screen_height(L);
    tlb_color *colors = tlb_push_kept_block(L, LUA_REGISTRYINDEX, BACKDROP_COLORS, (size_t)count * sizeof *colors);
    const int top = lua_gettop(L);
    if (!lua_isfunction(L, source))
        count = lua_isnil(L, source) ? 0 : tlb_min(count, tlb_arg_length(L, source, "the colours", INT32_MAX));
    for (int32_t y = 0; y < count; y++, lua_settop(L, top)) {
        if (lua_isfunction(L, source)) {
            lua_pushvalue(L, source);
            lua_pushinteger(L, y);
            lua_call(L, 1, 3);
        } else {
            lua_rawgeti(L, source, y + 1);
        }
        colors[y] = lua_isnoneornil(L, top + 2) ? tlb_arg_color(L, top + 1, "a line's colour", TLB_RGB(0, 0, 0))
                                                : tlb_api_color(L, top + 1);
    }
    tlb_error err;
    tlb_api_check(L, tlb_scene_set_backdrop_lines(tlb_arg_scene(L), colors, count, &err), &err);
}

static int gfx_backdrop_lines(lua_State *L) {
    lua_settop(L, 1);
    if (!lua_isfunction(L, 1)) {
        fill_backdrop(L, 1);
        lua_pushnil(L);
    }
    lua_setfield(L, LUA_REGISTRYINDEX, BACKDROP_CALLBACK);
    return 0;
}

static void run_backdrop_callback(lua_State *L, void *state) {
    (void)state;
    int top = lua_gettop(L);
    if (lua_getfield(L, LUA_REGISTRYINDEX, BACKDROP_CALLBACK) == LUA_TFUNCTION)
        fill_backdrop(L, top + 1);
    lua_settop(L, top);
}

static int gfx_sprite_window(lua_State *L) {
    lua_settop(L, 1);
    size_t size = (size_t)screen_height(L) * sizeof(tlb_span);
    tlb_window window = tlb_arg_window(L, 1, tlb_push_kept_block(L, LUA_REGISTRYINDEX, SPRITE_SPANS, size));
    tlb_error err;
    tlb_api_check(L, tlb_scene_set_sprite_window(tlb_arg_scene(L), lua_isnil(L, 1) ? NULL : &window, &err), &err);
    return 0;
}

static const tlb_api_entry entries[] = {
    {"gfx.scene_fade", gfx_scene_fade, 0, "fun(level: integer, r?: number, g?: number, b?: number)",
     "Fades all but the HUD toward a colour, by default black. Level 31 is no fade, and 0 is the colour alone.", 0},
    {"gfx.hud_fade", gfx_hud_fade, 0, "fun(level: integer, r?: number, g?: number, b?: number)",
     "The same, for the HUD's own pixels and nothing else.", 0},
    {"gfx.glow", gfx_glow, 0, "fun(strength?: integer, threshold?: integer)",
     "Blurs what is brighter than `threshold` (160) and adds it, under the fade and the HUD. Both are 0 to 255, and no "
     "strength is no glow.",
     0},
    {"gfx.color_key", gfx_color_key, 0, "fun(r: number, g: number, b: number)",
     "The colour that is a hole in every bank: magenta at the start.", TLB_ON_PROMETEU},
    {"gfx.backdrop_lines", gfx_backdrop_lines, 0, "fun(colors?: (integer|integer[])[]|function)",
     "A backdrop colour for each line from the top: a list, or a function of y, called after `draw`, that returns r, g "
     "and b.",
     TLB_ON_OPEN},
    {"gfx.sprite_window", gfx_sprite_window, 0, "fun(window?: table)",
     "As `Layer:window`, for all sprites, shapes and text.", TLB_ON_OPEN},
};

const tlb_api_module tlb_api_scene = {
    .title = "The whole scene",
    .consoles = TLB_ON_LAYERED,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
    .after_draw = run_backdrop_callback,
};
