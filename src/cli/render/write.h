/* From a picture to a file. */
#ifndef TLB_CLI_WRITE_H
#define TLB_CLI_WRITE_H

#include "render/picture.h"

/* 262144 x 262144: some minutes of work. */
#define TLB_MAX_RENDER_PIXELS ((int64_t)1 << 36)

typedef struct tlb_picture_output {
    const char *path;
    bool gif;
    int32_t scale;
    uint32_t first_frame, frame_count; /* a PNG has one */
    tlb_allocator allocator;
} tlb_picture_output;

/* `source` is the picture's file, for messages. */
tlb_status tlb_picture_write(const tlb_picture *picture, const char *source, const tlb_picture_output *output,
                             tlb_error *err);

#endif
