/* The stage on the `open` console: its layers, and its place in the frame. */
#include "support/stage_api.h"

typedef struct stage_state {
    tlb_stage *stage; /* NULL until a game makes a layer */
    tlb_scene *scene;
    tlb_extra_pass pass;
    tlb_stage_lists lists;
    tlb_list last;
    float *depth;
    size_t pixels;
    double step; /* seconds a frame */
    double speed;
    lua_State *lua; /* while the callbacks run */
} stage_state;

static tlb_status draw_stage(void *user, tlb_renderer *renderer, const tlb_surface *target, tlb_error *err) {
    stage_state *s = user;
    tlb_list_clear(&s->last);
    if (!s->lists.list)
        return TLB_OK;
    if (s->lists.uses_depth && !s->depth) {
        s->pixels = (size_t)target->width * (size_t)target->height;
        s->depth = tlb_new_pixels(s->last.allocator, s->pixels, sizeof *s->depth);
        if (!s->depth)
            return tlb_fail_memory(err, "the stage's depth buffer");
    }
    if (s->lists.uses_depth)
        tlb_list_set_depth(&s->last, tlb_rect_everywhere(), 1);
    tlb_list_call(&s->last, s->lists.list, tlb_rect_everywhere());
    TLB_TRY(tlb_render(renderer, s->lists.passes, s->lists.pass_count, err));
    tlb_pass last = {.list = &s->last, .target = *target, .depth = s->depth, .depth_stride = target->width};
    return tlb_render(renderer, &last, 1, err);
}

static stage_state *started(lua_State *L) {
    stage_state *s = tlb_api_state(L);
    if (s->stage)
        return s;
    tlb_console_info screen = tlb_console_about(tlb_api_console(L));
    tlb_stage_desc desc = {.width = screen.width, .height = screen.height, .allocator = tlb_api_loader(L)->allocator};
    TLB_STAGE_CALL(L, tlb_stage_create(&desc, &s->stage, &err));
    s->scene = tlb_arg_scene(L);
    s->last.allocator = desc.allocator;
    s->step = 1.0 / screen.rate;
    s->speed = 1;
    s->pass = (tlb_extra_pass){.draw = draw_stage, .user = s, .place = TLB_BEFORE_FADE};
    tlb_scene_add_pass(s->scene, &s->pass);
    return s;
}

/* Time moves on after the frame is listed, so that an animation's first picture is its start. */
static void list_frame(lua_State *L, void *state) {
    stage_state *s = state;
    if (!s->stage)
        return;
    s->lua = L;
    TLB_STAGE_CALL(L, tlb_stage_list(s->stage, NULL, &s->lists, &err));
    tlb_stage_advance(s->stage, s->step * s->speed);
}

static void close_stage(tlb_game *game, void *state) {
    (void)game;
    stage_state *s = state;
    if (!s->stage)
        return;
    tlb_scene_remove_pass(s->scene, &s->pass);
    tlb_delete(s->last.allocator, s->depth, s->pixels, sizeof *s->depth);
    tlb_list_release(&s->last);
    tlb_stage_destroy(s->stage);
}

static int stage_speed(lua_State *L) {
    float speed = tlb_check_float(L, 1);
    luaL_argcheck(L, speed >= 0, 1, "a speed must be 0 or more");
    started(L)->speed = speed;
    return 0;
}

static int stage_above_hud(lua_State *L) {
    stage_state *s = started(L);
    tlb_scene_remove_pass(s->scene, &s->pass);
    s->pass.place = lua_toboolean(L, 1) ? TLB_AFTER_HUD : TLB_BEFORE_FADE;
    tlb_scene_add_pass(s->scene, &s->pass);
    return 0;
}

