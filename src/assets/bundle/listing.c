#include "bundle/listing.h"

#include "base_internal.h"
#include "files/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *extension, *form;
} kinds[] = {{".pal", "GROUP.pal or GROUP.VARIANT.pal"}, {".atlas", "GROUP.atlas"}, {".map", "GROUP-BACKGROUND.map"}};

typedef struct lister {
    tlb_allocator allocator;
    const char *folder, *group;
    tlb_bundle_listing *out;
    size_t capacities[TLB_BUNDLE_FILE_KINDS], total;
    bool out_of_memory;
    char unfinished[128]; /* a group, or "" */
} lister;

static bool add_file(lister *l, tlb_bundle_file_kind kind, const char *entry) {
    size_t folder_length = strlen(l->folder), size = folder_length + strlen(entry) + 2;
    char *path = tlb_new(l->allocator, size, 1);
    char *name = tlb_text_copy(l->allocator, entry, strlen(entry) - strlen(kinds[kind].extension));
    if (!path || !name ||
        !tlb_reserve(l->allocator, &l->out->files[kind], &l->capacities[kind], l->out->counts[kind] + 1,
                     sizeof(tlb_bundle_file)))
        return false;
    snprintf(path, size, "%s%s%s", l->folder, folder_length && l->folder[folder_length - 1] != '/' ? "/" : "", entry);
    for (char *at = name; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    l->out->files[kind][l->out->counts[kind]++] =
        (tlb_bundle_file){path, name, strspn(name, TLB_BUNDLE_NAME_CHARACTERS)};
    return true;
}

static void consider(void *context, const char *entry) {
    lister *l = context;
    const bool is_mark = entry[0] == '.' && tlb_path_has_extension(entry + 1, TLB_UNFINISHED_BUNDLE);
    entry += is_mark;
    size_t group_length = strcspn(entry, ".-");
    /* Hidden files include the "._game.pal" that macOS leaves beside each real one. */
    if (entry[0] == '.' ||
        (l->group && (strlen(l->group) != group_length || strncasecmp(entry, l->group, group_length) != 0)))
        return;
    if (is_mark)
        snprintf(l->unfinished, sizeof l->unfinished, "%.*s", (int)group_length, entry);
    for (int kind = 0; kind < TLB_BUNDLE_FILE_KINDS; kind++)
        if (tlb_path_has_extension(entry, kinds[kind].extension) && ++l->total <= TLB_MAX_BUNDLE_FILES)
            l->out_of_memory |= !add_file(l, (tlb_bundle_file_kind)kind, entry);
}

static bool is_well_named(tlb_bundle_file_kind kind, const tlb_bundle_file *file) {
    const char *rest = file->name + file->group_length;
    if (!file->group_length || !rest[0])
        return file->group_length && kind != TLB_BUNDLE_MAP;
    if (kind == TLB_BUNDLE_PALETTE)
        return rest[0] == '.' && rest[1];
    return kind == TLB_BUNDLE_MAP && rest[0] == '-' && rest[1] &&
           !rest[1 + strspn(rest + 1, TLB_BUNDLE_NAME_CHARACTERS)];
}

uint32_t tlb_bundle_group_of(const tlb_bundle_listing *listing, const tlb_bundle_file *file) {
    const tlb_bundle_file *palettes = listing->files[TLB_BUNDLE_PALETTE];
    uint32_t i = 0;
    while (i < listing->counts[TLB_BUNDLE_PALETTE] &&
           (strncmp(palettes[i].name, file->name, file->group_length) != 0 || palettes[i].name[file->group_length]))
        i++;
    return i;
}

static tlb_status check_file(const tlb_bundle_listing *listing, tlb_bundle_file_kind kind, uint32_t index,
                             tlb_error *err) {
    const tlb_bundle_file *file = &listing->files[kind][index];
    if (!is_well_named(kind, file))
        return tlb_fail_at(err, TLB_ERR_FORMAT, file->path, 0, "a bundle's file must be named %s, in a-z, 0-9 and _",
                           kinds[kind].form);
    if (index && !strcmp(file[-1].name, file->name))
        return tlb_fail_at(err, TLB_ERR_FORMAT, file->path, 0, "its name differs from %s only in letter case",
                           file[-1].path);
    if (tlb_bundle_group_of(listing, file) == listing->counts[TLB_BUNDLE_PALETTE])
        return tlb_fail_at(err, TLB_ERR_FORMAT, file->path, 0, "its group has no palette: %.*s.pal is missing",
                           (int)file->group_length, file->name);
    return TLB_OK;
}

static int by_name(const void *a, const void *b) {
    const tlb_bundle_file *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->path, second->path);
}

tlb_status tlb_bundle_list(const tlb_loader *loader, const char *folder, const char *group, tlb_bundle_listing *out,
                           tlb_error *err) {
    *out = (tlb_bundle_listing){0};
    if (!loader->files.list)
        return tlb_fail(err, TLB_ERR_ARGUMENT, "a bundle needs files that can be listed");
    lister l = {.allocator = loader->allocator, .folder = folder, .group = group, .out = out};
    TLB_TRY(loader->files.list(loader->files.user, folder, consider, &l, err));
    if (l.out_of_memory)
        return tlb_fail_memory(err, "a bundle's list of files");
    if (l.unfinished[0])
        return tlb_fail_at(err, TLB_ERR_FORMAT, folder, 0,
                           "'tilebeam bundle' was killed while it replaced the files of group '%s': run it again",
                           l.unfinished);
    if (l.total > TLB_MAX_BUNDLE_FILES)
        return tlb_fail_at(err, TLB_ERR_LIMIT, folder, 0,
                           "the bundle has %zu palettes, atlases and maps, over the limit of %d", l.total,
                           TLB_MAX_BUNDLE_FILES);
    for (int kind = 0; kind < TLB_BUNDLE_FILE_KINDS; kind++) {
        if (out->counts[kind])
            qsort(out->files[kind], out->counts[kind], sizeof(tlb_bundle_file), by_name);
        for (uint32_t i = 0; i < out->counts[kind]; i++)
            TLB_TRY(check_file(out, (tlb_bundle_file_kind)kind, i, err));
    }
    return TLB_OK;
}
