/* An actor as Lua sees it: a handle with fields, a named group and a named animation. */
#include "support/actor.h"

#include "map_api.h"

#include <string.h>

enum { MAX_POSES = 4096, DEFAULT_POSE_STEPS = 6 };

/* An Actor is its handle, with these user values. */
enum { OWN_FIELDS = 1, ANIMATION = 2 };

typedef enum field {
    X,
    Y,
    VX,
    VY,
    GRAVITY,
    MAX_FALL,
    BOUNCE,
    BOX_X,
    BOX_Y,
    WIDTH,
    HEIGHT,
    ID,
    GROUP,
    GHOST,
    DROP,
    ANIMATION_NAME,
    PLATFORM,
    /* These can only be read. */
    ON_GROUND,
    ON_CEILING,
    ON_WALL,
    CRUSHED,
    FINISHED,
    ALIVE,
    FIELD_COUNT
} field;

static const char *const field_names[FIELD_COUNT] = {
    "x",        "y",         "vx",         "vy",      "gravity", "max_fall", "bounce", "box_x",
    "box_y",    "width",     "height",     "id",      "group",   "ghost",    "drop",   "animation",
    "platform", "on_ground", "on_ceiling", "on_wall", "crushed", "finished", "alive"};

static int new_table(lua_State *L) {
    lua_newtable(L);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static void push_table(lua_State *L, int reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
}

/* Pushes table[key at `arg`], and gives its type. */
static int look_up(lua_State *L, int reference, int arg) {
    arg = lua_absindex(L, arg);
    push_table(L, reference);
    lua_pushvalue(L, arg);
    int type = lua_rawget(L, -2);
    lua_replace(L, -2);
    return type;
}

static tlb_phy_state *started(lua_State *L, tlb_phy_state *state) {
    if (state->world)
        return state;
    state->actors = new_table(L);
    state->animations = new_table(L);
    state->groups = new_table(L);
    state->fields = new_table(L);
    push_table(L, state->fields);
    for (int i = 0; i < FIELD_COUNT; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, field_names[i]);
    }
    lua_pop(L, 1);
    tlb_error err;
    tlb_api_check(L, tlb_phy_create(tlb_api_loader(L)->allocator, &state->world, &err), &err);
    return state;
}

tlb_phy_state *tlb_api_phy_state(lua_State *L) {
    return started(L, tlb_api_state(L));
}

tlb_phy *tlb_api_world(lua_State *L) {
    return started(L, tlb_api_state_of(L, &tlb_api_phy))->world;
}

tlb_actor_handle tlb_check_actor_handle(lua_State *L, int arg) {
    return *(tlb_actor_handle *)luaL_checkudata(L, arg, "Actor");
}

tlb_actor *tlb_check_actor(lua_State *L, int arg) {
    tlb_actor_handle handle = tlb_check_actor_handle(L, arg);
    tlb_actor *actor = tlb_phy_actor(tlb_api_phy_state(L)->world, handle);
    if (!actor)
        luaL_error(L, "this actor has been removed; only its field 'alive' can still be read");
    return actor;
}

/* Groups. */

/* The number of the group named at `arg`, or 0, which is that of actors with no group. */
static int find_group(lua_State *L, int arg) {
    if (lua_type(L, arg) != LUA_TSTRING)
        luaL_error(L, "a group is a name, not a %s", luaL_typename(L, arg));
    look_up(L, tlb_api_phy_state(L)->groups, arg);
    int number = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

static uint8_t join_group(lua_State *L, int arg) {
    int number = lua_isnil(L, arg) ? 0 : find_group(L, arg);
    if (number || lua_isnil(L, arg))
        return (uint8_t)number;
    tlb_phy_state *state = tlb_api_phy_state(L);
    if (state->group_count == TLB_PHY_GROUPS - 1)
        luaL_error(L, "'%s' would be group %d, but the limit is %d", lua_tostring(L, arg), TLB_PHY_GROUPS,
                   TLB_PHY_GROUPS - 1);
    push_table(L, state->groups);
    lua_pushvalue(L, arg);
    lua_rawseti(L, -2, ++state->group_count);
    lua_pushvalue(L, arg);
    lua_pushinteger(L, state->group_count);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return (uint8_t)state->group_count;
}

uint32_t tlb_check_groups(lua_State *L, int first) {
    uint32_t groups = 0;
    for (int arg = first; arg <= lua_gettop(L) && !lua_isnil(L, first); arg++)
        groups |= 1u << find_group(L, arg);
    return lua_isnoneornil(L, first) ? TLB_PHY_ANY_GROUP : groups & ~1u;
}

/* Animations. */

static int32_t bitmap_at(lua_State *L, int arg) {
    if (lua_type(L, arg) != LUA_TSTRING)
        return tlb_api_integer(L, arg, "a bitmap's id", 0, INT32_MAX);
    int32_t id = tlb_console_id(tlb_api_console(L), lua_tostring(L, arg));
    if (id == TLB_NO_ID)
        luaL_error(L, "the bundle has no region '%s'; has gfx.bundle() been called?", lua_tostring(L, arg));
    return id;
}

int tlb_api_animation(lua_State *L) {
    size_t name_size = strlen(luaL_checkstring(L, 1)) + 1;
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_Unsigned count = lua_rawlen(L, 2);
    if (count < 1 || count > MAX_POSES)
        return luaL_error(L, "an animation has 1 to %d poses, not %I", MAX_POSES, (lua_Integer)count);
    lua_settop(L, 4);
    tlb_phy_animation *made = lua_newuserdatauv(L, sizeof *made + count * sizeof(tlb_phy_pose) + name_size, 0);
    tlb_phy_pose *poses = (tlb_phy_pose *)(made + 1);
    *made = (tlb_phy_animation){memcpy(poses + count, lua_tostring(L, 1), name_size), poses, (uint32_t)count,
                                lua_toboolean(L, 4)};
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        poses[i].id = bitmap_at(L, 6);
        if (lua_istable(L, 3))
            lua_rawgeti(L, 3, i + 1);
        else
            lua_pushvalue(L, 3);
        poses[i].steps = lua_isnil(L, 3) ? DEFAULT_POSE_STEPS : tlb_api_integer(L, 7, "a pose's steps", 1, INT32_MAX);
        lua_settop(L, 5);
    }
    push_table(L, tlb_api_phy_state(L)->animations);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 5);
    lua_rawset(L, -3);
    return 0;
}

