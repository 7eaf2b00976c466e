/* Shapes and labels, which are drawn among the sprites and last one frame. */
#include "tilebeam/shapes.h"
#include "../support/scene_arguments.h"

typedef struct shape {
    int32_t at[4];
    tlb_list *list;
    tlb_color color;
    tlb_blend blend;
} shape;

/* `count` coordinates, then r, g, b, alpha and flags. */
static shape read_shape(lua_State *L, int count) {
    shape read = {0};
    for (int i = 0; i < count; i++)
        read.at[i] = tlb_api_pixel(L, i + 1);
    read.color = tlb_arg_with_alpha(L, count + 4, tlb_api_color(L, count + 1));
    tlb_flags flags = tlb_arg_flags(L, count + 5);
    read.blend = TLB_BLEND_OF(flags);
    read.list = tlb_scene_sprites(tlb_arg_scene(L), flags);
    return read;
}

static int gfx_rect(lua_State *L) {
    shape s = read_shape(L, 4);
    tlb_list_fill(s.list, (tlb_rect){s.at[0], s.at[1], s.at[2], s.at[3]}, s.color, s.blend);
    return 0;
}

static int gfx_rect_outline(lua_State *L) {
    shape s = read_shape(L, 4);
    tlb_list_rect_outline(s.list, (tlb_rect){s.at[0], s.at[1], s.at[2], s.at[3]}, s.color, s.blend);
    return 0;
}

static int gfx_line(lua_State *L) {
    shape s = read_shape(L, 4);
    tlb_list_line(s.list, s.at[0], s.at[1], s.at[2], s.at[3], s.color, s.blend);
    return 0;
}

static int gfx_circle(lua_State *L) {
    shape s = read_shape(L, 3);
    tlb_list_circle(s.list, s.at[0], s.at[1], s.at[2], s.color, s.blend);
    return 0;
}

static int gfx_circle_outline(lua_State *L) {
    shape s = read_shape(L, 3);
    tlb_list_ring(s.list, s.at[0], s.at[1], s.at[2], tlb_max(s.at[2], 0) - 1, s.color, s.blend);
    return 0;
}

static int gfx_ring(lua_State *L) {
    shape s = read_shape(L, 4);
    tlb_list_ring(s.list, s.at[0], s.at[1], s.at[2], s.at[3], s.color, s.blend);
    return 0;
}

static int32_t opt_size(lua_State *L, int index) {
    return tlb_arg_integer(L, index, "the size", 1, 1, TLB_MAX_LABEL_SIZE);
}

static int gfx_label(lua_State *L) {
    enum { COLOR, ALPHA, SIZE, ALIGN, FLAGS };
    static const char *const names[] = {"color", "alpha", "size", "align", "flags", NULL};
    static const char *const aligns[] = {"left", "center", "right", NULL};
    lua_settop(L, 4);
    int32_t x = tlb_api_pixel(L, 1), y = tlb_api_pixel(L, 2);
    size_t length;
    const char *text = luaL_checklstring(L, 3, &length);
    int first = tlb_arg_options(L, 4, names);
    tlb_label_style style = {0};
    style.color = tlb_arg_with_alpha(L, first + ALPHA, tlb_arg_color(L, first + COLOR, "the colour", 0xFFFFFF));
    style.size = opt_size(L, first + SIZE);
    style.flags = tlb_arg_flags(L, first + FLAGS);
    /* In the options' own place, so that an error names that argument. */
    lua_copy(L, first + ALIGN, 4);
    style.align = (tlb_label_align)luaL_checkoption(L, 4, "left", aligns);
    tlb_open_label(tlb_api_console(L), x, y, text, length, &style);
    return 0;
}

static int gfx_measure(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    int32_t width, height;
    tlb_open_measure(text, length, opt_size(L, 2), &width, &height);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 2;
}

#define SHAPE(place) "fun(" place ", r: number, g: number, b: number, alpha?: number, flags?: integer)"
#define BOX SHAPE("x: number, y: number, width: number, height: number")
#define ROUND SHAPE("x: number, y: number, radius: number")

static const tlb_api_entry entries[] = {
    {"gfx.rect", gfx_rect, 0, BOX,
     "A filled rectangle. For every shape the alpha is 0 to 1, and the flags are a blend and `gfx.under`.", 0},
    {"gfx.rect_outline", gfx_rect_outline, 0, BOX, "The outermost pixels of a rectangle.", 0},
    {"gfx.line", gfx_line, 0, SHAPE("x0: number, y0: number, x1: number, y1: number"),
     "A line one pixel thick, with both its ends.", 0},
    {"gfx.circle", gfx_circle, 0, ROUND, "A filled circle about a pixel.", 0},
    {"gfx.circle_outline", gfx_circle_outline, 0, ROUND, "The outermost pixels of a circle.", 0},
    {"gfx.ring", gfx_ring, 0, SHAPE("x: number, y: number, radius: number, hole: number"),
     "A circle, without the circle of radius `hole`.", 0},
    {"gfx.label", gfx_label, 0,
     "fun(x: number, y: number, text: string|number, options?: {color?: integer|integer[], alpha?: number, size?: "
     "integer, align?: string, flags?: integer})",
     "Text of any colour and of many lines, 8 pixels a character times `size`. `align` is left, center or right.", 0},
    {"gfx.measure", gfx_measure, 0, "fun(text: string|number, size?: integer): integer, integer",
     "The width and height of a label, or of a line of `gfx.print`.", 0},
};

const tlb_api_module tlb_api_shapes = {
    .title = "Shapes and labels",
    .consoles = TLB_ON_OPEN,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
};
