/* tilebeam bundle: packs art into one group of a game's bundle. */
#include "bundle/builder.h"
#include "bundle/listing.h"
#include "command.h"
#include "tilebeam/consoles/vga.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_GROUP_LENGTH = 64 };

static const tlb_cli_option options[] = {
    {"output", 'o', "GAME", "the game's folder; it is made if it is missing"},
    {"group", 0, "NAME", "the group to add to, in a-z, 0-9 and _"},
    {"background", 0, "IMAGE", "a picture or a map to cut into tiles; may be repeated"},
    {"level", 0, "NAME", "the background's level in an LDtk project, which also names it"},
    {"colors", 0, "N", "256, or 16 for the msx2 console"},
};

static tlb_status read_old_group(tlb_builder *b) {
    if (access(b->folder, F_OK))
        return TLB_OK;
    tlb_watch watch = {b, &b->old_files};
    tlb_loader loader = tlb_watching_loader(&watch);
    tlb_loaded_bundle loaded;
    TLB_TRY(tlb_bundle_load_group(&loader, b->folder, b->group, &loaded, b->err));
    b->old = loaded.bundle;
    return TLB_OK;
}

/* Other consoles take larger bundles, so this is no error. */
static void note_refusal(const tlb_builder *b) {
    tlb_loader loader = {tlb_disk_files(), b->allocator};
    tlb_loaded_bundle whole;
    tlb_error err;
    char text[TLB_ERROR_TEXT_SIZE];
    if (tlb_bundle_load(&loader, b->folder, &whole, &err) != TLB_OK ||
        tlb_vga_check_bundle(&whole.bundle, &err) != TLB_OK)
        fprintf(stderr, "notice: %s\n", tlb_error_text(&err, text, sizeof text));
}

static tlb_status build(tlb_builder *b, const tlb_cli_args *args) {
    tlb_path_list sources = {0}, backgrounds = {0};
    for (int i = 0; i < tlb_cli_operand_count(args); i++)
        TLB_TRY(tlb_path_list_add(b, &sources, tlb_cli_operand(args, i)));
    for (int i = 0; tlb_cli_nth_value(args, "background", i); i++)
        TLB_TRY(tlb_path_list_add(b, &backgrounds, tlb_cli_nth_value(args, "background", i)));
    TLB_TRY(tlb_builder_finish_commit(b));
    TLB_TRY(tlb_builder_read_sources(b, &sources, &backgrounds));
    TLB_TRY(read_old_group(b));
    TLB_TRY(tlb_builder_index_colors(b));
    TLB_TRY(tlb_builder_pack_regions(b));
    for (size_t i = b->region_count; i < b->piece_count; i++)
        TLB_TRY(tlb_builder_cut_background(b, &b->pieces[i]));
    TLB_TRY(tlb_builder_commit(b));
    if (b->region_count)
        printf("%s: packed %zu region%s\n", b->group, b->region_count, b->region_count == 1 ? "" : "s");
    for (size_t i = b->region_count; i < b->piece_count; i++)
        printf("%s-%s: cut into %dx%d cells\n", b->group, b->pieces[i].name, b->pieces[i].indices.width / 8,
               b->pieces[i].indices.height / 8);
    note_refusal(b);
    return TLB_OK;
}

static int run(const tlb_cli_args *args) {
    const char *folder = tlb_cli_value(args, "output"), *group = tlb_cli_value(args, "group");
    if (!folder || !*folder)
        return tlb_cli_usage_error(args, "say which game the art is for, with -o GAME");
    if (!group || !*group)
        return tlb_cli_usage_error(args, "name the group, with --group NAME");
    if (group[strspn(group, TLB_BUNDLE_NAME_CHARACTERS)] || strlen(group) > MAX_GROUP_LENGTH)
        return tlb_cli_usage_error(args, "the group '%s' must be at most %d of a-z, 0-9 and _", group,
                                   MAX_GROUP_LENGTH);
    if (!tlb_cli_operand_count(args) && !tlb_cli_value(args, "background"))
        return tlb_cli_usage_error(args, "give some images, or a --background");
    if (tlb_cli_value(args, "level") && !tlb_cli_value(args, "background"))
        return tlb_cli_usage_error(args, "--level needs a --background");
    int64_t colors = 256;
    if (!tlb_cli_integer(args, "colors", 16, 256, &colors))
        return TLB_EXIT_USAGE;
    if (colors != 16 && colors != 256)
        return tlb_cli_usage_error(args, "--colors is 16 or 256, not %d", (int)colors);
    tlb_pool pool = {.parent = tlb_heap_allocator()};
    tlb_error err;
    tlb_builder builder = {.folder = folder,
                           .group = group,
                           .level = tlb_cli_value(args, "level"),
                           .colors = (int)colors,
                           .allocator = tlb_pool_allocator(&pool),
                           .err = &err};
    tlb_status status = build(&builder, args);
    tlb_pool_release(&pool);
    return tlb_cli_finish(status, &err);
}

const tlb_cli_command tlb_command_bundle = {
    .name = "bundle",
    .operands = "SOURCE... -o GAME --group NAME",
    .min_operands = 0,
    .max_operands = INT_MAX,
    .summary = "Pack images, atlases and backgrounds into a game's bundle",
    .options = options,
    .option_count = TLB_COUNT_OF(options),
    .run = run,
};
