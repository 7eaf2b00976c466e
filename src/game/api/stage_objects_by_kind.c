/* What only some kinds of the stage's objects have. */
#include "real.h"
#include "support/stage_api.h"

static int object_sprite(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    tlb_stage_sprite sprite = tlb_check_stage_sprite(L, 2, 3);
    TLB_STAGE_CALL(L, tlb_object_set_sprite(o->stage, o->handle, &sprite, &err));
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, TLB_HOLDS_ART);
    return 1;
}

static void check_four(lua_State *L, int arg, float out[4]) {
    for (int i = 0; i < 4; i++)
        out[i] = tlb_check_float(L, arg + i);
}

static int object_coord(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    float coord[4];
    check_four(L, 2, coord);
    TLB_STAGE_CALL(L, tlb_object_set_coord(o->stage, o->handle, coord, &err));
    return tlb_return_self(L);
}

static tlb_stage_tile check_tile(lua_State *L, int arg) {
    return (tlb_stage_tile){tlb_check_float(L, arg), tlb_check_float(L, arg + 1), tlb_opt_float(L, arg + 2, 0),
                            tlb_opt_float(L, arg + 3, 1), tlb_opt_color(L, arg + 4)};
}

static int tiles_add(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    tlb_stage_tile tile = check_tile(L, 2);
    size_t count = tlb_tiles_count(o->stage, o->handle);
    TLB_STAGE_CALL(L, tlb_tiles_set(o->stage, o->handle, count, &tile, &err));
    lua_pushinteger(L, (lua_Integer)count + 1);
    return 1;
}

static int tiles_set(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    int32_t number = tlb_api_integer(L, 2, "the tile's number", 1, (int32_t)tlb_tiles_count(o->stage, o->handle) + 1);
    tlb_stage_tile tile = check_tile(L, 3);
    TLB_STAGE_CALL(L, tlb_tiles_set(o->stage, o->handle, (size_t)number - 1, &tile, &err));
    return tlb_return_self(L);
}

static int object_clear(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    TLB_STAGE_CALL(L, tlb_object_clear(o->stage, o->handle, &err));
    lua_pushnil(L);
    lua_setiuservalue(L, 1, TLB_HOLDS_FIGURES);
    return tlb_return_self(L);
}

static int object_play(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    tlb_play_state state;
    TLB_STAGE_CALL(L, tlb_play_state_from_name(luaL_optstring(L, 3, "forward"), &state, &err));
    TLB_STAGE_CALL(L, tlb_object_play(o->stage, o->handle, luaL_optstring(L, 2, NULL), state, &err));
    return tlb_return_self(L);
}

static int object_stop(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    TLB_STAGE_CALL(L, tlb_object_stop(o->stage, o->handle, &err));
    return tlb_return_self(L);
}

static int object_seek(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    TLB_STAGE_CALL(L, tlb_object_seek(o->stage, o->handle, luaL_checknumber(L, 2), &err));
    return tlb_return_self(L);
}

static int object_speed(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    TLB_STAGE_CALL(L, tlb_object_set_speed(o->stage, o->handle, tlb_check_float(L, 2), &err));
    return tlb_return_self(L);
}

static int object_local_clip(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    float area[4] = {0};
    bool given = !lua_isnoneornil(L, 2);
    if (given)
        check_four(L, 2, area);
    TLB_STAGE_CALL(L, tlb_object_set_local_clip(o->stage, o->handle, given ? area : NULL, &err));
    return tlb_return_self(L);
}

static int text_text(lua_State *L) {
    tlb_lua_object *o = tlb_check_object(L, 1);
    size_t length;
    const char *text = luaL_checklstring(L, 2, &length);
    o->style = tlb_opt_text_style(L, 3, o->style);
    TLB_STAGE_CALL(L, tlb_text_set(o->stage, o->handle, text, length, &o->style, &err));
    return tlb_return_self(L);
}

