/* `tilebeam embed`: art and maps as const C data, for programs with no files. */
#include "command.h"

#include "embed/embedding.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS LETTERS "0123456789_"
enum { NAME_SIZE = 48 };

static const tlb_cli_option options[] = {
    {"output", 'o', "OUT.h", "the header to write"},
    {"name", 0, "NAME", "what its C names start with (the header's name)"},
    {"tile", 0, "WxH", "cut a PNG into tiles"},
    {"level", 0, "NAME", "one of an LDtk project's levels (the first)"},
};

typedef struct request {
    const char *path, *output, *level;
    char name[NAME_SIZE];
    int32_t tile_width, tile_height;
} request;

static tlb_status gather(const request *asked, tlb_embedding *all, tlb_error *err) {
    struct stat about;
    if (!stat(asked->path, &about) && S_ISDIR(about.st_mode))
        return tlb_embed_bundle(all, err);
    if (tlb_path_has_extension(asked->path, ".png"))
        return tlb_embed_png(all, asked->tile_width, asked->tile_height, err);
    if (tlb_path_has_extension(asked->path, ".atlas"))
        return tlb_embed_atlas(all, err);
    return tlb_embed_map(all, asked->level, err);
}

static tlb_status embed(const request *asked, tlb_allocator allocator, tlb_error *err) {
    tlb_embedding all = {.loader = {tlb_disk_files(), allocator}, .path = asked->path};
    TLB_TRY(gather(asked, &all, err));
    TLB_TRY(tlb_embedding_index(&all, err));
    tlb_output *output;
    TLB_TRY(tlb_output_open(allocator, asked->output, &output, err));
    tlb_status status = tlb_embedding_write(&all, asked->name, output, err);
    if (status == TLB_OK)
        return tlb_output_commit(output, err);
    tlb_output_discard(output);
    return status;
}

static void name_after(const char *output, char name[NAME_SIZE]) {
    const char *stem = strrchr(output, '/') ? strrchr(output, '/') + 1 : output;
    snprintf(name, NAME_SIZE, "%s%.*s", strspn(stem, LETTERS) ? "" : "art_", (int)(strlen(stem) - strlen(".h")), stem);
    for (char *at = name; *(at += strspn(at, NAME_CHARACTERS));)
        *at = '_';
}

static int run(const tlb_cli_args *args) {
    request asked = {.path = tlb_cli_operand(args, 0),
                     .output = tlb_cli_value(args, "output"),
                     .level = tlb_cli_value(args, "level")};
    const char *name = tlb_cli_value(args, "name");
    if (!asked.output || !tlb_path_has_extension(asked.output, ".h"))
        return tlb_cli_usage_error(args, "-o needs the name of a header, such as art.h");
    if (name && (!strspn(name, LETTERS) || name[strspn(name, NAME_CHARACTERS)] || strlen(name) >= NAME_SIZE))
        return tlb_cli_usage_error(args, "--name takes a letter, then up to %d letters, digits or _, not '%s'",
                                   NAME_SIZE - 2, name);
    if (!tlb_cli_size(args, "tile", &asked.tile_width, &asked.tile_height))
        return TLB_EXIT_USAGE;
    if (asked.tile_width && !tlb_path_has_extension(asked.path, ".png"))
        return tlb_cli_usage_error(args, "--tile is for a PNG");
    if (name)
        snprintf(asked.name, sizeof asked.name, "%s", name);
    else
        name_after(asked.output, asked.name);

    tlb_error err;
    tlb_pool pool = {.parent = tlb_heap_allocator()};
    tlb_status status = embed(&asked, tlb_pool_allocator(&pool), &err);
    tlb_pool_release(&pool);
    return tlb_cli_finish(status, &err);
}

const tlb_cli_command tlb_command_embed = {
    .name = "embed",
    .operands = "FILE -o OUT.h",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Write a PNG, an atlas, a map or a game's bundle as const C data",
    .options = options,
    .option_count = TLB_COUNT_OF(options),
    .run = run,
};
