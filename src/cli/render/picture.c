/* What several formats need. */
#include "render/picture.h"

#include "files/text.h"

tlb_status tlb_picture_of_image(const tlb_picture_request *request, const tlb_image *image, tlb_picture *out,
                                tlb_error *err) {
    tlb_image *copy = tlb_new(request->loader.allocator, 1, sizeof *copy);
    if (!copy)
        return tlb_fail_memory(err, request->path);
    *copy = *image;
    *out = (tlb_picture){.width = image->width, .height = image->height, .image = copy};
    return TLB_OK;
}

typedef struct listed {
    tlb_list list;
    tlb_renderer *renderer;
} listed;

static tlb_status draw_list(void *state, const tlb_surface *target, int32_t x, int32_t y, tlb_error *err) {
    listed *picture = state;
    return tlb_render(picture->renderer, &(tlb_pass){.list = &picture->list, .target = *target, .x = x, .y = y}, 1,
                      err);
}

tlb_status tlb_picture_of_list(const tlb_picture_request *request, int32_t width, int32_t height, tlb_list **list,
                               tlb_picture *out, tlb_error *err) {
    if (width > TLB_MAX_SIZE || height > TLB_MAX_SIZE)
        return tlb_fail_at(err, TLB_ERR_LIMIT, request->path, 0, "a picture of %dx%d is over the limit of %d a side",
                           width, height, TLB_MAX_SIZE);
    listed *picture = tlb_new(request->loader.allocator, 1, sizeof *picture);
    if (!picture)
        return tlb_fail_memory(err, request->path);
    *picture = (listed){.list.allocator = request->loader.allocator, .renderer = request->renderer};
    *list = &picture->list;
    *out = (tlb_picture){.width = width, .height = height, .state = picture, .draw = draw_list};
    return TLB_OK;
}

tlb_status tlb_picture_fail_name(const tlb_picture_request *request, const char *what, const char *name,
                                 const void *items, size_t count, size_t size, tlb_error *err) {
    char names[240];
    tlb_text_list_names(items, count, size, names, sizeof names);
    return tlb_fail_at(err, TLB_ERR_ARGUMENT, request->path, 0, "there is no %s '%.80s'; it has %s", what, name, names);
}