static int text_size(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    tlb_text_size size;
    TLB_STAGE_CALL(L, tlb_text_get_size(o->stage, o->handle, &size, &err));
    return tlb_push_text_size(L, size);
}

/* Argument 2 as points of `each` numbers, in memory that it pushes for Lua to collect. */
static const float *push_points(lua_State *L, size_t each, size_t *count) {
    luaL_checktype(L, 2, LUA_TTABLE);
    size_t numbers = lua_rawlen(L, 2);
    *count = numbers / each;
    if (numbers % each || *count > TLB_MAX_FIGURE_POINTS)
        luaL_error(L, "%I numbers are not up to %d points of %d each", (lua_Integer)numbers, TLB_MAX_FIGURE_POINTS,
                   (int)each);
    float *values = lua_newuserdatauv(L, numbers * sizeof *values, 0);
    tlb_check_floats(L, 2, "the points", numbers, numbers, values);
    return values;
}

static int shape_polygon(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    tlb_color color = tlb_opt_color(L, 3);
    size_t count;
    const float *points = push_points(L, 2, &count);
    TLB_STAGE_CALL(L, tlb_shape_polygon(o->stage, o->handle, points, count, color, &err));
    return tlb_return_self(L);
}

static int add_line(lua_State *L, bool closed) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    float width = tlb_opt_float(L, 3, 1);
    tlb_color color = tlb_opt_color(L, 4);
    size_t count;
    const float *points = push_points(L, 2, &count);
    TLB_STAGE_CALL(L, tlb_shape_line(o->stage, o->handle, points, count, width, closed, color, &err));
    return tlb_return_self(L);
}

static int shape_line(lua_State *L) {
    return add_line(L, false);
}

static int shape_outline(lua_State *L) {
    return add_line(L, true);
}

static int shape_ellipse(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    float e[4];
    check_four(L, 2, e);
    TLB_STAGE_CALL(L, tlb_shape_ellipse(o->stage, o->handle, e[0], e[1], e[2], e[3], tlb_opt_float(L, 6, 0),
                                        tlb_opt_color(L, 7), &err));
    return tlb_return_self(L);
}

static void hold_texture(lua_State *L, int arg) {
    if (lua_getiuservalue(L, 1, TLB_HOLDS_FIGURES) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, TLB_HOLDS_FIGURES);
    }
    lua_pushvalue(L, arg);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

static int shape_stamp(lua_State *L) {
    const tlb_lua_object *o = tlb_check_object(L, 1);
    tlb_stage_tile place = check_tile(L, 3);
    tlb_stage_sprite sprite = tlb_check_stage_sprite(L, 2, 9);
    hold_texture(L, 2);
    TLB_STAGE_CALL(L, tlb_shape_sprite(o->stage, o->handle, &sprite, &place, &err));
    return tlb_return_self(L);
}

static int shape_mesh(lua_State *L) {
    enum { EACH = 7 };
    const tlb_lua_object *o = tlb_check_object(L, 1);
    const tlb_bitmap *bitmap = lua_isnoneornil(L, 3) ? NULL : tlb_check_texture(L, 3);
    if (bitmap)
        hold_texture(L, 3);
    size_t count;
    const float *n = push_points(L, EACH, &count);
    tlb_mesh_point *points = lua_newuserdatauv(L, count * sizeof *points, 0);
    for (size_t i = 0; i < count; i++, n += EACH)
        points[i] = (tlb_mesh_point){
            n[0], n[1], n[2],
            n[3], n[4], (tlb_color)tlb_hold(n[5], 0, 0xFFFFFF) | (tlb_color)(tlb_hold(n[6], 0, 1) * 255 + 0.5) << 24};
    TLB_STAGE_CALL(L, tlb_shape_mesh(o->stage, o->handle, bitmap, points, count, &err));
    return tlb_return_self(L);
}

#define PLACE "x: number, y: number, rotation?: number, scale?: number, " TLB_COLOR_TYPE
#define LINE "fun(self: StageObject, points: number[], width?: number, " TLB_COLOR_TYPE "): StageObject"

