#include "maps/tiled/node.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

tlb_tiled_node tlb_tiled_root(tlb_map_file *file) {
    return (tlb_tiled_node){.file = file, .xml = file->xml.root, .json = file->json.root};
}

tlb_tiled_node tlb_tiled_child(tlb_tiled_node node, const char *name) {
    return (tlb_tiled_node){.file = node.file,
                            .xml = tlb_xml_child(node.xml, name),
                            .json = tlb_json_object(&node.file->json, node.json, name)};
}

static tlb_tiled_node at_member(tlb_tiled_node item, void *iterator) {
    item.key = iterator ? json_object_iter_key(iterator) : NULL;
    item.json = iterator ? json_object_iter_value(iterator) : NULL;
    return item;
}

tlb_tiled_node tlb_tiled_first(tlb_tiled_node node, const char *element, const char *member) {
    tlb_tiled_node item = {.file = node.file, .list_name = element};
    if (node.xml) {
        item.xml = element ? tlb_xml_child(node.xml, element) : node.xml->children;
        return item;
    }
    item.list = json_object_get(node.json, member);
    if (json_is_object(item.list))
        return at_member(item, json_object_iter((json_t *)item.list));
    item.json = json_array_get(tlb_json_array(&node.file->json, node.json, member), 0);
    return item;
}

tlb_tiled_node tlb_tiled_first_wrapped(tlb_tiled_node node, const char *element, const char *member) {
    return tlb_tiled_first(node.xml ? tlb_tiled_child(node, member) : node, element, member);
}

tlb_tiled_node tlb_tiled_next(tlb_tiled_node node) {
    if (node.xml)
        node.xml = node.list_name ? tlb_xml_next(node.xml, node.list_name) : node.xml->next;
    else if (node.key)
        node = at_member(node, json_object_iter_next((json_t *)node.list, json_object_key_to_iter(node.key)));
    else
        node.json = json_array_get(node.list, ++node.index);
    return node;
}

const char *tlb_tiled_kind(tlb_tiled_node node) {
    return node.xml ? node.xml->name : tlb_tiled_text(node, "type", "");
}

static tlb_source *source_of(tlb_tiled_node node) {
    return node.file->xml.root ? &node.file->xml.source : &node.file->json.source;
}

const char *tlb_tiled_path(tlb_tiled_node node) {
    return source_of(node)->path;
}

int tlb_tiled_line(tlb_tiled_node node) {
    return node.xml ? node.xml->line : 0;
}

bool tlb_tiled_has(tlb_tiled_node node, const char *name) {
    const json_t *member = json_object_get(node.json, name);
    return tlb_xml_string(node.xml, name, NULL) || (member && !json_is_null(member));
}

void tlb_tiled_require(tlb_tiled_node node, const char *name) {
    if (node.json)
        tlb_json_require(&node.file->json, node.json, name);
    else
        tlb_xml_require(node.xml, name);
}

const char *tlb_tiled_text(tlb_tiled_node node, const char *name, const char *fallback) {
    return node.xml ? tlb_xml_string(node.xml, name, fallback)
                    : tlb_json_string(&node.file->json, node.json, name, fallback);
}

int32_t tlb_tiled_int(tlb_tiled_node node, const char *name, int32_t fallback, int32_t low, int32_t high) {
    return node.xml ? tlb_xml_int(node.xml, name, fallback, low, high)
                    : tlb_json_int(&node.file->json, node.json, name, fallback, low, high);
}

double tlb_tiled_number(tlb_tiled_node node, const char *name, double fallback, double low, double high) {
    return node.xml ? tlb_xml_number(node.xml, name, fallback, low, high)
                    : tlb_json_number(&node.file->json, node.json, name, fallback, low, high);
}

bool tlb_tiled_bool(tlb_tiled_node node, const char *name, bool fallback) {
    /* Early JSON writers gave 0 and 1. */
    if (json_is_integer(json_object_get(node.json, name)))
        return tlb_tiled_int(node, name, fallback, 0, 1);
    return node.xml ? tlb_xml_bool(node.xml, name, fallback)
                    : tlb_json_bool(&node.file->json, node.json, name, fallback);
}

tlb_fixed tlb_tiled_fixed(tlb_tiled_node node, const char *name, tlb_fixed fallback, double low, double high) {
    return (tlb_fixed)tlb_map_fixed(tlb_tiled_number(node, name, (double)fallback / TLB_ONE, low, high));
}

int64_t tlb_tiled_pixels(tlb_tiled_node node, const char *name, int64_t fallback) {
    return tlb_map_fixed(
        tlb_tiled_number(node, name, (double)fallback / TLB_ONE, -TLB_MAX_MAP_PIXELS, TLB_MAX_MAP_PIXELS));
}

tlb_color tlb_tiled_color(tlb_tiled_node node, const char *name, tlb_color fallback) {
    const char *text = tlb_tiled_text(node, name, "");
    if (*text && !tlb_map_parse_color(text, &fallback))
        tlb_tiled_fault(node, "%s \"%.40s\" is not a colour, #RRGGBB or #AARRGGBB", name, text);
    return fallback;
}

int tlb_tiled_choice(tlb_tiled_node node, const char *name, const char *choices) {
    const char *text = tlb_tiled_text(node, name, ""), *choice = choices;
    for (int index = 0; *text && *choice; index++) {
        size_t length = strcspn(choice, " ");
        if (strlen(text) == length && strncasecmp(text, choice, length) == 0)
            return index;
        choice += length + (choice[length] == ' ');
    }
    if (*text)
        tlb_tiled_fault(node, "%s \"%.40s\" is not supported; these are: %s", name, text, choices);
    return 0;
}

static void place_error(tlb_tiled_node node, tlb_status status, const char *message, tlb_error *err) {
    char path[160] = "";
    if (node.json)
        tlb_json_path(&node.file->json, node.json, NULL, path, sizeof path);
    tlb_error_set(err, status, tlb_tiled_path(node), tlb_tiled_line(node), "%s%s%s", path, *path ? ": " : "", message);
}

void tlb_tiled_fault(tlb_tiled_node node, const char *format, ...) {
    tlb_error *fault = &source_of(node)->fault;
    if (fault->status != TLB_OK)
        return;
    char message[sizeof fault->message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    place_error(node, TLB_ERR_FORMAT, message, fault);
}

tlb_status tlb_tiled_check(tlb_tiled_node node, tlb_status status, tlb_error *err) {
    TLB_TRY(tlb_source_status(source_of(node), err));
    /* What the map refuses as a wrong argument came from the file. */
    status = status == TLB_ERR_ARGUMENT ? TLB_ERR_FORMAT : status;
    if (status != TLB_OK && !err->file[0])
        place_error(node, status, err->message, err);
    return status;
}
