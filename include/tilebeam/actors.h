/* `phy`: boxes that move through tiles, meet each other and play animations. All of it is integer arithmetic.
 *
 * An actor keeps the fractions of its position, but collides where it is drawn: at the nearest whole pixel. */
#ifndef TILEBEAM_ACTORS_H
#define TILEBEAM_ACTORS_H

#include "tilebeam/map.h"

TLB_BEGIN_DECLS

typedef struct tlb_phy tlb_phy;

/* In pixels, but for the last three. A step clamps what is past them. */
#define TLB_PHY_MAX_POSITION 1000000000
#define TLB_PHY_MAX_SPEED 4096
#define TLB_PHY_MAX_BOX 4096
#define TLB_PHY_MAX_ACTORS 1000000
#define TLB_PHY_GROUPS 32
#define TLB_PHY_ANY_GROUP UINT32_MAX

tlb_status tlb_phy_create(tlb_allocator allocator, tlb_phy **out, tlb_error *err);
void tlb_phy_destroy(tlb_phy *phy);

/* Moves every actor by its velocity and advances its animation. It allocates nothing. */
void tlb_phy_step(tlb_phy *phy);

/* Animations. */

typedef struct tlb_phy_pose {
    int32_t id;    /* a bitmap */
    int32_t steps; /* how long it shows; at least 1 */
} tlb_phy_pose;

typedef struct tlb_phy_animation {
    const char *name;
    const tlb_phy_pose *poses;
    uint32_t pose_count; /* at least 1 */
    bool once;           /* it stays on its last pose, and does not loop */
} tlb_phy_animation;

/* Actors. */

enum {
    TLB_PHY_ON_GROUND = 1,
    TLB_PHY_ON_CEILING = 2,
    TLB_PHY_ON_LEFT_WALL = 4,
    TLB_PHY_ON_RIGHT_WALL = 8,
    TLB_PHY_CRUSHED = 16 /* a solid platform pushed it against something, and now overlaps it */
};

/* Change any of it between steps. */
typedef struct tlb_actor {
    int64_t x, y;       /* the sprite's top-left corner in the world, with 16 bits of fraction */
    tlb_fixed vx, vy;   /* pixels a step */
    tlb_fixed gravity;  /* added to vy at each step; above 0, the actor also walks up and down slopes */
    tlb_fixed max_fall; /* the most that gravity makes vy; 0 means no limit */
    tlb_fixed bounce;   /* the share of its speed that a tile gives back, 0 to TLB_ONE */
    tlb_rect box;       /* from (x, y); an empty one meets nothing */
    int32_t id;         /* the bitmap that it shows; an animation sets it */
    uint8_t group;      /* under TLB_PHY_GROUPS */
    bool ghost;         /* passes through all tiles and platforms */
    bool drop;          /* passes through one-way tiles and platforms */
    /* With TLB_COLLISION_SOLID or _ONE_WAY its box stops other actors as such a tile would, carries those that stand on
     * it and pushes those in its way. Platforms do not stop each other. */
    tlb_collision_kind platform;

    /* Set by a step. */
    uint8_t contacts; /* TLB_PHY_ON_GROUND and so on */
    bool finished;    /* an animation that plays once has ended */
    const tlb_phy_animation *animation;
    uint32_t pose;
    int32_t pose_age;
} tlb_actor;

/* Never 0, and never the same for two actors. */
typedef uint64_t tlb_actor_handle;

tlb_status tlb_phy_add(tlb_phy *phy, const tlb_actor *actor, tlb_actor_handle *out, tlb_error *err);
tlb_status tlb_phy_remove(tlb_phy *phy, tlb_actor_handle handle, tlb_error *err);
/* NULL if it has been removed. The pointer is good until the next tlb_phy_add. */
tlb_actor *tlb_phy_actor(tlb_phy *phy, tlb_actor_handle handle);
uint32_t tlb_phy_count(const tlb_phy *phy);
/* The actors from the oldest on: pass 0 for the first. Gives 0 after the last, or after a removed one. */
tlb_actor_handle tlb_phy_next(const tlb_phy *phy, tlb_actor_handle after);

/* Starts an animation, unless it is the one running. It is not copied. NULL stops on the present pose. */
void tlb_phy_play(tlb_actor *actor, const tlb_phy_animation *animation);
/* Its place on the screen. The position is rounded before the camera is subtracted, so a still actor stays still. */
void tlb_phy_sprite(const tlb_actor *actor, int32_t camera_x, int32_t camera_y, int32_t *x, int32_t *y);

/* Hits. */

typedef struct tlb_phy_hit {
    tlb_actor_handle other;
    tlb_fixed time; /* the part of the step gone when they met; 0 if they overlapped already */
} tlb_phy_hit;

/* The actors that this one ran into during the last step or overlapped at its end: earliest first, then oldest first.
 * Bit g of `groups` lets in group g. Actors added or removed since that step take no part.
 * The array is good until the next call of this or of tlb_phy_add. It allocates nothing. */
uint32_t tlb_phy_hits(tlb_phy *phy, tlb_actor_handle handle, uint32_t groups, const tlb_phy_hit **out);

/* Tiles. */

/* One grid of cells that actors collide with. What it is made from is not copied: it is read at each step, so it may
 * change, and must outlive the terrain. */
typedef struct tlb_terrain tlb_terrain;

#define TLB_PHY_MAX_TERRAINS 256

/* Only the grid's cells, sizes, scroll and wrap count. For a scene's layer, pass tlb_layer_grid(layer). */
tlb_status tlb_phy_add_grid(tlb_phy *phy, const tlb_grid *grid, tlb_terrain **out, tlb_error *err);
/* A tile layer of a map, by its index. Cells collide as tlb_map_collision says. Where they are diamonds or hexagons,
 * each one is solid or not as a whole. */
tlb_status tlb_phy_add_map(tlb_phy *phy, const tlb_map *map, size_t layer, tlb_terrain **out, tlb_error *err);
void tlb_phy_remove_terrain(tlb_phy *phy, tlb_terrain *terrain);

/* Gives a tile, or an IntGrid value, its shape within the cell. A cell's flips turn it. */
tlb_status tlb_terrain_set(tlb_terrain *terrain, uint32_t tile, tlb_collision shape, tlb_error *err);
/* The shape of the tiles that have none. At the start it is the whole cell for a grid, and nothing for a map. */
void tlb_terrain_set_others(tlb_terrain *terrain, tlb_collision shape);

/* What is at a pixel of the world: TLB_COLLISION_NONE, _SOLID (as inside a slope) or _ONE_WAY. `tile`, which may be
 * NULL, gets the tile or IntGrid value there: that of the terrain that stops most, or else of the first with one. */
tlb_collision_kind tlb_phy_tile_at(tlb_phy *phy, int32_t x, int32_t y, uint32_t *tile);

TLB_END_DECLS
#endif
