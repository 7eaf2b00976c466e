#include "baked/archive.h"

#include "baked/format.h"
#include "base_internal.h"
#include "files/cursor.h"
#include "files/text.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A zip may end in a comment, and a signed Windows program ends in its certificate. */
enum { MOST_BYTES_AFTER = 1 << 16, MOST_DEFLATE_RATIO = 1032 };

typedef struct tlb_archive_entry {
    const char *name;
    tlb_cursor packed;
    uint32_t size, crc;
    uint16_t method;
} entry;

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static tlb_status read_entry(tlb_archive *archive, tlb_cursor zip, tlb_cursor *directory, entry *out) {
    bool whole = tlb_take_u32(directory) == TLB_ZIP_ENTRY_MAGIC;
    tlb_take(directory, 6);
    out->method = tlb_take_u16(directory);
    tlb_take(directory, 4);
    out->crc = tlb_take_u32(directory);
    uint32_t packed_size = tlb_take_u32(directory);
    out->size = tlb_take_u32(directory);
    size_t name_size = tlb_take_u16(directory), extra_size = tlb_take_u16(directory);
    extra_size += tlb_take_u16(directory);
    tlb_take(directory, 8);
    tlb_take(&zip, tlb_take_u32(directory));
    tlb_cursor name = tlb_take(directory, name_size);
    tlb_take(directory, extra_size);

    /* No CRC covers a name, but the file's own header repeats it. */
    whole &= tlb_take_u32(&zip) == TLB_ZIP_FILE_MAGIC;
    tlb_take(&zip, 22);
    whole &= tlb_take_u16(&zip) == name_size;
    extra_size = tlb_take_u16(&zip);
    tlb_cursor own_name = tlb_take(&zip, name_size);
    tlb_take(&zip, extra_size);
    out->packed = tlb_take(&zip, packed_size);
    if (!whole || directory->overrun || zip.overrun || memcmp(name.at, own_name.at, name_size) != 0)
        return TLB_ERR_FORMAT;
    out->name = tlb_text_copy(tlb_pool_allocator(&archive->pool), (const char *)name.at, name.left);
    return out->name ? TLB_OK : TLB_ERR_MEMORY;
}

static tlb_status read_directory(tlb_archive *archive, const uint8_t *bytes, size_t end) {
    tlb_cursor last = {bytes + end + 10, TLB_ZIP_END_BYTES - 10, false};
    size_t count = tlb_take_u16(&last), size = tlb_take_u32(&last), offset = tlb_take_u32(&last);
    if (size > end || offset > end - size)
        return TLB_ERR_FORMAT;
    tlb_cursor directory = {bytes + end - size, size, false}, zip = {directory.at - offset, offset, false};
    if (!(archive->entries = tlb_new(tlb_pool_allocator(&archive->pool), count + 1, sizeof(entry))))
        return TLB_ERR_MEMORY;
    for (; archive->entry_count < count; archive->entry_count++)
        TLB_TRY(read_entry(archive, zip, &directory, &archive->entries[archive->entry_count]));
    qsort(archive->entries, count, sizeof(entry), compare_entries);
    return directory.left ? TLB_ERR_FORMAT : TLB_OK;
}

tlb_status tlb_archive_open(const char *name, const uint8_t *bytes, size_t size, tlb_archive *out, tlb_error *err) {
    *out = (tlb_archive){.pool.parent = tlb_heap_allocator()};
    for (size_t back = TLB_ZIP_END_BYTES; back <= size && back <= TLB_ZIP_END_BYTES + MOST_BYTES_AFTER; back++) {
        if (tlb_take_u32(&(tlb_cursor){bytes + size - back, back, false}) != TLB_ZIP_END_MAGIC)
            continue;
        tlb_status status = read_directory(out, bytes, size - back);
        if (status == TLB_ERR_MEMORY)
            return tlb_fail_memory(err, name);
        return status == TLB_OK ? TLB_OK : tlb_fail_damaged(err, name, "its list of files is broken");
    }
    return tlb_fail_at(err, TLB_ERR_FORMAT, name, 0, "there is no exported game here, or it is cut short");
}

void tlb_archive_close(tlb_archive *archive) {
    tlb_pool_release(&archive->pool);
    *archive = (tlb_archive){0};
}

/* The first entry whose name is not before `name`. */
static const entry *first_from(const tlb_archive *archive, const char *name) {
    size_t low = 0, high = archive->entry_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(archive->entries[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return archive->entries + low;
}

static tlb_status unpack(const entry *file, uint8_t *out) {
    bool whole = file->method == TLB_ZIP_STORED && file->packed.left == file->size;
    if (whole)
        memcpy(out, file->packed.at, file->size);
    if (file->method == TLB_ZIP_DEFLATED) {
        struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
        if (!inflater)
            return TLB_ERR_MEMORY;
        whole = !libdeflate_deflate_decompress(inflater, file->packed.at, file->packed.left, out, file->size, NULL);
        libdeflate_free_decompressor(inflater);
    }
    return whole && libdeflate_crc32(0, out, file->size) == file->crc ? TLB_OK : TLB_ERR_FORMAT;
}

static tlb_status read_file(void *user, const char *path, size_t limit, tlb_allocator allocator, tlb_bytes *out,
                            tlb_error *err) {
    const tlb_archive *archive = user;
    const entry *file = first_from(archive, path);
    *out = (tlb_bytes){0};
    if (!file->name || strcmp(file->name, path) != 0)
        return tlb_fail_at(err, TLB_ERR_IO, path, 0, "no such file");
    if (file->size > limit || file->size / MOST_DEFLATE_RATIO > file->packed.left)
        return tlb_fail_damaged(err, path, "this file cannot have %lu bytes", (unsigned long)file->size);
    *out = (tlb_bytes){tlb_new_pixels(allocator, (size_t)file->size + 1, 1), file->size};
    tlb_status status = out->data ? unpack(file, out->data) : TLB_ERR_MEMORY;
    if (status == TLB_OK) {
        out->data[out->size] = 0;
        return TLB_OK;
    }
    tlb_bytes_release(allocator, out);
    return status == TLB_ERR_MEMORY ? tlb_fail_memory(err, path)
                                    : tlb_fail_damaged(err, path, "this file's CRC is wrong");
}

static tlb_status list_folder(void *user, const char *folder, void (*each)(void *context, const char *name),
                              void *context, tlb_error *err) {
    char start[TLB_PATH_SIZE], last[TLB_PATH_SIZE] = "";
    snprintf(start, sizeof start, "%s%s", folder, folder[0] ? "/" : "");
    const size_t length = strlen(start);
    for (const entry *file = first_from(user, start); file->name && !strncmp(file->name, start, length); file++) {
        const char *name = file->name + length;
        size_t size = strcspn(name, "/");
        if (size >= sizeof last || (!strncmp(last, name, size) && !last[size]))
            continue;
        memcpy(last, name, size);
        last[size] = 0;
        each(context, last);
    }
    return last[0] ? TLB_OK : tlb_fail_at(err, TLB_ERR_IO, folder, 0, "no such folder");
}

tlb_files tlb_archive_files(tlb_archive *archive) {
    return (tlb_files){.read = read_file, .list = list_folder, .user = archive};
}
