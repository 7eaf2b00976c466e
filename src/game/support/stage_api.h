/* What the parts of Lua's `stage` module share.
 *
 * An object stays on its layer whether or not the game keeps its handle, so a table in the registry holds every
 * object's userdata, and each of those holds the art that the object uses. */
#ifndef TLB_STAGE_API_H
#define TLB_STAGE_API_H

#include "support/scene_arguments.h"
#include "tilebeam/objects.h"

typedef struct tlb_lua_object {
    tlb_stage *stage;
    tlb_object handle;
    tlb_text_style style;
} tlb_lua_object;

/* An object's user values. */
enum {
    TLB_HOLDS_ART = 1, /* its texture, animation, font or table */
    TLB_HOLDS_FIGURES, /* a set of the textures in its figures */
    TLB_HOLDS_EXTRA,
    TLB_HOLDS = TLB_HOLDS_EXTRA + TLB_MAX_EXTRAS - 1
};

/* Raises the error of a call that is given `&err`, unless it succeeds. */
#define TLB_STAGE_CALL(L, call)                                                                                        \
    do {                                                                                                               \
        tlb_error err;                                                                                                 \
        tlb_status status_of_call = (call);                                                                            \
        if (status_of_call != TLB_OK)                                                                                  \
            tlb_api_check(L, status_of_call, &err);                                                                    \
    } while (0)

static inline float tlb_check_float(lua_State *L, int arg) {
    lua_Number value = luaL_checknumber(L, arg);
    luaL_argcheck(L, value >= -1e30 && value <= 1e30, arg, "not a finite number within 1e30");
    return (float)value;
}

static inline float tlb_opt_float(lua_State *L, int arg, float fallback) {
    return lua_isnoneornil(L, arg) ? fallback : tlb_check_float(L, arg);
}

/* Gives the object or layer back, so that calls can be chained. */
static inline int tlb_return_self(lua_State *L) {
    lua_settop(L, 1);
    return 1;
}

/* A colour and then an alpha, as `gfx` takes them. Without them it is white. */
tlb_color tlb_opt_color(lua_State *L, int arg);
/* A list of `least` to `most` numbers. */
void tlb_check_floats(lua_State *L, int arg, const char *what, size_t least, size_t most, float *out);
/* One of three `choices`, which ends in NULL. An absent value is the first. */
int tlb_opt_choice(lua_State *L, int index, const char *what, const char *const *choices);
tlb_text_style tlb_opt_text_style(lua_State *L, int arg, tlb_text_style style);
/* A texture, and at `options` perhaps {offset, scale, coord}. */
tlb_stage_sprite tlb_check_stage_sprite(lua_State *L, int arg, int options);

tlb_lua_object *tlb_check_object(lua_State *L, int arg);
/* Pushes the table of objects by handle. */
void tlb_push_objects(lua_State *L);

const tlb_bitmap *tlb_check_texture(lua_State *L, int arg);
/* Pushes a texture that stays good while *layer is not NULL, and keeps the value at `owner` alive. */
void tlb_push_layer_texture(lua_State *L, int owner, tlb_stage_layer *const *layer);
const tlb_stage_animation *tlb_check_animation(lua_State *L, int arg);
const tlb_font *tlb_check_font(lua_State *L, int arg);
/* Returns how many values that is. */
int tlb_push_text_size(lua_State *L, tlb_text_size size);

/* Types for the API's tables. */
#define TLB_TEXT_STYLE "{wrap: number?, align: (\"left\"|\"center\"|\"right\")?, line_spacing: number?}"
#define TLB_SPRITE_OPTIONS "{offset: number[]?, scale: number[]?, coord: number[]?}"
#define TLB_COLOR_TYPE "color?: integer|integer[], alpha?: number"

#endif
