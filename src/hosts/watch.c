/* It polls by name, which also follows the editors that save by renaming a new file over the old one. */
#include "watch.h"

#include "base_internal.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_WATCHED = 8192 };

typedef struct tlb_watched {
    char path[TLB_PATH_SIZE];
    bool is_folder, changing;
    uint64_t stamp;
} watched;

/* A folder is listed only for its bundle or for a name in another letter case, so other entries do not count. */
static void add_name(void *context, const char *name) {
    static const char *const extensions[] = {".pal", ".atlas", ".map", ".lua"};
    for (size_t i = 0; i < TLB_COUNT_OF(extensions); i++)
        if (name[0] != '.' && tlb_path_has_extension(name, extensions[i]))
            *(uint64_t *)context += XXH3_64bits(name, strlen(name));
}

static uint64_t stamp_of(const tlb_watch *watch, const watched *file) {
    uint64_t stamp = 0;
    if (file->is_folder) {
        tlb_files files = tlb_game_files_of(watch->game);
        files.list(files.user, file->path, add_name, &stamp, NULL);
        return stamp;
    }
    char path[2 * TLB_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", watch->game->home, file->path);
    struct stat facts;
    if (lstat(path, &facts))
        return 0;
    int64_t parts[] = {facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_size, (int64_t)facts.st_ino};
    return XXH3_64bits(parts, sizeof parts);
}

static tlb_files note(tlb_watch *watch, const char *path, bool is_folder) {
    bool known = path[0] == '/' || !strncmp(path, "..", 2) || watch->count == MAX_WATCHED;
    for (size_t i = 0; i < watch->count && !known; i++)
        known = watch->files[i].is_folder == is_folder && !strcmp(watch->files[i].path, path);
    if (!known &&
        tlb_reserve(tlb_heap_allocator(), &watch->files, &watch->capacity, watch->count + 1, sizeof(watched))) {
        watched *file = &watch->files[watch->count++];
        snprintf(file->path, sizeof file->path, "%s", path);
        file->is_folder = is_folder;
        file->stamp = stamp_of(watch, file);
    }
    return tlb_game_files_of(watch->game);
}

static tlb_status read_file(void *user, const char *path, size_t limit, tlb_allocator allocator, tlb_bytes *out,
                            tlb_error *err) {
    tlb_files files = note(user, path, false);
    return files.read(files.user, path, limit, allocator, out, err);
}

static tlb_status list_folder(void *user, const char *folder, void (*each)(void *context, const char *name),
                              void *context, tlb_error *err) {
    tlb_files files = note(user, folder, true);
    return files.list(files.user, folder, each, context, err);
}

tlb_files tlb_watch_files(tlb_watch *watch) {
    return (tlb_files){.read = read_file, .list = list_folder, .user = watch};
}

bool tlb_watch_poll(tlb_watch *watch) {
    bool edited = false, settled = true;
    for (size_t i = 0; i < watch->count; i++) {
        watched *file = &watch->files[i];
        uint64_t stamp = stamp_of(watch, file);
        settled &= stamp == file->stamp;
        edited |= file->changing |= stamp != file->stamp;
        file->stamp = stamp;
    }
    for (size_t i = 0; i < watch->count && settled; i++)
        watch->files[i].changing = false;
    return edited && settled;
}

void tlb_watch_release(tlb_watch *watch) {
    tlb_delete(tlb_heap_allocator(), watch->files, watch->capacity, sizeof(watched));
    *watch = (tlb_watch){0};
}