static const tlb_api_entry entries[] = {
    {"StageObject:sprite", object_sprite, 0,
     "fun(self: StageObject, texture: Texture, options?: " TLB_SPRITE_OPTIONS "): StageObject",
     "Pictures and tiles: replaces the sprite.", 0},
    {"StageObject:coord", object_coord, 0,
     "fun(self: StageObject, u0: number, v0: number, u1: number, v1: number): StageObject",
     "Pictures and tiles: the part of the texture to show. Reversed it mirrors, and outside 0 to 1 it repeats.", 0},
    {"StageObject:add", tiles_add, 0, "fun(self: StageObject, " PLACE "): integer",
     "Tiles: adds one, and returns its number.", 0},
    {"StageObject:set", tiles_set, 0, "fun(self: StageObject, number: integer, " PLACE "): StageObject",
     "Tiles: changes one.", 0},
    {"StageObject:clear", object_clear, 0, "fun(self: StageObject): StageObject", "Tiles and shapes: empties it.", 0},
    {"StageObject:play", object_play, 0,
     "fun(self: StageObject, name?: string, state?: "
     "\"forward\"|\"backward\"|\"loop\"|\"loop_backward\"|\"pingpong\"|\"stop\"): "
     "StageObject",
     "Animations and text: plays a named animation, or the present one, from its start.", 0},
    {"StageObject:stop", object_stop, 0, "fun(self: StageObject): StageObject",
     "Animations and text: stops where it is.", 0},
    {"StageObject:seek", object_seek, 0, "fun(self: StageObject, seconds: number): StageObject",
     "Animations and text: goes to where it would be so long after starting.", 0},
    {"StageObject:speed", object_speed, 0, "fun(self: StageObject, speed: number): StageObject",
     "Animations and text: 0 pauses it.", 0},
    {"StageObject:local_clip", object_local_clip, 0,
     "fun(self: StageObject, x?: number, y?: number, width?: number, height?: number): StageObject",
     "Animations, pictures and text: cuts it to a rectangle that moves and turns with it. With no numbers, ends that.",
     0},
    {"StageObject:text", text_text, 0, "fun(self: StageObject, text: string, style?: " TLB_TEXT_STYLE "): StageObject",
     "Text: replaces it. With no style it keeps the last.", 0},
    {"StageObject:size", text_size, 0, "fun(self: StageObject): number, number, integer, integer",
     "Text: as `Font:measure`.", 0},
    {"StageObject:polygon", shape_polygon, 0,
     "fun(self: StageObject, points: number[], " TLB_COLOR_TYPE "): StageObject",
     "Shapes: fills a list of x, y pairs. It may be concave, but must not cross itself.", 0},
    {"StageObject:line", shape_line, 0, LINE, "Shapes: a line through a list of x, y pairs.", 0},
    {"StageObject:outline", shape_outline, 0, LINE, "Shapes: a line that comes back to its first point.", 0},
    {"StageObject:ellipse", shape_ellipse, 0,
     "fun(self: StageObject, x: number, y: number, radius_x: number, radius_y: number, width?: number, " TLB_COLOR_TYPE
     "): StageObject",
     "Shapes: an ellipse's outline, or with a width of 0 all of it.", 0},
    {"StageObject:stamp", shape_stamp, 0,
     "fun(self: StageObject, texture: Texture, " PLACE ", options?: " TLB_SPRITE_OPTIONS "): StageObject",
     "Shapes: a sprite.", 0},
    {"StageObject:mesh", shape_mesh, 0, "fun(self: StageObject, points: number[], texture?: Texture): StageObject",
     "Shapes: triangles with hard edges, from seven numbers a corner: x, y, z, u, v, 0xRRGGBB, alpha.", 0},
};

const tlb_api_module tlb_api_stage_objects_by_kind = {.title = "The stage: each kind of object",
                                                      .consoles = TLB_ON_OPEN,
                                                      .entries = entries,
                                                      .entry_count = TLB_COUNT_OF(entries)};
