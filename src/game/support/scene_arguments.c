#include "scene_arguments.h"

#include "tilebeam/shapes.h"

#include <math.h>
#include <string.h>

static int refuse_option(lua_State *L, int key, const char *const *names) {
    const char *shown = luaL_tolstring(L, key, NULL);
    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (const char *const *name = names; *name; name++) {
        luaL_addstring(&known, name == names ? "" : name[1] ? ", " : " and ");
        luaL_addstring(&known, *name);
    }
    luaL_pushresult(&known);
    return luaL_error(L, "there is no option '%s': there are %s", shown, lua_tostring(L, -1));
}

static int index_of_option(lua_State *L, int key, const char *const *names) {
    const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "";
    for (int i = 0; names[i]; i++)
        if (text[0] == names[i][0] && !strcmp(text, names[i]))
            return i;
    return -1;
}

int tlb_arg_options(lua_State *L, int arg, const char *const *names) {
    bool absent = lua_isnoneornil(L, arg);
    int count = 0, first = lua_gettop(L) + 1;
    while (names[count])
        count++;
    luaL_checkstack(L, count + LUA_MINSTACK, "options");
    if (!absent && !lua_istable(L, arg))
        luaL_error(L, "the options are a %s, but must be a table", luaL_typename(L, arg));
    lua_settop(L, first + count - 1);
    if (absent)
        return first;
    bool all_known = true;
    for (lua_pushnil(L); lua_next(L, arg);) {
        int index = index_of_option(L, -2, names);
        all_known &= index >= 0;
        if (index >= 0)
            lua_copy(L, -1, first + index);
        lua_pop(L, 1);
    }
    /* In the order that games see, so that the message is the same on every run. */
    if (!all_known)
        for (lua_pushnil(L); tlb_api_next(L, arg); lua_pop(L, 1))
            if (index_of_option(L, -2, names) < 0)
                refuse_option(L, lua_gettop(L) - 1, names);
    return first;
}

double tlb_arg_number(lua_State *L, int index, const char *what, double fallback) {
    int is_number;
    double number = lua_tonumberx(L, index, &is_number);
    if (!is_number && !lua_isnoneornil(L, index))
        luaL_error(L, "%s is a %s, but must be a number", what, luaL_typename(L, index));
    return is_number ? number : fallback;
}

int32_t tlb_arg_integer(lua_State *L, int index, const char *what, int32_t fallback, int32_t low, int32_t high) {
    return lua_isnoneornil(L, index) ? fallback : tlb_api_integer(L, index, what, low, high);
}

int32_t tlb_arg_pixel(lua_State *L, int index, const char *what) {
    return tlb_round_pixel(tlb_arg_number(L, index, what, 0));
}

tlb_color tlb_arg_color(lua_State *L, int index, const char *what, tlb_color fallback) {
    if (lua_isnoneornil(L, index))
        return fallback;
    if (!lua_istable(L, index))
        return (tlb_color)tlb_api_integer(L, index, what, 0, 0xFFFFFF) | 0xFF000000u;
    int table = lua_absindex(L, index), first = lua_gettop(L) + 1;
    for (int i = 1; i <= 3; i++)
        if (lua_rawgeti(L, table, i) != LUA_TNUMBER)
            luaL_error(L, "%s must be 0xRRGGBB, or three numbers {r, g, b}", what);
    tlb_color color = tlb_api_color(L, first);
    lua_pop(L, 3);
    return color;
}

tlb_color tlb_arg_with_alpha(lua_State *L, int index, tlb_color color) {
    int32_t alpha = tlb_round_pixel(tlb_arg_number(L, index, "the alpha", 1) * 255);
    return (color & 0xFFFFFF) | (tlb_color)tlb_clamp(alpha, 0, 255) << 24;
}

tlb_flags tlb_arg_flags(lua_State *L, int index) {
    return (tlb_flags)tlb_arg_integer(L, index, "the flags", 0, 0, INT32_MAX);
}

int32_t tlb_arg_length(lua_State *L, int index, const char *what, int32_t most) {
    if (!lua_istable(L, index))
        luaL_error(L, "%s must be a list, not a %s", what, luaL_typename(L, index));
    lua_Unsigned length = lua_rawlen(L, index);
    if (length > (lua_Unsigned)most)
        luaL_error(L, "%s has %I entries, over the limit of %d", what, (lua_Integer)length, (int)most);
    return (int32_t)length;
}

