/* Makes an export's zip in memory. The same files always give the same bytes. */
#ifndef TLB_EXPORT_ZIP_H
#define TLB_EXPORT_ZIP_H

#include "baked/record.h"

enum { TLB_MAX_EXPORT_FILES = 65534 };

static inline tlb_status tlb_export_no_memory(tlb_error *err) {
    return tlb_fail_memory(err, "the export");
}

/* Start it as zeros. It lives on the heap. A failure to grow is remembered. */
typedef struct tlb_buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} tlb_buffer;
void tlb_buffer_add(tlb_buffer *buffer, const void *data, size_t size);
void tlb_buffer_release(tlb_buffer *buffer);

/* Start it as zeros. */
typedef struct tlb_zip {
    tlb_buffer bytes; /* whole once it is finished */

    /* Private. */
    tlb_buffer directory, hashes;
    uint32_t file_count;
    struct libdeflate_compressor *quick, *thorough;
} tlb_zip;

tlb_status tlb_zip_add(tlb_zip *zip, const char *path, const void *data, size_t size, tlb_error *err);
/* Gives the number of a data file with these bytes, which is added unless there is one. */
tlb_status tlb_zip_add_data(tlb_zip *zip, const void *data, tlb_run run, uint32_t *number, tlb_error *err);
tlb_status tlb_zip_finish(tlb_zip *zip, tlb_error *err);
void tlb_zip_release(tlb_zip *zip);

/* Adds a value's record to `out`, its strings to `texts` too, and its pixels and samples to the zip. */
tlb_status tlb_record_write(tlb_zip *zip, const tlb_type *type, const void *value, tlb_buffer *out, tlb_buffer *texts,
                            tlb_error *err);

#endif
