/* An element of a Tiled file, in either syntax. Tiled's XML attributes and JSON members mostly share their names,
 * so one reader serves both. As in markup/source.h, getters note a fault and carry on. */
#ifndef TLB_TILED_NODE_H
#define TLB_TILED_NODE_H

#include "maps/loading.h"

/* With neither `xml` nor `json` it is absent, and gives every fallback. */
typedef struct tlb_tiled_node {
    tlb_map_file *file;
    const tlb_xml_node *xml;
    const json_t *json;

    /* Its place in a list. JSON before Tiled 1.2 holds some lists as objects, whose members have a `key`. */
    const char *list_name, *key;
    const json_t *list;
    size_t index;
} tlb_tiled_node;

static inline bool tlb_tiled_exists(tlb_tiled_node node) {
    return node.xml || node.json;
}

tlb_tiled_node tlb_tiled_root(tlb_map_file *file);
tlb_tiled_node tlb_tiled_child(tlb_tiled_node node, const char *name);
/* The first of a list: in XML the children named `element`, or all if it is NULL; in JSON the array `member`. */
tlb_tiled_node tlb_tiled_first(tlb_tiled_node node, const char *element, const char *member);
/* The same where XML wraps the list in an element named `member` too. */
tlb_tiled_node tlb_tiled_first_wrapped(tlb_tiled_node node, const char *element, const char *member);
tlb_tiled_node tlb_tiled_next(tlb_tiled_node node);
#define TLB_TILED_EACH(item, first)                                                                                    \
    for (tlb_tiled_node item = (first); tlb_tiled_exists(item); (item) = tlb_tiled_next(item))

/* The element's name, or its "type". */
const char *tlb_tiled_kind(tlb_tiled_node node);
const char *tlb_tiled_path(tlb_tiled_node node);
int tlb_tiled_line(tlb_tiled_node node);

bool tlb_tiled_has(tlb_tiled_node node, const char *name);
void tlb_tiled_require(tlb_tiled_node node, const char *name);
const char *tlb_tiled_text(tlb_tiled_node node, const char *name, const char *fallback);
int32_t tlb_tiled_int(tlb_tiled_node node, const char *name, int32_t fallback, int32_t low, int32_t high);
double tlb_tiled_number(tlb_tiled_node node, const char *name, double fallback, double low, double high);
bool tlb_tiled_bool(tlb_tiled_node node, const char *name, bool fallback);
/* In 16.16. Pixels lie within TLB_MAX_MAP_PIXELS. */
tlb_fixed tlb_tiled_fixed(tlb_tiled_node node, const char *name, tlb_fixed fallback, double low, double high);
int64_t tlb_tiled_pixels(tlb_tiled_node node, const char *name, int64_t fallback);
tlb_color tlb_tiled_color(tlb_tiled_node node, const char *name, tlb_color fallback);
/* The index of the value among `choices`, which are parted by spaces. 0 if it is missing. */
int tlb_tiled_choice(tlb_tiled_node node, const char *name, const char *choices);

void tlb_tiled_fault(tlb_tiled_node node, const char *format, ...) TLB_PRINTF(2, 3);
/* The file's first fault if it has one, else `status`. An error that names no file is placed at the node. */
tlb_status tlb_tiled_check(tlb_tiled_node node, tlb_status status, tlb_error *err);

#endif