static int stage_programs(lua_State *L) {
    lua_createtable(L, TLB_PROGRAM_COUNT, 0);
    for (int i = 0; i < TLB_PROGRAM_COUNT; i++) {
        lua_pushstring(L, tlb_programs[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int stage_layer(lua_State *L) {
    enum { NAME, PLACE, WIDTH, HEIGHT, CLEAR, WRITE_DEPTH };
    static const char *const names[] = {"name", "place", "width", "height", "clear", "write_depth", NULL};
    static const char *const places[] = {"overlay", "scene", "texture", NULL};
    int first = tlb_arg_options(L, 1, names);
    tlb_stage_layer_desc desc = {.name = lua_tostring(L, first + NAME),
                                 .write_depth = lua_toboolean(L, first + WRITE_DEPTH)};
    desc.place = (tlb_layer_place)tlb_opt_choice(L, first + PLACE, "the place", places);
    desc.width = tlb_arg_integer(L, first + WIDTH, "the width", 0, 1, TLB_MAX_SIZE);
    desc.height = tlb_arg_integer(L, first + HEIGHT, "the height", 0, 1, TLB_MAX_SIZE);
    desc.clear = tlb_arg_color(L, first + CLEAR, "clear", 0);
    if (desc.place != TLB_IN_SCENE && desc.write_depth)
        return luaL_error(L, "write_depth is for a layer whose place is \"scene\"");
    if (desc.place != TLB_IN_TEXTURE && (desc.width || desc.height || desc.clear))
        return luaL_error(L, "width, height and clear are for a layer whose place is \"texture\"");
    tlb_stage *stage = started(L)->stage;
    tlb_stage_layer **layer = lua_newuserdatauv(L, sizeof *layer, 0);
    TLB_STAGE_CALL(L, tlb_stage_add_layer(stage, &desc, layer, &err));
    luaL_setmetatable(L, "StageLayer");
    return 1;
}

static tlb_stage_layer *self(lua_State *L) {
    tlb_stage_layer **layer = luaL_checkudata(L, 1, "StageLayer");
    luaL_argcheck(L, *layer, 1, "stale handle: the layer has been removed");
    return *layer;
}

static int layer_remove(lua_State *L) {
    TLB_STAGE_CALL(L, tlb_stage_remove_layer(self(L), &err));
    *(tlb_stage_layer **)lua_touserdata(L, 1) = NULL;
    tlb_push_objects(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const tlb_lua_object *object = lua_touserdata(L, -1);
        if (tlb_object_exists(object->stage, object->handle))
            continue;
        lua_pushnil(L);
        lua_rawseti(L, -4, (lua_Integer)object->handle);
    }
    return 0;
}

static int layer_camera(lua_State *L) {
    tlb_stage_layer_set_camera(self(L), tlb_check_float(L, 2), tlb_check_float(L, 3), tlb_opt_float(L, 4, 1),
                               tlb_opt_float(L, 5, 0));
    return tlb_return_self(L);
}

static int layer_matrix(lua_State *L) {
    float matrix[16];
    tlb_check_floats(L, 2, "a matrix", 16, 16, matrix);
    tlb_stage_layer_set_matrix(self(L), matrix);
    return tlb_return_self(L);
}

static int layer_look_at(lua_State *L) {
    float points[6];
    for (int i = 0; i < 6; i++)
        points[i] = tlb_check_float(L, 2 + i);
    TLB_STAGE_CALL(L, tlb_stage_layer_look_at(self(L), points, points + 3, tlb_opt_float(L, 8, 1),
                                              tlb_opt_float(L, 9, 1), tlb_opt_float(L, 10, 10000), &err));
    return tlb_return_self(L);
}

static int layer_map_extra(lua_State *L) {
    float scale = tlb_opt_float(L, 4, 1);
    tlb_stage_layer_map_extra(self(L), tlb_check_float(L, 2), tlb_check_float(L, 3), scale, tlb_opt_float(L, 5, scale));
    return tlb_return_self(L);
}

static int layer_glow(lua_State *L) {
    tlb_stage_layer_set_glow(self(L), tlb_check_float(L, 2));
    return tlb_return_self(L);
}

static int layer_order(lua_State *L) {
    tlb_stage_layer_set_order(self(L), tlb_api_integer(L, 2, "the order", INT32_MIN, INT32_MAX));
    return tlb_return_self(L);
}

static int layer_visible(lua_State *L) {
    luaL_checkany(L, 2);
    tlb_stage_layer_set_visible(self(L), lua_toboolean(L, 2));
    return tlb_return_self(L);
}

static int layer_texture(lua_State *L) {
    luaL_argcheck(L, tlb_stage_layer_texture(self(L)), 1, "only a layer whose place is \"texture\" has one");
    tlb_push_layer_texture(L, 1, lua_touserdata(L, 1));
    return 1;
}

static int layer_count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)tlb_stage_layer_count(self(L)));
    return 1;
}

/* It holds argument 2. */
static tlb_lua_object *push_object(lua_State *L) {
    tlb_lua_object *object = lua_newuserdatauv(L, sizeof *object, TLB_HOLDS);
    *object = (tlb_lua_object){.stage = ((stage_state *)tlb_api_state(L))->stage};
    luaL_setmetatable(L, "StageObject");
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, -2, TLB_HOLDS_ART);
    return object;
}