int64_t tlb_fixed_place(double pixels) {
    return fabs(pixels) < 0x1p45 ? (int64_t)floor(pixels * TLB_ONE + 0.5) : INT64_MAX / 2;
}

bool tlb_fixed_number(double number, tlb_fixed *out) {
    bool fits = fabs(number) <= INT16_MAX;
    *out = fits ? tlb_round_pixel(number * TLB_ONE) : 0;
    return fits;
}

bool tlb_fixed_angle(double radians, tlb_fixed *out) {
    double turns = radians / 6.283185307179586;
    return tlb_fixed_number(turns - floor(turns), out);
}

tlb_placement tlb_arg_placement(lua_State *L, int first, double x, double y, double pivot_x, double pivot_y) {
    enum { ANGLE, SCALE, SCALE_X, SCALE_Y, PIVOT_X, PIVOT_Y };
    tlb_placement place = {.x = tlb_fixed_place(x), .y = tlb_fixed_place(y)};
    place.pivot_x = tlb_fixed_place(tlb_arg_number(L, first + PIVOT_X, "pivot_x", pivot_x));
    place.pivot_y = tlb_fixed_place(tlb_arg_number(L, first + PIVOT_Y, "pivot_y", pivot_y));
    double scale = tlb_arg_number(L, first + SCALE, "the scale", 1);
    tlb_fixed_number(scale * tlb_arg_number(L, first + SCALE_X, "scale_x", 1), &place.scale_x);
    tlb_fixed_number(scale * tlb_arg_number(L, first + SCALE_Y, "scale_y", 1), &place.scale_y);
    if (!tlb_fixed_angle(tlb_arg_number(L, first + ANGLE, "the angle", 0), &place.angle))
        place.scale_x = 0;
    return place;
}

static void read_spans(lua_State *L, int list, int32_t top, tlb_span *spans, int32_t height) {
    int32_t count = tlb_arg_length(L, list, "spans", 2 * TLB_MAX_SIZE) / 2;
    for (int32_t y = 0; y < height; y++) {
        int64_t index = (int64_t)y - top;
        spans[y] = (tlb_span){0};
        if (index < 0 || index >= count)
            continue;
        lua_rawgeti(L, list, 2 * index + 1);
        lua_rawgeti(L, list, 2 * index + 2);
        spans[y].x = tlb_arg_pixel(L, -2, "a span's x");
        spans[y].width = tlb_arg_pixel(L, -1, "a span's width");
        lua_pop(L, 2);
    }
}

tlb_window tlb_arg_window(lua_State *L, int arg, tlb_span *spans) {
    enum { X, Y, WIDTH, HEIGHT, RADIUS, SPANS, INVERTED };
    static const char *const names[] = {"x", "y", "width", "height", "radius", "spans", "inverted", NULL};
    int first = tlb_arg_options(L, arg, names);
    tlb_console_info screen = tlb_console_about(tlb_api_console(L));
    int32_t x = tlb_arg_pixel(L, first + X, "x"), y = tlb_arg_pixel(L, first + Y, "y");
    tlb_window window = {{0, 0, screen.width, screen.height}, spans, screen.height, lua_toboolean(L, first + INVERTED)};
    if (!lua_isnil(L, first + SPANS)) {
        read_spans(L, first + SPANS, y, spans, screen.height);
    } else if (!lua_isnil(L, first + RADIUS)) {
        int32_t radius = tlb_min(tlb_arg_pixel(L, first + RADIUS, "the radius"), 1 << 29);
        for (int32_t line = 0; line < screen.height; line++) {
            int32_t reach = tlb_circle_reach(radius, (int64_t)line - y);
            spans[line] = (tlb_span){tlb_saturate((int64_t)x - reach), 2 * reach + 1};
        }
    } else {
        window.spans = NULL;
        window.area = (tlb_rect){x, y, screen.width, screen.height};
        window.area.width = tlb_round_pixel(tlb_arg_number(L, first + WIDTH, "the width", screen.width));
        window.area.height = tlb_round_pixel(tlb_arg_number(L, first + HEIGHT, "the height", screen.height));
    }
    return window;
}

void *tlb_push_kept_block(lua_State *L, int keeper, const char *name, size_t size) {
    keeper = lua_absindex(L, keeper);
    if (lua_getfield(L, keeper, name) == LUA_TNIL) {
        lua_pop(L, 1);
        memset(lua_newuserdatauv(L, size, 0), 0, size);
        lua_pushvalue(L, -1);
        lua_setfield(L, keeper, name);
    }
    return lua_touserdata(L, -1);
}
