#include "render/choose.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define TLB_ENTRY(name) extern const tlb_picture_format tlb_picture_format_##name;
#include "format_list.h"
#undef TLB_ENTRY

static const tlb_picture_format *const formats[] = {
#define TLB_ENTRY(name) &tlb_picture_format_##name,
#include "format_list.h"
#undef TLB_ENTRY
};

static bool has_word(const char *words, const char *word, size_t length) {
    while (words && *words) {
        size_t size = strcspn(words, " ");
        if (size == length && !strncasecmp(words, word, length))
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

bool tlb_picture_format_takes(const tlb_picture_format *format, const char *option) {
    return has_word(format->options, option, strlen(option));
}

static tlb_status fail_unknown(const char *path, tlb_error *err) {
    char known[256] = "";
    for (size_t i = 0; i < TLB_COUNT_OF(formats); i++)
        for (const char *word = formats[i]->extensions; word; word = strchr(word + 1, '.')) {
            size_t length = strcspn(word, " "), used = strlen(known);
            if (!has_word(known, word, length))
                snprintf(known + used, sizeof known - used, " %.*s", (int)length, word);
        }
    return tlb_fail_at(err, TLB_ERR_FORMAT, path, 0, "not a kind of file that can be drawn; those are%s", known);
}

tlb_status tlb_picture_format_choose(const tlb_loader *loader, const char *path, const tlb_picture_format **out,
                                     tlb_error *err) {
    const char *extension = strrchr(path, '.');
    tlb_bytes text = {0};
    *out = NULL;
    for (size_t i = 0; i < TLB_COUNT_OF(formats) && extension; i++) {
        if (!has_word(formats[i]->extensions, extension, strlen(extension)))
            continue;
        if (!formats[i]->recognizes) {
            *out = formats[i];
            continue;
        }
        if (!text.data)
            TLB_TRY(tlb_file_read_text(loader, path, &text, err));
        if (formats[i]->recognizes((const char *)text.data)) {
            *out = formats[i];
            break;
        }
    }
    tlb_bytes_release(loader->allocator, &text);
    return *out ? TLB_OK : fail_unknown(path, err);
}