/* The actor holds on to its animation, which another of the same name may replace. */
static void start_animation(lua_State *L, int actor, int name) {
    if (look_up(L, tlb_api_phy_state(L)->animations, name) == LUA_TNIL && !lua_isnil(L, name))
        luaL_error(L, "there is no animation '%s'; phy.animation makes one", luaL_tolstring(L, name, NULL));
    tlb_phy_play(tlb_check_actor(L, actor), lua_touserdata(L, -1));
    lua_setiuservalue(L, actor, ANIMATION);
}

int tlb_api_play(lua_State *L) {
    lua_settop(L, 3);
    if (lua_toboolean(L, 3))
        tlb_phy_play(tlb_check_actor(L, 1), NULL);
    start_animation(L, 1, 2);
    return 0;
}

/* Fields. */

/* FIELD_COUNT for one of the game's own. */
static field field_at(lua_State *L, int arg) {
    field found = look_up(L, tlb_api_phy_state(L)->fields, arg) == LUA_TNIL ? FIELD_COUNT : (field)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return found;
}

static int64_t fixed_at(lua_State *L, int arg, field which, int32_t low, int32_t high) {
    return tlb_map_check_fixed(L, arg, field_names[which], low, high);
}

/* Those that are kept as a tlb_fixed, from VX to BOUNCE. */
static tlb_fixed *rate_field(tlb_actor *actor, field which) {
    tlb_fixed *const rates[] = {&actor->vx, &actor->vy, &actor->gravity, &actor->max_fall, &actor->bounce};
    return rates[which - VX];
}

static int32_t *box_field(tlb_actor *actor, field which) {
    int32_t *const sides[] = {&actor->box.x, &actor->box.y, &actor->box.width, &actor->box.height};
    return sides[which - BOX_X];
}

static void push_field(lua_State *L, tlb_actor *actor, field which) {
    if (which <= BOUNCE) {
        tlb_map_push_fixed(L, which == X ? actor->x : which == Y ? actor->y : *rate_field(actor, which));
    } else if (which <= ID) {
        lua_pushinteger(L, which == ID ? actor->id : *box_field(actor, which));
    } else if (which == GROUP) {
        push_table(L, tlb_api_phy_state(L)->groups);
        lua_rawgeti(L, -1, actor->group);
    } else if (which == ANIMATION_NAME) {
        lua_pushstring(L, actor->animation ? actor->animation->name : NULL);
    } else if (which == PLATFORM && actor->platform) {
        lua_pushstring(L, actor->platform == TLB_COLLISION_ONE_WAY ? "one_way" : "solid");
    } else if (which == ON_WALL && actor->contacts & (TLB_PHY_ON_LEFT_WALL | TLB_PHY_ON_RIGHT_WALL)) {
        lua_pushinteger(L, actor->contacts & TLB_PHY_ON_LEFT_WALL ? -1 : 1);
    } else {
        lua_pushboolean(L, (which == GHOST && actor->ghost) || (which == DROP && actor->drop) ||
                               (which == ON_GROUND && actor->contacts & TLB_PHY_ON_GROUND) ||
                               (which == ON_CEILING && actor->contacts & TLB_PHY_ON_CEILING) ||
                               (which == CRUSHED && actor->contacts & TLB_PHY_CRUSHED) ||
                               (which == FINISHED && actor->finished));
    }
}

int tlb_actor_get_field(lua_State *L) {
    field which = field_at(L, 2);
    if (which == ALIVE) {
        lua_pushboolean(L, tlb_phy_actor(tlb_api_phy_state(L)->world, tlb_check_actor_handle(L, 1)) != NULL);
        return 1;
    }
    tlb_actor *actor = tlb_check_actor(L, 1);
    if (which != FIELD_COUNT) {
        push_field(L, actor, which);
    } else if (lua_getiuservalue(L, 1, OWN_FIELDS) == LUA_TTABLE) {
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
    }
    return 1;
}