/* Keeps the object on top of the stack alive, and returns it. */
static int keep(lua_State *L, const tlb_lua_object *object) {
    tlb_object_set_tag(object->stage, object->handle, tlb_api_here(L), NULL);
    tlb_push_objects(L);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, (lua_Integer)object->handle);
    lua_pop(L, 1);
    return 1;
}

static int layer_picture(lua_State *L) {
    tlb_stage_sprite sprite = tlb_check_stage_sprite(L, 2, 3);
    tlb_lua_object *object = push_object(L);
    TLB_STAGE_CALL(L, tlb_stage_add_picture(self(L), &sprite, &object->handle, &err));
    return keep(L, object);
}

static int layer_tiles(lua_State *L) {
    tlb_stage_sprite sprite = tlb_check_stage_sprite(L, 2, 3);
    tlb_lua_object *object = push_object(L);
    TLB_STAGE_CALL(L, tlb_stage_add_tiles(self(L), &sprite, &object->handle, &err));
    return keep(L, object);
}

static int layer_animation(lua_State *L) {
    const tlb_stage_animation *animation = tlb_check_animation(L, 2);
    tlb_lua_object *object = push_object(L);
    TLB_STAGE_CALL(L, tlb_stage_add_animation(self(L), animation, &object->handle, &err));
    return keep(L, object);
}

static int layer_shape(lua_State *L) {
    lua_settop(L, 2);
    tlb_lua_object *object = push_object(L);
    TLB_STAGE_CALL(L, tlb_stage_add_shape(self(L), &object->handle, &err));
    return keep(L, object);
}

static int layer_text(lua_State *L) {
    const tlb_font *font = tlb_check_font(L, 2);
    size_t length;
    const char *text = luaL_optlstring(L, 3, "", &length);
    tlb_text_style style = tlb_opt_text_style(L, 4, (tlb_text_style){0});
    tlb_lua_object *object = push_object(L);
    object->style = style;
    TLB_STAGE_CALL(L, tlb_stage_add_text(self(L), font, &object->handle, &err));
    tlb_error err;
    tlb_status status = tlb_text_set(object->stage, object->handle, text, length, &style, &err);
    if (status != TLB_OK)
        tlb_object_remove(object->stage, object->handle, NULL);
    tlb_api_check(L, status, &err);
    return keep(L, object);
}

/* An error leaves by way of the stage's frames, which hold nothing, and ends the game with its own traceback. */
static tlb_status call_draw(void *user, tlb_stage *stage, tlb_object object, tlb_error *err) {
    (void)stage;
    (void)err;
    lua_State *L = ((stage_state *)user)->lua;
    int top = lua_gettop(L);
    tlb_push_objects(L);
    lua_rawgeti(L, -1, (lua_Integer)object);
    lua_pushnil(L);
    lua_setiuservalue(L, top + 2, TLB_HOLDS_FIGURES);
    lua_getiuservalue(L, top + 2, TLB_HOLDS_ART);
    lua_getfield(L, top + 3, "draw");
    lua_pushvalue(L, top + 3);
    lua_pushvalue(L, top + 2);
    lua_call(L, 2, 0);
    lua_settop(L, top);
    return TLB_OK;
}

static int layer_custom(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_argcheck(L, lua_getfield(L, 2, "draw") == LUA_TFUNCTION, 2, "the table needs a `draw` function");
    tlb_lua_object *object = push_object(L);
    TLB_STAGE_CALL(L, tlb_stage_add_custom(self(L), (tlb_custom){call_draw, tlb_api_state(L)}, &object->handle, &err));
    return keep(L, object);
}

