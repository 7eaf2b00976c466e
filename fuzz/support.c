#include "support.h"

#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAP_BYTES = 64 << 20 };

void fuzz_require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "this should hold: %s\n", what);
    abort();
}

size_t fuzz_choice(fuzz_input *input, size_t count) {
    if (!input->size)
        return 0;
    input->size--;
    return *input->data++ % count;
}

int32_t fuzz_integer(fuzz_input *input) {
    size_t first = fuzz_choice(input, 256);
    if (first < 128)
        return (int32_t)(first % 8);
    if (first < 216)
        return (int32_t)first - 148;
    uint32_t edge = (UINT32_C(1) << fuzz_choice(input, 32)) + (uint32_t)(first % 3) - 1;
    return (int32_t)(first % 2 ? 0 - edge : edge);
}

static bool stays_inside(const char *path) {
    return path[0] != '/' && !strstr(path, "..");
}

static tlb_status read_file(void *user, const char *path, size_t limit, tlb_allocator allocator, tlb_bytes *out,
                            tlb_error *err) {
    const fuzz_folder *folder = user;
    if (!stays_inside(path))
        return tlb_fail_at(err, TLB_ERR_IO, path, 0, "no such file");
    fuzz_input content = folder->content;
    if (folder->conf && !strcmp(path, "conf.lua")) {
        content = (fuzz_input){(const uint8_t *)folder->conf, strlen(folder->conf)};
    } else if (strcmp(path, folder->name) != 0) {
        char full[2 * TLB_PATH_SIZE];
        snprintf(full, sizeof full, GAME_FOLDER "/%s", path);
        return tlb_disk_files().read(NULL, full, limit, allocator, out, err);
    }
    *out = (tlb_bytes){tlb_new(allocator, content.size + 1, 1), content.size};
    if (!out->data)
        return tlb_fail_memory(err, path);
    memcpy(out->data, content.data, out->size);
    return TLB_OK;
}

static tlb_status list_folder(void *user, const char *folder, void (*each)(void *context, const char *name),
                              void *context, tlb_error *err) {
    (void)user;
    if (!stays_inside(folder))
        return tlb_fail_at(err, TLB_ERR_IO, folder, 0, "no such folder");
    char full[2 * TLB_PATH_SIZE];
    snprintf(full, sizeof full, GAME_FOLDER "/%s", folder);
    return tlb_disk_files().list(NULL, full, each, context, err);
}

tlb_files fuzz_files(fuzz_folder *folder) {
    return (tlb_files){.read = read_file, .list = list_folder, .user = folder};
}

static void *heap_alloc(void *user, size_t size, size_t align) {
    fuzz_heap *heap = user;
    if (++heap->calls == heap->fail_at || size > HEAP_BYTES - heap->live_bytes)
        return NULL;
    heap->live_bytes += size;
    return tlb_heap_allocator().alloc(NULL, size, align);
}

static void heap_release(void *user, void *block, size_t size) {
    ((fuzz_heap *)user)->live_bytes -= size;
    tlb_delete(tlb_heap_allocator(), block, 1, size);
}

tlb_allocator fuzz_allocator(fuzz_heap *heap) {
    return (tlb_allocator){.alloc = heap_alloc, .release = heap_release, .user = heap};
}

tlb_renderer *fuzz_renderer(tlb_isa cap) {
    static tlb_renderer *renderers[TLB_ISA_COUNT];
    if (!renderers[cap])
        tlb_renderer_create(&(tlb_renderer_desc){.isa = cap, .allocator = tlb_heap_allocator()}, &renderers[cap], NULL);
    return renderers[cap];
}

bool fuzz_play(tlb_files files, tlb_isa cap, int frames) {
    const tlb_game_desc desc = {.files = files, .renderer = fuzz_renderer(cap), .mebibytes = HEAP_BYTES >> 20};
    tlb_game *game;
    tlb_game_error err;
    if (tlb_game_create(&desc, &game, &err) != TLB_OK)
        return false;
    while (frames-- && !tlb_game_has_quit(game) && tlb_game_frame(game, NULL, 0, &err) == TLB_OK) {
    }
    tlb_game_destroy(game);
    return true;
}
