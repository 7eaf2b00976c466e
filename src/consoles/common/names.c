#include "common_internal.h"

#include <stdio.h>
#include <string.h>

static const char *name_at(tlb_names names, uint32_t index) {
    return *(const char *const *)(const void *)((const uint8_t *)names.items + index * names.item_size);
}

tlb_status tlb_names_check_order(tlb_names names, tlb_error *err) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (!names.items || !name_at(names, i))
            return tlb_fail(err, TLB_ERR_ARGUMENT, "the bundle's %s %lu has no name", names.kind, (unsigned long)i);
        if (i && strcmp(name_at(names, i - 1), name_at(names, i)) >= 0)
            return tlb_fail(err, TLB_ERR_ARGUMENT, "the bundle's %s '%s' is repeated or out of name order", names.kind,
                            name_at(names, i));
    }
    return TLB_OK;
}

bool tlb_names_find(tlb_names names, const char *name, uint32_t *index) {
    for (uint32_t low = 0, high = names.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(name, name_at(names, middle));
        if (order == 0) {
            *index = middle;
            return true;
        }
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return false;
}

tlb_status tlb_names_require(tlb_names names, const char *name, uint32_t *index, tlb_error *err) {
    if (tlb_names_find(names, name, index))
        return TLB_OK;
    if (!names.count)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "unknown %s '%.60s': no bundle with a %s is installed", names.kind, name,
                        names.kind);
    char known[280] = "";
    for (size_t i = 0, used = 0; i < names.count; i++) {
        const char *next = name_at(names, (uint32_t)i);
        bool fits = used + strlen(next) + sizeof ", , ..." <= sizeof known;
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", fits ? next : "...");
        if (!fits)
            break;
    }
    return tlb_fail(err, TLB_ERR_ARGUMENT, "unknown %s '%.60s'; the bundle has %s", names.kind, name, known);
}
