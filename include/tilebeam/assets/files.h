/* Where loaders get their bytes and their memory. No loader opens a file by itself. */
#ifndef TILEBEAM_ASSETS_FILES_H
#define TILEBEAM_ASSETS_FILES_H

#include "tilebeam/base.h"

TLB_BEGIN_DECLS

/* size + 1 bytes of an allocator's; the last is 0. */
typedef struct tlb_bytes {
    uint8_t *data;
    size_t size;
} tlb_bytes;

/* Paths are UTF-8, with "/" between their parts and no "." part; ".." can only lead. */
typedef struct tlb_files {
    /* TLB_ERR_IO if there is no such file. TLB_ERR_LIMIT, before anything is read, if it is over `limit` bytes. */
    tlb_status (*read)(void *user, const char *path, size_t limit, tlb_allocator allocator, tlb_bytes *out,
                       tlb_error *err);
    /* Calls `each` with the name of every entry of a folder, in any order. "" is the top folder. */
    tlb_status (*list)(void *user, const char *folder, void (*each)(void *context, const char *name), void *context,
                       tlb_error *err);
    void *user;
} tlb_files;

/* The machine's own file system. */
tlb_files tlb_disk_files(void);

typedef struct tlb_loader {
    tlb_files files;
    tlb_allocator allocator;
} tlb_loader;

#define TLB_PATH_SIZE 1024

/* The path of `name` as the file `from` means it: beside that file, with "\", "." and ".." resolved.
 * An error names `from` and `line`. */
tlb_status tlb_path_resolve(const char *from, int line, const char *name, char out[TLB_PATH_SIZE], tlb_error *err);

/* Reads a whole file. Where only the letter case differs, as in files made on Windows, it is still found. */
tlb_status tlb_file_read(const tlb_loader *loader, const char *path, tlb_bytes *out, tlb_error *err);
/* The same for text, which comes back as UTF-8 with no byte-order mark. */
tlb_status tlb_file_read_text(const tlb_loader *loader, const char *path, tlb_bytes *out, tlb_error *err);
void tlb_bytes_release(tlb_allocator allocator, tlb_bytes *bytes);

/* A file on disk that appears whole or not at all. An earlier file of that name stays until the commit. */
typedef struct tlb_output tlb_output;
tlb_status tlb_output_open(tlb_allocator allocator, const char *path, tlb_output **out, tlb_error *err);
/* A failure is remembered, and reported by the commit. */
void tlb_output_write(tlb_output *output, const void *data, size_t size);
/* Either of these ends the output and releases it. */
tlb_status tlb_output_commit(tlb_output *output, tlb_error *err);
void tlb_output_discard(tlb_output *output);

TLB_END_DECLS
#endif
