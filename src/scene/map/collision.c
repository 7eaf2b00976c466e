/* What stops movement in a cell. */
#include "map/map_internal.h"

/* "OneWay", "one-way" and "one_way" are one name. `plain` has only small letters. */
static bool is_named(const char *name, const char *plain) {
    for (; *name; name++) {
        if (*name == '_' || *name == '-' || *name == ' ')
            continue;
        if ((*name | 0x20) != *plain++)
            return false;
    }
    return !*plain;
}

static tlb_collision whole_box(tlb_collision_kind kind, int32_t width, int32_t height) {
    return (tlb_collision){.kind = kind, .right = width, .bottom = height};
}

bool tlb_collision_named(const char *name, int32_t width, int32_t height, tlb_collision *out) {
    static const struct {
        char name[10];
        uint8_t kind;
        bool low_left, low_right;
    } names[] = {{"solid", TLB_COLLISION_SOLID, false, false},      {"collides", TLB_COLLISION_SOLID, false, false},
                 {"collision", TLB_COLLISION_SOLID, false, false},  {"oneway", TLB_COLLISION_ONE_WAY, false, false},
                 {"platform", TLB_COLLISION_ONE_WAY, false, false}, {"slopeup", TLB_COLLISION_SLOPE, true, false},
                 {"slopedown", TLB_COLLISION_SLOPE, false, true},   {"ladder", TLB_COLLISION_NONE, false, false},
                 {"water", TLB_COLLISION_NONE, false, false}};
    for (size_t i = 0; i < TLB_COUNT_OF(names); i++) {
        if (is_named(name, names[i].name)) {
            *out = whole_box((tlb_collision_kind)names[i].kind, width, height);
            out->left_y = names[i].low_left ? height : 0;
            out->right_y = names[i].low_right ? height : 0;
            return true;
        }
    }
    return false;
}

bool tlb_collision_of_properties(const tlb_properties *properties, int32_t width, int32_t height, tlb_collision *out) {
    bool found = false;
    for (size_t i = 0; i < properties->count; i++) {
        const tlb_property *property = &properties->items[i];
        tlb_collision named;
        if (property->type != TLB_PROPERTY_BOOL || !tlb_collision_named(property->name, width, height, &named))
            continue;
        if (!property->integer && named.kind != TLB_COLLISION_SOLID)
            continue;
        named.kind = property->integer ? named.kind : TLB_COLLISION_NONE;
        if (!found || named.kind > out->kind)
            *out = named;
        found = true;
    }
    return found;
}

static size_t corner_count(const tlb_map_object *shape) {
    return shape->point_count ? shape->point_count : 2;
}

/* A polygon's points, or two opposite corners of any other shape's box. Right angles of rotation are followed. */
static void corner_of(const tlb_map_object *shape, size_t index, int32_t *x, int32_t *y) {
    tlb_map_point point = shape->point_count ? shape->points[index] : index ? shape->size : (tlb_map_point){0, 0};
    for (int64_t turns = tlb_floor_div((int64_t)shape->rotation + 45 * TLB_ONE, 90 * TLB_ONE) & 3; turns; turns--)
        point = (tlb_map_point){-point.y, point.x};
    *x = (int32_t)tlb_clamp(tlb_map_round(shape->position.x + point.x), -TLB_MAX_SIZE, TLB_MAX_SIZE);
    *y = (int32_t)tlb_clamp(tlb_map_round(shape->position.y + point.y), -TLB_MAX_SIZE, TLB_MAX_SIZE);
}

/* A polygon that has points at both ends of its box's bottom edge, but not of its top edge, is a slope.
 * Hand-placed points may miss the edge by a pixel. */
static void find_slope(const tlb_map_object *shape, tlb_collision *box) {
    int32_t highest[2] = {box->bottom, box->bottom}, lowest[2] = {box->top, box->top};
    for (size_t i = 0; i < shape->point_count; i++) {
        int32_t x, y;
        corner_of(shape, i, &x, &y);
        if (x > box->left + 1 && x < box->right - 1)
            continue;
        int side = x > box->left + 1;
        highest[side] = tlb_min(highest[side], y);
        lowest[side] = tlb_max(lowest[side], y);
    }
    bool flat_bottom = tlb_min(lowest[0], lowest[1]) >= box->bottom - 1 || shape->shape == TLB_SHAPE_POLYLINE;
    bool flat_top = tlb_max(highest[0], highest[1]) <= box->top + 1;
    const int32_t *line = flat_top ? lowest : highest;
    if (flat_top == flat_bottom ||
        (flat_top ? tlb_max(line[0], line[1]) < box->bottom - 1 : tlb_min(line[0], line[1]) > box->top + 1))
        return;
    box->kind = flat_top ? TLB_COLLISION_CEILING : TLB_COLLISION_SLOPE;
    box->left_y = line[0];
    box->right_y = line[1];
}

static tlb_collision collision_of_shapes(const tlb_map_objects *shapes) {
    tlb_collision box = {TLB_COLLISION_NONE, INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN, 0, 0};
    for (size_t i = 0; i < shapes->count; i++) {
        const tlb_map_object *shape = &shapes->items[i];
        if (shape->shape == TLB_SHAPE_POINT || shape->shape == TLB_SHAPE_TEXT)
            continue;
        tlb_collision named = {.kind = TLB_COLLISION_SOLID};
        if (!tlb_collision_of_properties(&shape->properties, 0, 0, &named))
            tlb_collision_named(shape->class_name, 0, 0, &named);
        if (named.kind == TLB_COLLISION_NONE)
            continue;
        box.kind = named.kind == TLB_COLLISION_ONE_WAY ? named.kind : TLB_COLLISION_SOLID;
        for (size_t k = 0; k < corner_count(shape); k++) {
            int32_t x, y;
            corner_of(shape, k, &x, &y);
            box.left = tlb_min(box.left, x), box.right = tlb_max(box.right, x);
            box.top = tlb_min(box.top, y), box.bottom = tlb_max(box.bottom, y);
        }
    }
    if (box.kind == TLB_COLLISION_SOLID && shapes->count == 1 && shapes->items->point_count)
        find_slope(shapes->items, &box);
    return box.kind == TLB_COLLISION_NONE ? (tlb_collision){0} : box;
}

