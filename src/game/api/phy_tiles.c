/* `phy` in Lua: the tiles that actors collide with. */
#include "api/layer.h"
#include "common/machine.h"
#include "map_api.h"
#include "support/actor.h"

#include <string.h>

extern const tlb_api_module tlb_api_phy_tiles;

/* One terrain, and what it was made from. */
typedef struct source {
    tlb_terrain *terrain;
    int reference; /* keeps the Lua value alive */
    const tlb_lua_layer *layer;
    tlb_grid grid; /* a copy, since a layer may be removed at any time */
} source;

typedef struct tiles_state {
    source sources[TLB_PHY_MAX_TERRAINS];
    int count;
} tiles_state;

enum { SOURCE_ARG = 1, SHAPES_ARG = 2 };

void tlb_api_refresh_tiles(lua_State *L) {
    tiles_state *state = tlb_api_state_of(L, &tlb_api_phy_tiles);
    for (source *at = state->sources; at < state->sources + state->count; at++)
        if (at->layer)
            at->grid = at->layer->layer ? *tlb_layer_grid(at->layer->layer) : (tlb_grid){0};
}

static source *start_source(lua_State *L) {
    tiles_state *state = tlb_api_state(L);
    if (state->count == TLB_PHY_MAX_TERRAINS)
        luaL_error(L, "actors already collide with %d grids of tiles, which is the limit", TLB_PHY_MAX_TERRAINS);
    lua_pushvalue(L, SOURCE_ARG);
    state->sources[state->count] = (source){.reference = luaL_ref(L, LUA_REGISTRYINDEX)};
    return &state->sources[state->count++];
}

/* The shape at the top of the stack: a slope's two heights, or whatever a map's tile takes. */
static tlb_collision shape_on_top(lua_State *L, int32_t width, int32_t height) {
    int at = lua_gettop(L);
    tlb_collision shape;
    if (lua_istable(L, at) && lua_rawlen(L, at)) {
        lua_rawgeti(L, at, 1);
        lua_rawgeti(L, at, 2);
        int32_t left = tlb_api_integer(L, at + 1, "a slope's left height", 0, height);
        int32_t right = tlb_api_integer(L, at + 2, "a slope's right height", 0, height);
        shape = (tlb_collision){TLB_COLLISION_SLOPE, 0, 0, width, height, height - left, height - right};
    } else if (lua_isboolean(L, at) && lua_toboolean(L, at)) {
        tlb_collision_named("solid", width, height, &shape);
    } else {
        shape = tlb_map_check_collision(L, at, width, height);
    }
    lua_settop(L, at);
    return shape;
}

