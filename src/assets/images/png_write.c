/* Compression is most of the time that a large picture takes. libspng's writer is tied to zlib, which is 5 to 20 times
 * as slow as ISA-L on tile maps, and libdeflate cannot stream, so the few chunks of a PNG are written here.
 *
 * Rows are gathered into bands that fit the cache. The usual way to choose a filter, by the least sum of differences,
 * misleads on pixel art, so now and then a sample is compressed with each filter, and the smallest wins. */
#include "tilebeam/assets/png.h"

#include "base_internal.h"
#include "images/png_filter.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { BAND_BYTES = 256 << 10, SAMPLE_BYTES = 64 << 10, BANDS_BETWEEN_TRIALS = 16, CHUNK_BYTES = 128 << 10, LEVEL = 2 };
enum { INDEXED = 3, RGBA = 6 };

typedef struct deflater {
    struct isal_zstream stream;
    _Alignas(16) uint8_t memory[ISAL_DEF_LVL2_DEFAULT];
    uint8_t chunk[CHUNK_BYTES];
} deflater;

struct tlb_png_writer {
    tlb_pool pool;
    tlb_output *output;
    deflater *file, *trial;
    uint8_t *band;     /* the row above the band, then its own; each starts with a block of zeros */
    uint8_t *filtered; /* the band as it is compressed */
    size_t row_size, stride;
    int32_t width, rows_left, band_rows, band_capacity;
    uint32_t bands_done;
    tlb_png_filter filter;
    bool indexed, failed;
};

static void put_big_endian(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void put_chunk(tlb_output *output, const char type[4], const uint8_t *data, size_t size) {
    uint8_t length[4], check[4];
    put_big_endian(length, (uint32_t)size);
    put_big_endian(check, crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)type, 4), data, size));
    tlb_output_write(output, length, 4);
    tlb_output_write(output, type, 4);
    tlb_output_write(output, data, size);
    tlb_output_write(output, check, 4);
}

static void put_header(const tlb_png_writer *w) {
    uint8_t header[13] = {[8] = 8, [9] = w->indexed ? INDEXED : RGBA};
    put_big_endian(header, (uint32_t)w->width);
    put_big_endian(header + 4, (uint32_t)w->rows_left);
    tlb_output_write(w->output, "\x89PNG\r\n\x1A\n", 8);
    put_chunk(w->output, "IHDR", header, sizeof header);
}

static void put_palette(tlb_output *output, const tlb_image *image) {
    uint8_t colors[256 * 3], alphas[256];
    for (int i = 0; i < 256; i++) {
        for (int c = 0; c < 3; c++)
            colors[3 * i + c] = (uint8_t)(tlb_palette_get(image->palette, (uint8_t)i) >> (16 - 8 * c));
        alphas[i] = i == image->key ? 0 : 255;
    }
    put_chunk(output, "PLTE", colors, sizeof colors);
    if (image->keyed && image->key < 256)
        put_chunk(output, "tRNS", alphas, image->key + 1u);
}

static void start_deflater(deflater *d) {
    isal_deflate_init(&d->stream);
    d->stream.level = LEVEL;
    d->stream.level_buf = d->memory;
    d->stream.level_buf_size = sizeof d->memory;
    d->stream.gzip_flag = IGZIP_ZLIB;
    d->stream.next_out = d->chunk;
    d->stream.avail_out = CHUNK_BYTES;
}

/* Compresses the first `size` filtered bytes. Only the file's deflater writes what comes of them. */
static void deflate_filtered(tlb_png_writer *w, deflater *d, size_t size, bool last) {
    struct isal_zstream *stream = &d->stream;
    stream->next_in = w->filtered;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = last;
    for (bool done = false; !done && !w->failed;) {
        w->failed = isal_deflate(stream) != COMP_OK;
        done = last ? stream->internal_state.state == ZSTATE_END : !stream->avail_in;
        if (stream->avail_out && !(done && last))
            continue;
        if (d == w->file)
            put_chunk(w->output, "IDAT", d->chunk, CHUNK_BYTES - stream->avail_out);
        stream->next_out = d->chunk;
        stream->avail_out = CHUNK_BYTES;
    }
}

static uint8_t *band_row(const tlb_png_writer *w, int32_t row) {
    return w->band + (size_t)(row + 1) * w->stride + TLB_PNG_BLOCK;
}

static size_t filter_rows(tlb_png_writer *w, tlb_png_filter filter, int32_t first, int32_t count) {
    uint8_t *out = w->filtered;
    for (int32_t row = first; row < first + count; row++, out += w->row_size + 1)
        tlb_png_filter_row(filter, band_row(w, row), band_row(w, row - 1), w->row_size, out);
    return (size_t)(out - w->filtered);
}

