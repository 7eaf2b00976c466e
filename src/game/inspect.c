/* No loader keeps the name of its file, and art is cropped and copied on its way to the screen. So origins are learned
 * from outside: a block of pixels belongs to the file that the same line of Lua read just before allocating it. */
#include "inspect.h"

#include "baked/format.h"
#include "common/machine.h"
#include "files/text.h"
#include "game_internal.h"

#include <string.h>

/* What tlb_new_pixels asks for, and nothing else does. */
enum { PIXEL_ALIGNMENT = 64 };

typedef struct tlb_art_block {
    uintptr_t start;
    size_t size;
    const char *path;
} art_block;

static void ignore_use(void *user, const tlb_budget *budget, int64_t figure) {
    (void)user, (void)budget, (void)figure;
}

static void ignore_overrun(void *user, const tlb_budget *budget, int64_t figure, tlb_tag cause, const char *what) {
    (void)user, (void)budget, (void)figure, (void)cause, (void)what;
}

tlb_status tlb_game_attach_probe(tlb_game *game, int32_t x, int32_t y, tlb_probe **out, tlb_error *err) {
    static const tlb_report unheard = {.use = ignore_use, .overrun = ignore_overrun};
    if (!game->desc.report)
        tlb_game_set_report(game, &unheard);
    return tlb_probe_attach(game->console, tlb_heap_allocator(), x, y, out, err);
}

static tlb_status read_file(void *user, const char *path, size_t limit, tlb_allocator allocator, tlb_bytes *out,
                            tlb_error *err) {
    tlb_art_origins *origins = user;
    TLB_TRY(origins->inner.files.read(origins->inner.files.user, path, limit, allocator, out, err));
    /* An export's files have only numbers. */
    bool is_baked = !strncmp(path, TLB_BAKED_FOLDER "/", sizeof TLB_BAKED_FOLDER);
    origins->path = is_baked ? NULL : tlb_text_copy(tlb_pool_allocator(&origins->paths), path, strlen(path));
    origins->tag = tlb_script_tag(origins->game);
    origins->frame = origins->game->frames;
    return TLB_OK;
}

static tlb_status list_folder(void *user, const char *folder, void (*each)(void *context, const char *name),
                              void *context, tlb_error *err) {
    const tlb_files *files = &((tlb_art_origins *)user)->inner.files;
    return files->list(files->user, folder, each, context, err);
}

static void *allocate(void *user, size_t size, size_t align) {
    tlb_art_origins *origins = user;
    void *block = origins->inner.allocator.alloc(origins->inner.allocator.user, size, align);
    if (block && align >= PIXEL_ALIGNMENT && origins->frame == origins->game->frames &&
        origins->tag == tlb_script_tag(origins->game) &&
        tlb_reserve(tlb_heap_allocator(), &origins->blocks, &origins->capacity, origins->count + 1, sizeof(art_block)))
        origins->blocks[origins->count++] = (art_block){(uintptr_t)block, size, origins->path};
    return block;
}

static art_block *block_of(const tlb_art_origins *origins, const void *address) {
    for (size_t i = origins->count; i--;)
        if ((uintptr_t)address - origins->blocks[i].start < origins->blocks[i].size)
            return &origins->blocks[i];
    return NULL;
}

static void release(void *user, void *block, size_t size) {
    tlb_art_origins *origins = user;
    art_block *known = (uintptr_t)block % PIXEL_ALIGNMENT ? NULL : block_of(origins, block);
    if (known)
        *known = origins->blocks[--origins->count];
    origins->inner.allocator.release(origins->inner.allocator.user, block, size);
}

void tlb_art_origins_follow(tlb_art_origins *origins, tlb_game *game) {
    *origins = (tlb_art_origins){.game = game, .inner = game->loader, .paths.parent = tlb_heap_allocator()};
    game->loader = (tlb_loader){{read_file, list_folder, origins}, {allocate, release, origins}};
    game->console->desc.allocator = game->loader.allocator;
}

const char *tlb_art_origin(const tlb_art_origins *origins, const void *pixels) {
    const art_block *block = block_of(origins, pixels);
    return block ? block->path : NULL;
}

void tlb_art_origins_release(tlb_art_origins *origins) {
    tlb_delete(tlb_heap_allocator(), origins->blocks, origins->capacity, sizeof(art_block));
    tlb_pool_release(&origins->paths);
}