static void give_shapes(lua_State *L, tlb_terrain *terrain, int32_t width, int32_t height) {
    if (lua_isnil(L, SHAPES_ARG))
        return;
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

static void add_grid(lua_State *L, const tlb_grid *grid, const tlb_lua_layer *layer) {
    source *added = start_source(L);
    added->grid = *grid;
    added->layer = layer;
    tlb_error err;
    tlb_api_check(L, tlb_phy_add_grid(tlb_api_world(L), &added->grid, &added->terrain, &err), &err);
    give_shapes(L, added->terrain, grid->cell_width, grid->cell_height);
}

static void add_background(lua_State *L) {
    const tlb_bundle *bundle = tlb_api_console(L)->bundle;
    const char *name = lua_tostring(L, SOURCE_ARG);
    for (uint32_t i = 0; i < bundle->background_count; i++) {
        const tlb_bundle_background *at = &bundle->backgrounds[i];
        if (!strcmp(at->name, name)) {
            tlb_grid grid = {at->cells, at->columns, at->rows, .cell_width = 8, .cell_height = 8};
            add_grid(L, &grid, NULL);
            return;
        }
    }
    luaL_error(L, "the bundle has no background '%s'; has gfx.bundle() been called?", name);
}

static void add_layer(lua_State *L) {
    const tlb_lua_layer *layer = tlb_check_layer(L, SOURCE_ARG);
    luaL_argcheck(L, !layer->borrowed, SOURCE_ARG, "this Layer only shows a map; pass the Map or its MapLayer");
    add_grid(L, tlb_layer_grid(layer->layer), layer);
}

static bool has_tile_collisions(const tlb_map *map) {
    for (size_t i = 0; i < map->tile_count; i++)
        if (map->tiles[i].collision.kind != TLB_COLLISION_NONE)
            return true;
    return false;
}

static tlb_terrain *add_map_terrain(lua_State *L, const tlb_map *map, const tlb_map_layer *layer) {
    source *added = start_source(L);
    tlb_error err;
    tlb_api_check(L, tlb_phy_add_map(tlb_api_world(L), map, (size_t)(layer - map->layers), &added->terrain, &err),
                  &err);
    return added->terrain;
}

/* A layer that is asked for by itself, from a map that says nothing of collision, is solid wherever it has a tile. */
static void add_map_layer(lua_State *L) {
    tlb_map *map;
    const tlb_map_layer *layer = tlb_check_map_layer(L, SOURCE_ARG, &map);
    luaL_argcheck(L, layer->kind == TLB_MAP_TILES, SOURCE_ARG, "this is not a layer of tiles");
    tlb_terrain *terrain = add_map_terrain(L, map, layer);
    tlb_collision whole;
    tlb_collision_named("solid", layer->cell_width, layer->cell_height, &whole);
    if (!layer->values && !has_tile_collisions(map))
        tlb_terrain_set_others(terrain, whole);
    give_shapes(L, terrain, layer->cell_width, layer->cell_height);
}

static void add_map(lua_State *L) {
    const tlb_map *map = tlb_check_map(L, SOURCE_ARG);
    bool collides = has_tile_collisions(map) || !lua_isnil(L, SHAPES_ARG);
    for (size_t i = 0; i < map->layer_count; i++) {
        const tlb_map_layer *layer = &map->layers[i];
        if (layer->kind != TLB_MAP_TILES)
            continue;
        collides |= layer->values || layer->collision != TLB_COLLISION_NONE;
        tlb_terrain *terrain = add_map_terrain(L, map, layer);
        /* The keys are tile numbers, which an IntGrid's values are not. */
        if (!layer->values)
            give_shapes(L, terrain, layer->cell_width, layer->cell_height);
    }
    if (!collides)
        luaL_error(L,
                   "no tile or layer of this map has a collision; give it some, or pass the one layer that is solid, "
                   "as in phy.tiles(map:layer(\"ground\"))");
}

static int add_tiles(lua_State *L) {
    lua_settop(L, 2);
    luaL_argexpected(L, lua_isnil(L, SHAPES_ARG) || lua_istable(L, SHAPES_ARG), SHAPES_ARG, "table");
    if (lua_type(L, SOURCE_ARG) == LUA_TSTRING)
        add_background(L);
    else if (luaL_testudata(L, SOURCE_ARG, "Layer"))
        add_layer(L);
    else if (luaL_testudata(L, SOURCE_ARG, "MapLayer"))
        add_map_layer(L);
    else if (luaL_testudata(L, SOURCE_ARG, "Map"))
        add_map(L);
    else
        luaL_typeerror(L, SOURCE_ARG, "a background's name, a Layer, a Map or a MapLayer");
    return 0;
}

static int tiles(lua_State *L) {
    for (tiles_state *state = tlb_api_state(L); state->count;) {
        const source *last = &state->sources[--state->count];
        tlb_phy_remove_terrain(tlb_api_world(L), last->terrain);
        luaL_unref(L, LUA_REGISTRYINDEX, last->reference);
    }
    return lua_isnone(L, SOURCE_ARG) ? 0 : add_tiles(L);
}

static int32_t world_pixel(lua_State *L, int arg) {
    return (int32_t)tlb_clamp(tlb_api_pixel(L, arg), -TLB_PHY_MAX_POSITION, TLB_PHY_MAX_POSITION);
}

static int tile_at(lua_State *L) {
    int32_t x = world_pixel(L, 1), y = world_pixel(L, 2);
    tlb_api_refresh_tiles(L);
    uint32_t tile;
    tlb_collision_kind kind = tlb_phy_tile_at(tlb_api_world(L), x, y, &tile);
    lua_pushstring(L, kind == TLB_COLLISION_NONE ? NULL : kind == TLB_COLLISION_ONE_WAY ? "one_way" : "solid");
    lua_pushinteger(L, tile);
    return 2;
}

static const tlb_api_entry entries[] = {
    {"phy.tiles", tiles, 0, "fun(source?: string|Layer|Map|MapLayer, shapes?: table)",
     "Makes actors collide with these tiles and no others. A string names a background. `shapes` gives tile numbers, "
     "and `others`, their shapes.",
     0},
    {"phy.add_tiles", add_tiles, 0, "fun(source: string|Layer|Map|MapLayer, shapes?: table)",
     "Makes actors collide with these tiles as well.", 0},
    {"phy.tile_at", tile_at, 0, "fun(x: number, y: number): string?, integer",
     "What is at a pixel of the world: \"solid\", \"one_way\" or nil, and the tile's number.", 0},
};

const tlb_api_module tlb_api_phy_tiles = {.title = "Actors and tiles",
                                          .consoles = TLB_ON_ALL,
                                          .entries = entries,
                                          .entry_count = TLB_COUNT_OF(entries),
                                          .state_size = sizeof(tiles_state)};
