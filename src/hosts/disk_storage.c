#include "disk_storage.h"

#include "base_internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROOM_FOR_SUFFIX = 32 };

/* The prefix keeps an id such as "con" from naming a device, wherever the file is copied to. */
static tlb_status find_path(const char *folder, const char *id, char path[TLB_PATH_SIZE], tlb_error *err) {
    if (folder && snprintf(path, TLB_PATH_SIZE, "%s/game-%s.save", folder, id) >= TLB_PATH_SIZE - ROOM_FOR_SUFFIX)
        return tlb_fail_at(err, TLB_ERR_IO, folder, 0, "the path of the folder for saves is too long");
    if (folder)
        return TLB_OK;
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool has_data = data && data[0] == '/';
    if ((!has_data && !(home && home[0])) ||
        snprintf(path, TLB_PATH_SIZE, "%s%s/tilebeam/saves/game-%s.save", has_data ? data : home,
                 has_data ? "" : "/.local/share", id) >= TLB_PATH_SIZE - ROOM_FOR_SUFFIX)
        return tlb_fail(err, TLB_ERR_IO, "there is no folder for saves: set HOME or XDG_DATA_HOME");
    return TLB_OK;
}

static tlb_status read_save(void *user, const char *id, tlb_allocator allocator, tlb_bytes *out, tlb_error *err) {
    char path[TLB_PATH_SIZE];
    if (find_path(user, id, path, NULL) != TLB_OK || (access(path, F_OK) && (errno == ENOENT || errno == ENOTDIR)))
        return TLB_OK;
    return tlb_disk_files().read(user, path, TLB_MAX_SAVE_BYTES, allocator, out, err);
}

static tlb_status write_save(void *user, const char *id, tlb_bytes save, tlb_error *err) {
    char path[TLB_PATH_SIZE];
    TLB_TRY(find_path(user, id, path, err));
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, 0700);
    }
    tlb_output *output;
    TLB_TRY(tlb_output_open(tlb_heap_allocator(), path, &output, err));
    tlb_output_write(output, save.data, save.size);
    tlb_output_make_lasting(output);
    return tlb_output_commit(output, err);
}

static tlb_status set_aside(void *user, const char *id, char place[TLB_PATH_SIZE], tlb_error *err) {
    char path[TLB_PATH_SIZE];
    TLB_TRY(find_path(user, id, path, err));
    int number = 0;
    do
        snprintf(place, TLB_PATH_SIZE, "%.*s.damaged-%d", TLB_PATH_SIZE - ROOM_FOR_SUFFIX, path, ++number);
    while (!access(place, F_OK));
    if (rename(path, place))
        return tlb_fail_at(err, TLB_ERR_IO, path, 0, "the save is damaged, and cannot be set aside: %s",
                           strerror(errno));
    return TLB_OK;
}

tlb_storage tlb_disk_storage_in(const char *folder) {
    return (tlb_storage){.read = read_save, .write = write_save, .set_aside = set_aside, .user = (void *)folder};
}

tlb_storage tlb_disk_storage(void) {
    return tlb_disk_storage_in(NULL);
}
