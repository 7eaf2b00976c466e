/* What the parts of Lua's `phy` share. */
#ifndef TLB_SUPPORT_ACTOR_H
#define TLB_SUPPORT_ACTOR_H

#include "api.h"
#include "tilebeam/actors.h"

extern const tlb_api_module tlb_api_phy;

/* The references are to tables in the registry. */
typedef struct tlb_phy_state {
    tlb_phy *world;
    int actors;     /* handle -> Actor */
    int animations; /* name -> animation */
    int groups;     /* name -> number, and number -> name */
    int fields;     /* name -> field */
    int group_count;
} tlb_phy_state;

/* The game's world, made when it is first needed. */
tlb_phy *tlb_api_world(lua_State *L);
/* Call it before the world reads its tiles, since a game may have moved or removed what they came from. */
void tlb_api_refresh_tiles(lua_State *L);

/* The rest is only for the entries of tlb_api_phy. */

tlb_phy_state *tlb_api_phy_state(lua_State *L);
tlb_actor_handle tlb_check_actor_handle(lua_State *L, int arg);
/* An error if it has been removed. */
tlb_actor *tlb_check_actor(lua_State *L, int arg);
/* The groups named by the arguments from `first` on. With none, all. */
uint32_t tlb_check_groups(lua_State *L, int first);
void tlb_forget_actor(lua_State *L, tlb_actor_handle handle);

int tlb_api_new_actor(lua_State *L);
int tlb_actor_get_field(lua_State *L);
int tlb_actor_set_field(lua_State *L);
int tlb_api_animation(lua_State *L);
int tlb_api_play(lua_State *L);

#endif