static void choose_filter(tlb_png_writer *w) {
    static const tlb_png_filter filters[] = {TLB_PNG_NONE, TLB_PNG_LEFT, TLB_PNG_UP, TLB_PNG_PAETH};
    int32_t count = (int32_t)tlb_clamp((int64_t)(SAMPLE_BYTES / w->row_size), 1, w->band_rows);
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < TLB_COUNT_OF(filters); i++) {
        start_deflater(w->trial);
        deflate_filtered(w, w->trial, filter_rows(w, filters[i], (w->band_rows - count) / 2, count), true);
        if (w->trial->stream.total_out < least) {
            least = w->trial->stream.total_out;
            w->filter = filters[i];
        }
    }
}

static void put_band(tlb_png_writer *w) {
    if (!w->indexed && w->bands_done++ % BANDS_BETWEEN_TRIALS == 0)
        choose_filter(w);
    deflate_filtered(w, w->file, filter_rows(w, w->filter, 0, w->band_rows), !w->rows_left);
    memcpy(band_row(w, -1), band_row(w, w->band_rows - 1), w->row_size);
    w->band_rows = 0;
}

static tlb_status start(tlb_png_writer *w, const char *path, tlb_error *err) {
    tlb_allocator allocator = tlb_pool_allocator(&w->pool);
    w->row_size = (size_t)w->width * (w->indexed ? 1 : 4);
    w->stride = (w->row_size / TLB_PNG_BLOCK + 2) * TLB_PNG_BLOCK;
    w->band_capacity = (int32_t)tlb_clamp((int64_t)(BAND_BYTES / w->row_size), 1, w->rows_left);
    w->band = tlb_new(allocator, (size_t)w->band_capacity + 1, w->stride);
    w->filtered = tlb_new_pixels(allocator, (size_t)w->band_capacity * (w->row_size + 1) + TLB_PNG_BLOCK, 1);
    w->file = tlb_new(allocator, 2, sizeof *w->file);
    if (!w->band || !w->filtered || !w->file)
        return tlb_fail_memory(err, path);
    w->trial = w->file + 1;
    start_deflater(w->file);
    TLB_TRY(tlb_output_open(allocator, path, &w->output, err));
    put_header(w);
    return TLB_OK;
}

static tlb_status open_writer(tlb_allocator allocator, const char *path, int32_t width, int32_t height, bool indexed,
                              tlb_png_writer **out, tlb_error *err) {
    *out = NULL;
    if (width < 1 || height < 1 || width > TLB_MAX_PNG_WIDTH)
        return tlb_fail_at(err, TLB_ERR_LIMIT, path, 0, "a PNG of %dx%d is empty, or over the limit of %d across",
                           width, height, TLB_MAX_PNG_WIDTH);
    tlb_pool pool = {.parent = allocator};
    tlb_png_writer *writer = tlb_new(tlb_pool_allocator(&pool), 1, sizeof *writer);
    if (!writer)
        return tlb_fail_memory(err, path);
    *writer = (tlb_png_writer){.pool = pool, .width = width, .rows_left = height, .indexed = indexed};
    tlb_status status = start(writer, path, err);
    if (status == TLB_OK)
        *out = writer;
    else
        tlb_png_writer_discard(writer);
    return status;
}

tlb_status tlb_png_writer_open(tlb_allocator allocator, const char *path, int32_t width, int32_t height,
                               tlb_png_writer **out, tlb_error *err) {
    return open_writer(allocator, path, width, height, false, out, err);
}

void tlb_png_writer_add(tlb_png_writer *writer, const tlb_image *rows) {
    writer->failed |= rows->width != writer->width || rows->height > writer->rows_left;
    for (int32_t y = 0; y < rows->height && !writer->failed; y++) {
        uint8_t *row = band_row(writer, writer->band_rows++);
        if (writer->indexed)
            memcpy(row, (const uint8_t *)rows->pixels + (ptrdiff_t)y * rows->stride, writer->row_size);
        else
            tlb_image_row_rgba(rows, y, row);
        if (!--writer->rows_left || writer->band_rows == writer->band_capacity)
            put_band(writer);
    }
}

tlb_status tlb_png_writer_commit(tlb_png_writer *writer, tlb_error *err) {
    tlb_status status;
    if (writer->failed || writer->rows_left) {
        status = tlb_fail(err, TLB_ERR_ARGUMENT, "the rows given do not make up the PNG");
    } else {
        put_chunk(writer->output, "IEND", writer->filtered, 0);
        status = tlb_output_commit(writer->output, err);
        writer->output = NULL;
    }
    tlb_png_writer_discard(writer);
    return status;
}

void tlb_png_writer_discard(tlb_png_writer *writer) {
    if (!writer)
        return;
    tlb_output_discard(writer->output);
    tlb_pool_release(&writer->pool);
}

static tlb_status save(tlb_allocator allocator, const char *path, const tlb_image *image, bool indexed,
                       tlb_error *err) {
    tlb_png_writer *writer;
    TLB_TRY(open_writer(allocator, path, image->width, image->height, indexed, &writer, err));
    if (indexed)
        put_palette(writer->output, image);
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
