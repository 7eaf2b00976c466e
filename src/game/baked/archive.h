/* An export's zip, in memory, as the only files that there are. Every read checks the file's CRC. */
#ifndef TLB_BAKED_ARCHIVE_H
#define TLB_BAKED_ARCHIVE_H

#include "tilebeam/assets/files.h"

enum {
    TLB_ZIP_FILE_MAGIC = 0x04034B50,
    TLB_ZIP_ENTRY_MAGIC = 0x02014B50,
    TLB_ZIP_END_MAGIC = 0x06054B50,
    TLB_ZIP_END_BYTES = 22,
    TLB_ZIP_STORED = 0,
    TLB_ZIP_DEFLATED = 8
};

typedef struct tlb_archive {
    struct tlb_archive_entry *entries; /* sorted by name */
    size_t entry_count;
    tlb_pool pool;
} tlb_archive;

/* The zip ends where `bytes` do, and anything may come before it. They must outlive the archive. `name` is for
 * messages. Close it even after an error. */
tlb_status tlb_archive_open(const char *name, const uint8_t *bytes, size_t size, tlb_archive *out, tlb_error *err);
void tlb_archive_close(tlb_archive *archive);
tlb_files tlb_archive_files(tlb_archive *archive);

#endif
