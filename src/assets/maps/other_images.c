#include "maps/other_images.h"

#include "images/image_limits.h"
#include "tilebeam/assets/aseprite.h"

#include <stb_image.h>
#include <string.h>

static bool is_aseprite(const char *path) {
    return tlb_path_has_extension(path, ".aseprite") || tlb_path_has_extension(path, ".ase");
}

bool tlb_is_other_image(const char *path) {
    return is_aseprite(path) || tlb_path_has_extension(path, ".jpg") || tlb_path_has_extension(path, ".jpeg") ||
           tlb_path_has_extension(path, ".bmp") || tlb_path_has_extension(path, ".gif");
}

static tlb_status make_canvas(tlb_map_loading *loading, int32_t width, int32_t height, tlb_surface *out) {
    return tlb_surface_create(tlb_pool_allocator(&loading->map->pool), width, height, TLB_RGBA8888, out, loading->err);
}

/* The editors show the first frame. */
static tlb_status load_aseprite(tlb_map_loading *loading, const char *path, tlb_surface *out) {
    tlb_loaded_flipbook loaded;
    TLB_TRY(
        tlb_aseprite_load(&loading->scratch, path, &(tlb_aseprite_options){.one_frame = true}, &loaded, loading->err));
    TLB_TRY(make_canvas(loading, loaded.book.width, loaded.book.height, out));
    tlb_flipbook_copy_frame(&loaded.book.frames[0], 0, 0, out);
    tlb_loaded_flipbook_release(&loaded);
    return TLB_OK;
}

static bool starts_with(const tlb_bytes *file, const char *start) {
    return strncmp((const char *)file->data, start, strlen(start)) == 0;
}

static tlb_status load_with_stb(tlb_map_loading *loading, const char *path, tlb_surface *out) {
    tlb_bytes file;
    TLB_TRY(tlb_file_read(&loading->scratch, path, &file, loading->err));
    /* stb_image would also try its decoders for rarer formats, which are less well tested. */
    if (!starts_with(&file, "\xFF\xD8\xFF") && !starts_with(&file, "BM") && !starts_with(&file, "GIF8") &&
        !starts_with(&file, "\x89PNG"))
        return tlb_fail_at(loading->err, TLB_ERR_FORMAT, path, 0, "this is not a JPEG, a BMP or a GIF");
    int width, height, channels;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels))
        return tlb_fail_at(loading->err, TLB_ERR_FORMAT, path, 0, "the image's header is broken");
    /* A BMP that is stored top down has a negative height. */
    int64_t rows = height < 0 ? -(int64_t)height : height;
    TLB_TRY(tlb_check_image_size(path, width, rows, loading->err));
    TLB_TRY(make_canvas(loading, width, (int32_t)rows, out));
    uint8_t *pixels = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    bool whole = pixels && width == out->width && height == out->height;
    if (whole)
        memcpy(out->pixels, pixels, (size_t)out->stride * (size_t)height);
    stbi_image_free(pixels);
    tlb_bytes_release(loading->scratch.allocator, &file);
    if (!whole)
        return tlb_fail_at(loading->err, TLB_ERR_FORMAT, path, 0, "the image is broken or unsupported: %s",
                           pixels ? "its sizes disagree" : stbi_failure_reason());
    return TLB_OK;
}

tlb_status tlb_other_image_load(tlb_map_loading *loading, const char *path, tlb_image *out) {
    tlb_surface canvas;
    TLB_TRY((is_aseprite(path) ? load_aseprite : load_with_stb)(loading, path, &canvas));
    *out = tlb_surface_image(&canvas);
    return TLB_OK;
}
