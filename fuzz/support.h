/* What the fuzzers share. */
#ifndef FUZZ_SUPPORT_H
#define FUZZ_SUPPORT_H

#include "base_internal.h"
#include "tilebeam/assets/files.h"
#include "tilebeam/render.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the program as a finding, unless `holds`. */
void fuzz_require(bool holds, const char *what);

/* An input as a run of choices. Past its end they are all 0. */
typedef struct fuzz_input {
    const uint8_t *data;
    size_t size;
} fuzz_input;
/* Under `count`, which is at most 256. */
size_t fuzz_choice(fuzz_input *input, size_t count);
#define FUZZ_ONE_OF(input, array) ((array)[fuzz_choice(input, TLB_COUNT_OF(array))])
/* Mostly small, and now and then at the edge of some range. */
int32_t fuzz_integer(fuzz_input *input);

/* The game that seeds.py writes, with one file replaced. */
typedef struct fuzz_folder {
    const char *name;
    fuzz_input content;
    const char *conf; /* optional: what conf.lua holds */
} fuzz_folder;
tlb_files fuzz_files(fuzz_folder *folder);

/* Holds 64 MiB at most, and fails the allocation numbered `fail_at`, from 1. */
typedef struct fuzz_heap {
    size_t calls, fail_at, live_bytes;
} fuzz_heap;
tlb_allocator fuzz_allocator(fuzz_heap *heap);

/* It lasts until the program ends. */
tlb_renderer *fuzz_renderer(tlb_isa cap);

/* Plays a game until it fails or quits, or for that many frames. False if it does not even start. */
bool fuzz_play(tlb_files files, tlb_isa cap, int frames);

#endif
