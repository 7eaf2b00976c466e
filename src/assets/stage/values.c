/* Tags, attributes and numbers. */
#include "files/text.h"
#include "markup/number.h"
#include "stage_xml.h"

#include <string.h>

#define LARGEST 1e9

bool tlb_tag_is(const tlb_xml_node *node, const char *name) {
    return strcmp(node->name, name) == 0;
}

static bool is_listed(const char *word, const char *list) {
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (strlen(word) == length && !strncmp(word, list, length))
            return true;
    }
    return false;
}

void tlb_fault_unknown_tag(const tlb_xml_node *node, const tlb_xml_node *parent) {
    bool capitals = strpbrk(node->name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    tlb_xml_fault(node, "unknown tag <%.60s> in <%.60s>%s", node->name, parent->name,
                  capitals                    ? "; tags are in lower case"
                  : tlb_tag_is(node, "color") ? "; it is spelt <colour>"
                                              : "");
}

void tlb_allow_only(const tlb_xml_node *node, const char *attributes, const char *children) {
    for (const char *const *pair = node->attributes; *pair; pair += 2)
        if (!is_listed(pair[0], attributes))
            tlb_xml_fault(node, "unknown attribute '%.60s' of <%s>, which takes: %s", pair[0], node->name,
                          *attributes ? attributes : "none");
    for (const tlb_xml_node *child = node->children; child; child = child->next)
        if (!is_listed(child->name, children))
            tlb_fault_unknown_tag(child, node);
}

void tlb_read_numbers(tlb_stage_reader *r, const tlb_xml_node *node, const char *what, const char *text, int least,
                      int most, float *out) {
    if (!text)
        return;
    size_t length = strlen(text);
    char *copy = tlb_text_copy(r->scratch, text, length), *rest = copy;
    if (!copy) {
        tlb_reader_out_of_memory(r);
        return;
    }
    int count = 0;
    for (const char *word; (word = tlb_words_next(&rest, " ,()\t\r\n")); count++) {
        double value;
        if (!tlb_parse_number(word, &value) || tlb_magnitude(value) > LARGEST)
            tlb_xml_fault(node, "%s holds '%.40s', which is not a number within 1e9", what, word);
        else if (count < most)
            out[count] = (float)value;
    }
    if (count < least || count > most)
        tlb_xml_fault(node, "%s needs %d number%s, but has %d%s", what, most, most == 1 ? "" : "s", count,
                      count > most && strchr(text, ',') ? "; a comma parts numbers, so write fractions with a point"
                                                        : "");
    tlb_delete(r->scratch, copy, length + 1, 1);
}

void tlb_read_child_numbers(tlb_stage_reader *r, const tlb_xml_node *node, const char *child, int least, int most,
                            float *out) {
    for (node = tlb_xml_child(node, child); node; node = tlb_xml_next(node, child)) {
        tlb_allow_only(node, "", "");
        tlb_read_numbers(r, node, child, node->text, least, most, out);
    }
}
