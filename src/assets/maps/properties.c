/* Property values that Tiled and LDtk write alike. */
#include "maps/loading.h"

#include <string.h>

static tlb_status add_json_member(tlb_map_loading *loading, const char *name, const json_t *value, int depth,
                                  tlb_property *to) {
    tlb_property *member;
    TLB_TRY(tlb_map_put_property(loading->map, &to->members, name, &member, loading->err));
    return tlb_map_property_from_json(loading, value, depth + 1, member);
}

tlb_status tlb_map_property_from_json(tlb_map_loading *loading, const json_t *value, int depth, tlb_property *out) {
    TLB_TRY(tlb_map_check_depth(loading, depth));
    if (json_is_string(value)) {
        out->type = TLB_PROPERTY_TEXT;
        return tlb_map_keep_text(loading->map, json_string_value(value), &out->text, loading->err);
    }
    out->type = json_is_boolean(value)   ? TLB_PROPERTY_BOOL
                : json_is_integer(value) ? TLB_PROPERTY_INTEGER
                : json_is_real(value)    ? TLB_PROPERTY_NUMBER
                : json_is_object(value)  ? TLB_PROPERTY_RECORD
                : json_is_array(value)   ? TLB_PROPERTY_LIST
                                         : TLB_PROPERTY_NULL;
    out->integer = json_is_true(value) ? 1 : json_integer_value(value);
    out->number = json_number_value(value);
    const char *name;
    json_t *member;
    json_object_foreach((json_t *)value, name, member) {
        TLB_TRY(add_json_member(loading, name, member, depth, out));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        TLB_TRY(add_json_member(loading, "", json_array_get(value, i), depth, out));
    return TLB_OK;
}

tlb_status tlb_map_property_from_path(tlb_map_loading *loading, const char *from, const char *name, tlb_property *out) {
    char path[TLB_PATH_SIZE];
    /* The game may never open it, so a URL, or a name that is no path, stays as it was written. */
    bool resolved = *name && !strchr(name, ':') && tlb_path_resolve(from, 0, name, path, NULL) == TLB_OK;
    out->type = TLB_PROPERTY_FILE;
    return tlb_map_keep_text(loading->map, resolved ? path : name, &out->text, loading->err);
}

tlb_status tlb_map_inherit_properties(tlb_map_loading *loading, const tlb_properties *from, tlb_properties *to) {
    for (size_t i = 0; i < from->count; i++) {
        const tlb_property *original = &from->items[i];
        if (*original->name && tlb_map_find_property(to, original->name))
            continue;
        tlb_property *copy;
        TLB_TRY(tlb_map_put_property(loading->map, to, original->name, &copy, loading->err));
        *copy = *original;
        copy->members = (tlb_properties){0};
        TLB_TRY(tlb_map_inherit_properties(loading, &original->members, &copy->members));
    }
    return TLB_OK;
}
