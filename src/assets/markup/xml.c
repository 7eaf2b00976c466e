/* Reading the nodes of an XML tree. */
#include "markup/xml.h"

#include "markup/number.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const tlb_xml_node *first_named(const tlb_xml_node *node, const char *name) {
    while (node && strcmp(node->name, name) != 0)
        node = node->next;
    return node;
}

const tlb_xml_node *tlb_xml_child(const tlb_xml_node *node, const char *name) {
    return node ? first_named(node->children, name) : NULL;
}

const tlb_xml_node *tlb_xml_next(const tlb_xml_node *node, const char *name) {
    return first_named(node->next, name);
}

void tlb_xml_fault(const tlb_xml_node *node, const char *format, ...) {
    tlb_source *source = node->source;
    if (source->fault.status != TLB_OK)
        return;
    char message[sizeof source->fault.message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    tlb_error_set(&source->fault, TLB_ERR_FORMAT, source->path, node->line, "%s", message);
}

const char *tlb_xml_string(const tlb_xml_node *node, const char *name, const char *fallback) {
    if (node)
        for (const char *const *pair = node->attributes; *pair; pair += 2)
            if (strcmp(pair[0], name) == 0)
                return pair[1];
    return fallback;
}

void tlb_xml_require(const tlb_xml_node *node, const char *name) {
    if (node && !tlb_xml_string(node, name, NULL))
        tlb_xml_fault(node, "<%s> has no '%s'", node->name, name);
}

static double number_in_range(const tlb_xml_node *node, const char *name, double fallback, double low, double high,
                              bool whole) {
    const char *text = tlb_xml_string(node, name, NULL);
    double value;
    if (!text)
        return fallback;
    if (tlb_parse_number(text, &value) && value >= low && value <= high && (!whole || value == floor(value)))
        return value;
    tlb_xml_fault(node, "<%s> has %s=\"%.40s\", but it must be a %snumber from %.10g to %.10g", node->name, name, text,
                  whole ? "whole " : "", low, high);
    return fmin(fmax(fallback, low), high);
}

int32_t tlb_xml_int(const tlb_xml_node *node, const char *name, int32_t fallback, int32_t low, int32_t high) {
    return (int32_t)number_in_range(node, name, fallback, low, high, true);
}

double tlb_xml_number(const tlb_xml_node *node, const char *name, double fallback, double low, double high) {
    return number_in_range(node, name, fallback, low, high, false);
}

bool tlb_xml_bool(const tlb_xml_node *node, const char *name, bool fallback) {
    const char *text = tlb_xml_string(node, name, NULL);
    if (!text)
        return fallback;
    if (strcmp(text, "1") == 0 || strcmp(text, "true") == 0)
        return true;
    if (strcmp(text, "0") != 0 && strcmp(text, "false") != 0)
        tlb_xml_fault(node, "<%s> has %s=\"%.40s\", but it must be 0, 1, false or true", node->name, name, text);
    return false;
}
