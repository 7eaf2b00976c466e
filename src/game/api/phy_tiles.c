/* `phy` in Lua: the tiles that actors collide with. */
#include "support/actor.h"

#include "common/machine.h"

#include <string.h>

extern const tlb_api_module tlb_api_phy_tiles;

/* One terrain, and what it was made from. */
typedef struct source {
    tlb_terrain *terrain;
    tlb_grid grid;
} source;

typedef struct tiles_state {
    source *sources; /* TLB_PHY_MAX_TERRAINS of them, in a userdata */
    int count;
} tiles_state;

enum { SOURCE_ARG = 1, SHAPES_ARG = 2 };

static source *next_source(lua_State *L) {
    tiles_state *state = tlb_api_state(L);
    if (!state->sources) {
        source *sources = lua_newuserdatauv(L, TLB_PHY_MAX_TERRAINS * sizeof *sources, 0);
        luaL_ref(L, LUA_REGISTRYINDEX);
        state->sources = sources;
    }
    if (state->count == TLB_PHY_MAX_TERRAINS)
        luaL_error(L, "actors already collide with %d grids of tiles, which is the limit", TLB_PHY_MAX_TERRAINS);
    state->sources[state->count] = (source){0};
    return &state->sources[state->count];
}

void tlb_api_refresh_tiles(lua_State *L) {
    (void)L;
}

/* The shape at the top of the stack: a name, false, or a slope's two heights. */
static tlb_collision shape_on_top(lua_State *L, int32_t width, int32_t height) {
    tlb_collision shape = {.kind = TLB_COLLISION_NONE};
    int at = lua_gettop(L);
    if (lua_istable(L, at)) {
        lua_rawgeti(L, at, 1);
        lua_rawgeti(L, at, 2);
        int32_t left = tlb_api_integer(L, at + 1, "a slope's left height", 0, height);
        int32_t right = tlb_api_integer(L, at + 2, "a slope's right height", 0, height);
        shape = (tlb_collision){TLB_COLLISION_SLOPE, 0, 0, width, height, height - left, height - right};
    } else if (lua_toboolean(L, at) &&
               (lua_type(L, at) != LUA_TSTRING || !tlb_collision_named(lua_tostring(L, at), width, height, &shape))) {
        luaL_error(L,
                   "'%s' is not a shape: use \"solid\", \"one_way\", \"slope_up\", \"slope_down\", "
                   "{left, right} or false",
                   luaL_tolstring(L, at, NULL));
    }
    lua_settop(L, at);
    return shape;
}

static void give_shapes(lua_State *L, tlb_terrain *terrain, int32_t width, int32_t height) {
    if (lua_isnil(L, SHAPES_ARG))
        return;
    luaL_checktype(L, SHAPES_ARG, LUA_TTABLE);
    for (lua_pushnil(L); tlb_api_next(L, SHAPES_ARG); lua_pop(L, 1)) {
        tlb_collision shape = shape_on_top(L, width, height);
        if (lua_type(L, -2) == LUA_TSTRING && !strcmp(lua_tostring(L, -2), "others")) {
            tlb_terrain_set_others(terrain, shape);
            continue;
        }
        tlb_error err;
        int32_t tile = tlb_api_integer(L, lua_gettop(L) - 1, "a key other than 'others'", 1, TLB_MAX_TILE);
        tlb_api_check(L, tlb_terrain_set(terrain, (uint32_t)tile, shape, &err), &err);
    }
}

static source *add_grid(lua_State *L, const tlb_grid *grid) {
    source *added = next_source(L);
    added->grid = *grid;
    tlb_error err;
    tlb_api_check(L, tlb_phy_add_grid(tlb_api_world(L), &added->grid, &added->terrain, &err), &err);
    ((tiles_state *)tlb_api_state(L))->count++;
    give_shapes(L, added->terrain, grid->cell_width, grid->cell_height);
    return added;
}

static void add_background(lua_State *L) {
    const tlb_bundle *bundle = tlb_api_console(L)->bundle;
    const char *name = lua_tostring(L, SOURCE_ARG);
    for (const tlb_bundle_background *at = bundle->backgrounds; at != bundle->backgrounds + bundle->background_count;
         at++) {
        if (!strcmp(at->name, name)) {
            add_grid(
                L,
                &(tlb_grid){
                    .cells = at->cells, .columns = at->columns, .rows = at->rows, .cell_width = 8, .cell_height = 8});
            return;
        }
    }
    luaL_error(L, "the bundle has no background '%s'; has gfx.bundle() been called?", name);
}

static int add_tiles(lua_State *L) {
    lua_settop(L, 2);
    if (lua_type(L, SOURCE_ARG) == LUA_TSTRING)
        add_background(L);
    else
        luaL_typeerror(L, SOURCE_ARG, "a background's name");
    return 0;
}

static int tiles(lua_State *L) {
    tiles_state *state = tlb_api_state(L);
    while (state->count)
        tlb_phy_remove_terrain(tlb_api_world(L), state->sources[--state->count].terrain);
    return lua_isnone(L, SOURCE_ARG) ? 0 : add_tiles(L);
}

static int tile_at(lua_State *L) {
    int32_t x = tlb_api_pixel(L, 1), y = tlb_api_pixel(L, 2);
    x = (int32_t)tlb_clamp(x, -TLB_PHY_MAX_POSITION, TLB_PHY_MAX_POSITION);
    y = (int32_t)tlb_clamp(y, -TLB_PHY_MAX_POSITION, TLB_PHY_MAX_POSITION);
    tlb_api_refresh_tiles(L);
    uint32_t tile;
    tlb_collision_kind kind = tlb_phy_tile_at(tlb_api_world(L), x, y, &tile);
    lua_pushstring(L, kind == TLB_COLLISION_NONE ? NULL : kind == TLB_COLLISION_ONE_WAY ? "one_way" : "solid");
    lua_pushinteger(L, tile);
    return 2;
}

static const tlb_api_entry entries[] = {
    {"phy.tiles", tiles, 0, "fun(source?: string, shapes?: table)",
     "Makes actors collide with these tiles and no others. `shapes` gives tile numbers their shapes.", 0},
    {"phy.add_tiles", add_tiles, 0, "fun(source: string, shapes?: table)",
     "Makes actors collide with these tiles as well.", 0},
    {"phy.tile_at", tile_at, 0, "fun(x: number, y: number): string?, integer",
     "What is at a pixel of the world: \"solid\", \"one_way\" or nil, and the tile's number.", 0},
};

const tlb_api_module tlb_api_phy_tiles = {.title = "Actors and tiles",
                                          .consoles = TLB_ON_ALL,
                                          .entries = entries,
                                          .entry_count = TLB_COUNT_OF(entries),
                                          .state_size = sizeof(tiles_state)};