static const tlb_api_entry entries[] = {
    {"stage.layer", stage_layer, 0,
     "fun(options?: {name: string?, place: (\"overlay\"|\"scene\"|\"texture\")?, width: integer?, height: integer?, "
     "clear: (integer|integer[])?, write_depth: boolean?}): StageLayer",
     "A new layer, last among those of its place. It stays until it is removed. `width`, `height` and `clear` are a "
     "texture layer's, and `write_depth` a scene layer's.",
     0},
    {"stage.speed", stage_speed, 0, "fun(speed: number)", "Multiplies the speed of every animation. 0 pauses them.", 0},
    {"stage.above_hud", stage_above_hud, 0, "fun(above: boolean)",
     "The stage draws over layers and sprites, and under the scene's fade and the HUD unless this is true.", 0},
    {"stage.programs", stage_programs, 0, "fun(): string[]", "The names of the 21 programs.", 0},
    {"StageLayer:picture", layer_picture, 0,
     "fun(self: StageLayer, texture: Texture, options?: " TLB_SPRITE_OPTIONS "): StageObject",
     "Adds one sprite. `coord` is u0, v0, u1, v1 in parts of the texture.", 0},
    {"StageLayer:animation", layer_animation, 0, "fun(self: StageLayer, animation: StageAnimation): StageObject",
     "Adds an animation, set up and started as its file says.", 0},
    {"StageLayer:tiles", layer_tiles, 0,
     "fun(self: StageLayer, texture: Texture, options?: " TLB_SPRITE_OPTIONS "): StageObject",
     "Adds a sprite that is drawn once for each `add`.", 0},
    {"StageLayer:shape", layer_shape, 0, "fun(self: StageLayer): StageObject", "Adds an empty shape.", 0},
    {"StageLayer:text", layer_text, 0,
     "fun(self: StageLayer, font: Font, text?: string, style?: " TLB_TEXT_STYLE "): StageObject", "Adds UTF-8 text.",
     0},
    {"StageLayer:custom", layer_custom, 0,
     "fun(self: StageLayer, kind: {draw: fun(self: table, object: StageObject)}): StageObject",
     "Adds a kind of your own. Each frame the object is emptied, and `kind:draw(object)` fills it as a shape.", 0},
    {"StageLayer:camera", layer_camera, 0,
     "fun(self: StageLayer, x: number, y: number, zoom?: number, rotation?: number): StageLayer",
     "Puts the layer's point x, y at the top-left corner, then zooms and turns about the centre.", 0},
    {"StageLayer:matrix", layer_matrix, 0, "fun(self: StageLayer, matrix: number[]): StageLayer",
     "A camera of 16 numbers, column by column, into OpenGL's clip space.", 0},
    {"StageLayer:look_at", layer_look_at, 0,
     "fun(self: StageLayer, x: number, y: number, z: number, at_x: number, at_y: number, at_z: number, angle?: number, "
     "near?: number, "
     "far?: number): StageLayer",
     "A camera in perspective, with y down. It sees `angle` radians (1) from top to bottom, from `near` (1) to `far` "
     "(10000).",
     0},
    {"StageLayer:map_extra", layer_map_extra, 0,
     "fun(self: StageLayer, x: number, y: number, scale_x?: number, scale_y?: number): StageLayer",
     "The texel of extra textures at the layer's origin, and the texels in one unit.", 0},
    {"StageLayer:glow", layer_glow, 0, "fun(self: StageLayer, strength: number): StageLayer",
     "Adds 0 to 1 of a blurred pass in which the `EMISSIVE` programs are ten times as bright.", 0},
    {"StageLayer:order", layer_order, 0, "fun(self: StageLayer, order: integer): StageLayer",
     "Layers of one place draw from the lowest order up. All start at 0.", 0},
    {"StageLayer:visible", layer_visible, 0, "fun(self: StageLayer, visible: boolean): StageLayer",
     "A hidden texture layer keeps its last picture.", 0},
    {"StageLayer:texture", layer_texture, 0, "fun(self: StageLayer): Texture", "What a texture layer draws into.", 0},
    {"StageLayer:count", layer_count, 0, "fun(self: StageLayer): integer", "How many objects it has.", 0},
    {"StageLayer:remove", layer_remove, 0, "fun(self: StageLayer)",
     "Removes it and its objects. It is an error while another layer uses its texture.", 0},
};

const tlb_api_module tlb_api_stage = {.title = "The stage: layers",
                                      .consoles = TLB_ON_OPEN,
                                      .entries = entries,
                                      .entry_count = TLB_COUNT_OF(entries),
                                      .state_size = sizeof(stage_state),
                                      .after_draw = list_frame,
                                      .close = close_stage};
