#include "ase_writer.h"

#include <string.h>
#include <zlib.h>

static void patch(ase_writer *w, size_t at, size_t value, size_t size) {
    memcpy(w->file.data + at, &value, size);
}

static void close_parts(ase_writer *w) {
    if (w->chunks)
        patch(w, w->chunk_start, w->file.size - w->chunk_start, 4);
    if (w->frames) {
        patch(w, w->frame_start, w->file.size - w->frame_start, 4);
        patch(w, w->frame_start + 6, w->chunks, 2);
    }
}

void ase_begin(ase_writer *w, int width, int height, int depth, int flags) {
    *w = (ase_writer){0};
    put(&w->file, "dwwwwwdwzbz", 0, 0xA5E0, 0, width, height, depth, flags, 100, 8, 1, 99);
    ase_frame(w, 0);
}

void ase_frame(ase_writer *w, int milliseconds) {
    close_parts(w);
    w->frame_start = w->file.size;
    w->frames++;
    w->chunks = 0;
    put(&w->file, "dwwwz", 0, 0xF1FA, 0, milliseconds, 6);
}

bytes *ase_chunk(ase_writer *w, int type) {
    close_parts(w);
    w->chunk_start = w->file.size;
    w->chunks++;
    put(&w->file, "dw", 0, type);
    return &w->file;
}

void ase_layer(ase_writer *w, const char *name, int flags, int type, int level, int blend, int opacity) {
    put(ase_chunk(w, 0x2004), "wwwzwbzsd", flags, type, level, 4, blend, opacity, 3, name, 0);
}

bytes *ase_cel_header(ase_writer *w, int layer, int x, int type, int z_index) {
    put(ase_chunk(w, 0x2005), "wwwbwwz", layer, x, 0, 255, type, z_index, 5);
    return &w->file;
}

void ase_put_compressed(bytes *to, const void *data, size_t size) {
    uLongf length = sizeof to->data - to->size;
    assert_int_equal(compress(to->data + to->size, &length, data, size), Z_OK);
    to->size += length;
}

void ase_cel(ase_writer *w, int layer, int x, int z_index, int width, const tlb_color *colors) {
    put(ase_cel_header(w, layer, x, 2, z_index), "ww", width, 1);
    tlb_loaded_image art = image_of(width, 1, colors);
    ase_put_compressed(&w->file, art.image.pixels, (size_t)width * 4);
    tlb_loaded_image_release(&art);
}

const char *ase_save(ase_writer *w, const char *folder) {
    close_parts(w);
    patch(w, 0, w->file.size, 4);
    patch(w, 6, w->frames, 2);
    return test_write(folder, "hero.aseprite", w->file.data, w->file.size);
}

const char *ase_save_hero(const char *folder) {
    ase_writer w;
    ase_begin(&w, 3, 1, 32, 1);
    put(ase_chunk(&w, 0x2008), "dzdbzs", 1, 8, 7, 2, 7, "me/tools");
    put(ase_chunk(&w, 0x0004), "wbbbbb", 1, 0, 1, 0, 0, 0);
    put(ase_chunk(&w, 0x2020), "dsddd", 1 | 4, "sprite", 0, 2, 0);
    put(&w.file, "dswwswd", 4, "speed", 4, -300, "mass", 10, 0x18000);
    put(&w.file, "swddswdwwbws", "spawn", 14, 5, -6, "drops", 17, 2, 0, 1, 1, 13, "gem");
    put(&w.file, "ddswb", 7, 1, "level", 3, 200);
    put(ase_chunk(&w, 0x2018), "wz", 2, 8);
    put(&w.file, "wwbwzds", 0, 2, 2, 3, 6, 0, "swing");
    put(&w.file, "wwbwzds", 1, 2, 1, 0, 6, 0, "back");
    put(ase_chunk(&w, 0x2020), "d", 0);
    put(ase_chunk(&w, 0x2020), "dsbbbb", 1 | 2, "retreat", 1, 2, 3, 4);
    ase_layer(&w, "body", ASE_SHOWN, ASE_IMAGE, 0, 0, 255);
    ase_layer(&w, "reach", 0, ASE_IMAGE, 0, 0, 255);
    put(ase_chunk(&w, 0x2020), "ds", 1, "hurts");
    put(ase_chunk(&w, 0x2022), "ddds", 2, 1 | 2, 0, "hand");
    put(&w.file, "ddddddddddd", 1, 1, 0, 2, 1, 1, 0, 1, 1, 1, -1);
    put(&w.file, "dz", 2, 40);
    ase_cel(&w, 0, 0, 0, 1, COLORS(RED));
    ase_frame(&w, 50);
    ase_cel(&w, 1, 1, 0, 2, COLORS(WHITE, WHITE));
    put(ase_chunk(&w, 0x2020), "ds", 1, "hit");
    ase_cel(&w, 0, 1, 0, 1, COLORS(GREEN));
    ase_frame(&w, 200);
    ase_cel(&w, 0, 2, 0, 1, COLORS(BLUE));
    return ase_save(&w, folder);
}
