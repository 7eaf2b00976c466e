#include "tilebeam/assets/png.h"

#include "base_internal.h"

#include <spng.h>

struct tlb_png_writer {
    tlb_pool pool;
    tlb_output *output;
    spng_ctx *png;
    uint8_t *row;
    int32_t width, rows_left;
    bool indexed, failed;
};

static int put(spng_ctx *png, void *user, void *data, size_t size) {
    (void)png;
    tlb_output_write(user, data, size);
    return 0;
}

static int put_palette(spng_ctx *png, const tlb_image *image) {
    struct spng_plte colors = {.n_entries = 256};
    struct spng_trns alphas = {.n_type3_entries = image->key + 1u};
    for (int i = 0; i < 256; i++) {
        tlb_color color = tlb_palette_get(image->palette, (uint8_t)i);
        colors.entries[i] = (struct spng_plte_entry){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 0};
        alphas.type3_alpha[i] = i == image->key ? 0 : 255;
    }
    return spng_set_plte(png, &colors) || (image->keyed && spng_set_trns(png, &alphas));
}

static tlb_status open_writer(tlb_allocator allocator, const char *path, int32_t width, int32_t height,
                              const tlb_image *indexed, tlb_png_writer **out, tlb_error *err) {
    *out = NULL;
    if (width < 1 || height < 1 || width > TLB_MAX_PNG_WIDTH)
        return tlb_fail_at(err, TLB_ERR_LIMIT, path, 0, "a PNG cannot be %ldx%ld", (long)width, (long)height);
    tlb_pool pool = {.parent = allocator};
    tlb_png_writer *writer = tlb_new(tlb_pool_allocator(&pool), 1, sizeof *writer + (size_t)width * 4);
    if (!writer)
        return tlb_fail_memory(err, path);
    *writer = (tlb_png_writer){
        pool, NULL, spng_ctx_new(SPNG_CTX_ENCODER), (uint8_t *)(writer + 1), width, height, indexed != NULL, false};
    struct spng_ihdr header = {(uint32_t)width, (uint32_t)height, 8, indexed ? 3 : 6, 0, 0, 0};
    tlb_status status = tlb_output_open(allocator, path, &writer->output, err);
    if (status == TLB_OK &&
        (spng_set_png_stream(writer->png, put, writer->output) || spng_set_ihdr(writer->png, &header) ||
         (indexed && put_palette(writer->png, indexed)) ||
         spng_encode_image(writer->png, NULL, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE)))
        status = tlb_fail_memory(err, path);
    if (status == TLB_OK)
        *out = writer;
    else
        tlb_png_writer_discard(writer);
    return status;
}

tlb_status tlb_png_writer_open(tlb_allocator allocator, const char *path, int32_t width, int32_t height,
                               tlb_png_writer **out, tlb_error *err) {
    return open_writer(allocator, path, width, height, NULL, out, err);
}

void tlb_png_writer_add(tlb_png_writer *writer, const tlb_image *rows) {
    writer->failed |= rows->width != writer->width || rows->height > writer->rows_left;
    for (int32_t y = 0; y < rows->height && !writer->failed; y++, writer->rows_left--) {
        if (!writer->indexed)
            tlb_image_row_rgba(rows, y, writer->row);
        const uint8_t *row =
            writer->indexed ? (const uint8_t *)rows->pixels + (ptrdiff_t)y * rows->stride : writer->row;
        int result = spng_encode_row(writer->png, row, (size_t)writer->width * (writer->indexed ? 1 : 4));
        writer->failed = result && result != SPNG_EOI;
    }
}

tlb_status tlb_png_writer_commit(tlb_png_writer *writer, tlb_error *err) {
    tlb_status status = TLB_OK;
    if (writer->failed || writer->rows_left) {
        status = tlb_fail(err, TLB_ERR_ARGUMENT, "the rows given do not make up the PNG");
    } else {
        status = tlb_output_commit(writer->output, err);
        writer->output = NULL;
    }
    tlb_png_writer_discard(writer);
    return status;
}

void tlb_png_writer_discard(tlb_png_writer *writer) {
    if (!writer)
        return;
    spng_ctx_free(writer->png);
    tlb_output_discard(writer->output);
    tlb_pool_release(&writer->pool);
}

static tlb_status save(tlb_allocator allocator, const char *path, const tlb_image *image, bool indexed,
                       tlb_error *err) {
    tlb_png_writer *writer;
    TLB_TRY(open_writer(allocator, path, image->width, image->height, indexed ? image : NULL, &writer, err));
    tlb_png_writer_add(writer, image);
    return tlb_png_writer_commit(writer, err);
}

tlb_status tlb_png_save(tlb_allocator allocator, const char *path, const tlb_image *image, tlb_error *err) {
    return save(allocator, path, image, false, err);
}

tlb_status tlb_png_save_indexed(tlb_allocator allocator, const char *path, const tlb_image *image, tlb_error *err) {
    if (image->format != TLB_INDEX8 || !image->palette)
        return tlb_fail_at(err, TLB_ERR_ARGUMENT, path, 0, "an indexed PNG needs TLB_INDEX8 art with a palette");
    return save(allocator, path, image, true, err);
}