static bool find_height(const tlb_map_tile *tile, const char *name, int32_t *y) {
    const tlb_property *property = tlb_map_find_property(&tile->properties, name);
    if (!property || property->type != TLB_PROPERTY_INTEGER)
        return false;
    *y = tile->image.height - (int32_t)tlb_clamp(property->integer, 0, tile->image.height);
    return true;
}

tlb_collision tlb_map_tile_collision(const tlb_map_tile *tile) {
    int32_t width = tile->image.width, height = tile->image.height;
    tlb_collision slope = {TLB_COLLISION_SLOPE, 0, 0, width, height, height, height};
    bool has_left = find_height(tile, "slope_left", &slope.left_y);
    if (find_height(tile, "slope_right", &slope.right_y) || has_left)
        return slope;
    tlb_collision drawn = collision_of_shapes(&tile->shapes), named;
    if (!tlb_collision_of_properties(&tile->properties, width, height, &named) &&
        !tlb_collision_named(tile->class_name, width, height, &named))
        return drawn;
    if (drawn.kind == TLB_COLLISION_NONE || named.kind == TLB_COLLISION_NONE)
        return named;
    drawn.kind = named.kind == TLB_COLLISION_ONE_WAY ? named.kind : drawn.kind;
    return drawn;
}

/* Of the slopes, only a whole triangle is still one with x and y swapped. The others become their boxes. */
static tlb_collision swap_axes(tlb_collision c) {
    bool rises = c.left_y == c.bottom && c.right_y == c.top, falls = c.left_y == c.top && c.right_y == c.bottom;
    tlb_collision swapped = {
        c.kind, c.top, c.left, c.bottom, c.right, rises ? c.right : c.left, rises ? c.left : c.right};
    if (c.kind >= TLB_COLLISION_SLOPE && !rises)
        swapped.kind = !falls                          ? TLB_COLLISION_SOLID
                       : c.kind == TLB_COLLISION_SLOPE ? TLB_COLLISION_CEILING
                                                       : TLB_COLLISION_SLOPE;
    return swapped;
}

static tlb_collision flip(tlb_collision c, tlb_flags flags, int32_t width, int32_t height) {
    if (flags & TLB_FLIP_H)
        c = (tlb_collision){c.kind, width - c.right, c.top, width - c.left, c.bottom, c.right_y, c.left_y};
    if (flags & TLB_FLIP_V) {
        tlb_collision_kind kind = c.kind == TLB_COLLISION_SLOPE     ? TLB_COLLISION_CEILING
                                  : c.kind == TLB_COLLISION_CEILING ? TLB_COLLISION_SLOPE
                                                                    : c.kind;
        c = (tlb_collision){
            kind, c.left, height - c.bottom, c.right, height - c.top, height - c.left_y, height - c.right_y};
    }
    return c;
}

static tlb_collision collision_of_value(const tlb_map_layer *layer, uint16_t value) {
    for (size_t i = 0; value && i < layer->value_kind_count; i++)
        if (layer->value_kinds[i].value == value)
            return layer->value_kinds[i].collision;
    return whole_box(value ? TLB_COLLISION_SOLID : TLB_COLLISION_NONE, layer->cell_width, layer->cell_height);
}

static int32_t place(int32_t value, int32_t move, int32_t to, int32_t from) {
    return (int32_t)((int64_t)value * to / from) + move;
}

tlb_collision tlb_map_collision(const tlb_map *map, const tlb_map_layer *layer, int32_t column, int32_t row) {
    if (layer->values)
        return collision_of_value(layer, tlb_map_value_at(layer, column, row));
    tlb_cell cell = tlb_map_get(layer, column, row);
    if (!cell)
        return (tlb_collision){0};
    const tlb_map_tile *tile = &map->tiles[TLB_CELL_TILE(cell)];
    if (tile->collision.kind == TLB_COLLISION_NONE)
        return whole_box(layer->collision, layer->cell_width, layer->cell_height);
    tlb_flags flags = TLB_CELL_FLAGS(cell);
    if (!layer->cells.irregular && !(flags & (TLB_FLIP_H | TLB_FLIP_V | TLB_FLIP_D)))
        return tile->collision;

    bool swapped = (flags & TLB_FLIP_D) && map->orientation != TLB_HEXAGONAL;
    int32_t width = tlb_max(swapped ? tile->image.height : tile->image.width, 1);
    int32_t height = tlb_max(swapped ? tile->image.width : tile->image.height, 1);
    tlb_collision c = flip(swapped ? swap_axes(tile->collision) : tile->collision, flags, width, height);
    const tlb_map_tileset *tileset = &map->tilesets[tile->tileset];
    int32_t to_width = tileset->fits_cell ? layer->cell_width : width,
            to_height = tileset->fits_cell ? layer->cell_height : height;
    int32_t x = place(tileset->offset_x, 0, to_width, width);
    int32_t y = place(tileset->offset_y, layer->cell_height - to_height, to_height, height);
    return (tlb_collision){c.kind,
                           place(c.left, x, to_width, width),
                           place(c.top, y, to_height, height),
                           place(c.right, x, to_width, width),
                           place(c.bottom, y, to_height, height),
                           place(c.left_y, y, to_height, height),
                           place(c.right_y, y, to_height, height)};
}