static void set_own_field(lua_State *L, int actor, int key, int value) {
    if (lua_getiuservalue(L, actor, OWN_FIELDS) != LUA_TTABLE) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_setiuservalue(L, actor, OWN_FIELDS);
    }
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static tlb_collision_kind platform_at(lua_State *L, int arg) {
    if (!lua_toboolean(L, arg))
        return TLB_COLLISION_NONE;
    const char *name = lua_isboolean(L, arg) ? "solid" : lua_type(L, arg) == LUA_TSTRING ? lua_tostring(L, arg) : "";
    if (strcmp(name, "solid") != 0 && strcmp(name, "one_way") != 0)
        luaL_error(L, "platform is %s, but must be \"solid\", \"one_way\" or false", luaL_tolstring(L, arg, NULL));
    return name[0] == 's' ? TLB_COLLISION_SOLID : TLB_COLLISION_ONE_WAY;
}

static void assign(lua_State *L, int at, int key, int value) {
    field which = field_at(L, key);
    uint8_t group = which == GROUP ? join_group(L, value) : 0;
    tlb_actor *actor = tlb_check_actor(L, at);
    if (which <= Y) {
        *(which == X ? &actor->x : &actor->y) = fixed_at(L, value, which, -TLB_PHY_MAX_POSITION, TLB_PHY_MAX_POSITION);
    } else if (which <= BOUNCE) {
        int32_t high = which == BOUNCE ? 1 : TLB_PHY_MAX_SPEED;
        *rate_field(actor, which) = (tlb_fixed)fixed_at(L, value, which, which >= MAX_FALL ? 0 : -high, high);
    } else if (which <= HEIGHT) {
        int32_t low = which >= WIDTH ? 0 : -TLB_PHY_MAX_BOX;
        *box_field(actor, which) = tlb_api_integer(L, value, field_names[which], low, TLB_PHY_MAX_BOX);
    } else if (which == ID) {
        actor->id = bitmap_at(L, value);
        tlb_phy_play(actor, NULL);
    } else if (which == GROUP) {
        actor->group = group;
    } else if (which <= DROP) {
        *(which == GHOST ? &actor->ghost : &actor->drop) = lua_toboolean(L, value);
    } else if (which == ANIMATION_NAME) {
        start_animation(L, at, value);
    } else if (which == PLATFORM) {
        actor->platform = platform_at(L, value);
    } else if (which == FIELD_COUNT) {
        set_own_field(L, at, key, value);
    } else {
        luaL_error(L, "an actor's '%s' can only be read", field_names[which]);
    }
}

int tlb_actor_set_field(lua_State *L) {
    assign(L, 1, 2, 3);
    return 0;
}

/* Actors. */

/* Takes a table of fields and a new actor. */
static int fill_actor(lua_State *L) {
    for (lua_pushnil(L); tlb_api_next(L, 1); lua_settop(L, 3))
        assign(L, 2, 3, 4);
    /* Whichever came first in the table, the animation wins over the id. */
    lua_pushliteral(L, "animation");
    lua_rawget(L, 1);
    start_animation(L, 2, lua_gettop(L));

    tlb_actor *actor = tlb_check_actor(L, 2);
    int32_t width = 0, height = 0;
    tlb_console_size(tlb_api_console(L), actor->id, &width, &height, NULL);
    if (actor->box.width < 0)
        actor->box.width = tlb_max(width - 2 * actor->box.x, 0);
    if (actor->box.height < 0)
        actor->box.height = tlb_max(height - actor->box.y, 0);
    return 0;
}

void tlb_forget_actor(lua_State *L, tlb_actor_handle handle) {
    tlb_phy_remove(tlb_api_phy_state(L)->world, handle, NULL);
    push_table(L, tlb_api_phy_state(L)->actors);
    lua_pushnil(L);
    lua_rawseti(L, -2, (lua_Integer)handle);
    lua_pop(L, 1);
}

int tlb_api_new_actor(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    tlb_phy_state *state = tlb_api_phy_state(L);
    tlb_actor_handle *handle = lua_newuserdatauv(L, sizeof *handle, 2);
    luaL_setmetatable(L, "Actor");
    tlb_error err;
    tlb_actor blank = {.box = {0, 0, -1, -1}, .id = TLB_NO_ID};
    tlb_api_check(L, tlb_phy_add(state->world, &blank, handle, &err), &err);
    push_table(L, state->actors);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, (lua_Integer)*handle);

    /* A wrong field must not leave half an actor in the world. */
    lua_pushlightuserdata(L, state);
    lua_pushcclosure(L, fill_actor, 1);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    if (lua_pcall(L, 2, 0, 0) != LUA_OK) {
        tlb_forget_actor(L, *handle);
        return luaL_error(L, "%s", lua_tostring(L, -1));
    }
    lua_settop(L, 2);
    return 1;
}
