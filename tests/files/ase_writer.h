/* Writes small Aseprite files, after the format's specification. */
#ifndef TEST_ASE_WRITER_H
#define TEST_ASE_WRITER_H

#include "fixture.h"

typedef struct ase_writer {
    bytes file;
    size_t frame_start, chunk_start;
    int frames, chunks;
} ase_writer;

enum { ASE_SHOWN = 1, ASE_BACKGROUND = 8, ASE_REFERENCE = 64 };
enum { ASE_IMAGE, ASE_GROUP, ASE_TILEMAP };

/* Starts the first frame too, of 100 ms. Index 1 is the hole. */
void ase_begin(ase_writer *w, int width, int height, int depth, int flags);
void ase_frame(ase_writer *w, int milliseconds);
/* Starts a chunk. Put its fields into what is returned. */
bytes *ase_chunk(ase_writer *w, int type);
void ase_layer(ase_writer *w, const char *name, int flags, int type, int level, int blend, int opacity);
/* The start of a cel of any type. */
bytes *ase_cel_header(ase_writer *w, int layer, int x, int type, int z_index);
/* A compressed RGBA cel of one row. */
void ase_cel(ase_writer *w, int layer, int x, int z_index, int width, const tlb_color *colors);
void ase_put_compressed(bytes *to, const void *data, size_t size);
const char *ase_save(ase_writer *w, const char *folder);

/* 3x1, with a red, a green and a blue frame of 100, 50 and 200 ms whose pixel moves right. It has a hidden layer,
 * the tags "swing" (ping-pong, three passes) and "back" (frames 2 to 1, for ever), a slice and user data. */
const char *ase_save_hero(const char *folder);

#endif
