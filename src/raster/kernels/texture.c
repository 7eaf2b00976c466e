/* Reads a program's textures. */
#include "sample.h"
#include "shade.h"

/* Leaves room for a tap's reach within 16.16. */
#define FURTHEST 32600.0f

static sampler sampler_of(const tlb_bitmap *bitmap, tlb_rect area, tlb_edge edge, bool stored) {
    if (!bitmap)
        return (sampler){0};
    bool swapped = stored && bitmap->image.format == TLB_RGBA8888;
    tlb_image whole = swapped ? bitmap->image : texture_of(bitmap, NULL), image = tlb_image_crop(&whole, area);
    if (swapped)
        image.format = TLB_ARGB8888;
    if (!image.width || !image.height || (image.format == TLB_INDEX8 && !image.palette))
        image.pixels = NULL;
    return (sampler){image, edge, swapped};
}

void TLB_KERNEL(tlb_shader_start)(shader *out, const tlb_shading *shading) {
    const tlb_material *material = &shading->material;
    const tlb_texture *first = &material->textures[TLB_SLOT_MAIN], *next = &material->textures[TLB_SLOT_NEXT],
                      *extra = &material->textures[TLB_SLOT_EXTRA];
    bool accumulates = tlb_program_has(material->program, TLB_OP_ACCUMULATE);
    out->material = material;
    out->glow = shading->glow;
    out->main = sampler_of(first->bitmap, first->area, first->edge, false);
    out->stored = sampler_of(first->bitmap, first->area, first->edge, true);
    out->next = sampler_of(next->bitmap, next->area, next->edge, false);
    out->extras[0] = sampler_of(extra->bitmap, extra->area, accumulates ? TLB_EDGE_CLAMP : extra->edge, false);
    for (int i = 1; i < TLB_MAX_EXTRAS; i++)
        out->extras[i] = sampler_of(material->more_extras[i - 1], tlb_rect_everywhere(), TLB_EDGE_CLAMP, false);
}

/* Takes whole turns away, which may leave it one turn low. */
TLB_INLINE vecf within_a_turn(vecf texels, float size) {
    return texels - vecf_from(vecf_cut(vecf_within(texels * (1 / size), -0x1p22f, 0x1p22f))) * size;
}

void TLB_KERNEL(tlb_find_places)(const run *pixels, tlb_slot slot, const sampler *from, const float stretch[2],
                                 places *out) {
    for (int axis = 0; axis < 2; axis++) {
        const tlb_plane *given = pixels->planes[TLB_AT_UV + 2 * (int)slot + axis];
        tlb_plane plane = given ? *given : (tlb_plane){0};
        plane = (tlb_plane){plane.start * stretch[axis], plane.per_x * stretch[axis], plane.per_y * stretch[axis]};
        float size = (float)(axis ? from->image.height : from->image.width);
        bool repeats = from->edge == TLB_EDGE_REPEAT && from->image.pixels;
        vec *fixed = axis ? out->v : out->u;
        for (int32_t i = 0; i < pixels->vecs; i++) {
            vecf texels = value_at(&plane, pixels, i);
            if (repeats)
                texels = within_a_turn(texels, size);
            /* Half a filter weight, so that a texel's centre survives the rounding of floats. */
            fixed[i] = vecf_cut(vecf_within(texels, -FURTHEST, FURTHEST) * 65536.0f) + 128;
        }
    }
}

/* From less than two turns outside. Further out, as a wide tap on a tiny texture may be, it takes the edge. */
TLB_INLINE vec wrapped(vec place, int32_t size) {
    const uint32_t turn = (uint32_t)size << 16;
    for (int again = 0; again < 2; again++)
        place += (0 - (place >> 31)) & turn;
    place -= ~vec_below(place, vec_splat(turn, 4)) & turn;
    return vec_min32(vec_max32(place, vec_splat(0, 4)), vec_splat(turn - 1, 4));
}

TLB_INLINE vec sample_repeating(const tlb_image *image, tlb_format format, vec u, vec v) {
    u = wrapped(u - 0x8000, image->width);
    v = wrapped(v - 0x8000, image->height);
    vec right = (u + 0x10000) & vec_below(u, vec_splat((uint32_t)(image->width - 1) << 16, 4));
    vec below = (v + 0x10000) & vec_below(v, vec_splat((uint32_t)(image->height - 1) << 16, 4));
    return mix_four(sample_nearest(image, format, u, v), sample_nearest(image, format, right, v),
                    sample_nearest(image, format, u, below), sample_nearest(image, format, right, below),
                    weight_pairs(u), weight_pairs(v));
}

TLB_INLINE vec clamped(vec place, int32_t size) {
    return vec_min32(vec_max32(place, vec_splat(0, 4)), vec_splat(((uint32_t)size << 16) - 1, 4));
}

TLB_INLINE void sample_all(tlb_image image, tlb_format format, bool repeats, bool smooth, const places *at,
                           const int32_t shift[2], int32_t vecs, vec *out) {
    for (int32_t i = 0; i < vecs; i++) {
        vec u = at->u[i] + (uint32_t)shift[0], v = at->v[i] + (uint32_t)shift[1];
        if (smooth)
            out[i] = repeats ? sample_repeating(&image, format, u, v) : sample_smooth(&image, format, u, v);
        else
            out[i] = repeats ? sample_nearest(&image, format, wrapped(u, image.width), wrapped(v, image.height))
                             : sample_nearest(&image, format, clamped(u, image.width), clamped(v, image.height));
    }
}

/* A vector of bilinear samples whose texels have been found but not read. */
typedef struct located {
    uint32_t offsets[VEC_LANES];
    vec across, down;
    enum { SCATTERED, IN_A_ROW, ON_A_SEAM } lie;
} located;

/* The first of two neighbouring texels, and the second's weight. Past the last pair that is all 256 of it. */
TLB_INLINE vec first_of_pair(vec place, int32_t size, vec *weights) {
    vec first = vec_min32(place >> 16, vec_splat((uint32_t)size - 2, 4)), weight = (place >> 8) - (first << 8);
    *weights = weight | weight << 16;
    return first;
}

TLB_INLINE void locate(const tlb_image *image, bool repeats, vec u, vec v, located *out) {
    u = repeats ? wrapped(u - 0x8000, image->width) : between_centers(u, image->width);
    v = repeats ? wrapped(v - 0x8000, image->height) : between_centers(v, image->height);
    vec offsets = first_of_pair(v, image->height, &out->down) * (uint32_t)image->stride +
                  first_of_pair(u, image->width, &out->across) * 4;
    vec_store(out->offsets, offsets, VEC_BYTES);
    out->lie = vec_is_zero(offsets - vec_counting() * 4 - out->offsets[0]) ? IN_A_ROW : SCATTERED;
    if (repeats && !vec_is_zero((out->across | out->down) & 0xFF00))
        out->lie = ON_A_SEAM;
}

TLB_INLINE vec read_located(const tlb_image *image, const located *at) {
    const uint8_t *top = image->pixels, *bottom = top + image->stride;
    vec top_left, top_right, bottom_left, bottom_right;
    if (at->lie == IN_A_ROW) {
        top_left = vec_load(top + at->offsets[0], VEC_BYTES);
        top_right = vec_load(top + at->offsets[0] + 4, VEC_BYTES);
        bottom_left = vec_load(bottom + at->offsets[0], VEC_BYTES);
        bottom_right = vec_load(bottom + at->offsets[0] + 4, VEC_BYTES);
    } else {
        vec_gather_pairs(top, at->offsets, &top_left, &top_right);
        vec_gather_pairs(bottom, at->offsets, &bottom_left, &bottom_right);
    }
    return mix_four(top_left, top_right, bottom_left, bottom_right, at->across, at->down);
}

/* The same bytes as sample_all gives for smooth 32-bit texels, at least two each way. It finds all and then reads all,
 * since the whole chain is too long for the processor to overlap. */
TLB_INLINE void sample_in_pairs(tlb_image image, bool repeats, const places *at, const int32_t shift[2], int32_t vecs,
                                vec *out) {
    located found[RUN_VECS];
    const uint32_t du = (uint32_t)shift[0], dv = (uint32_t)shift[1];
    for (int32_t i = 0; i < vecs; i++)
        locate(&image, repeats, at->u[i] + du, at->v[i] + dv, &found[i]);
    for (int32_t i = 0; i < vecs; i++)
        out[i] = repeats && found[i].lie == ON_A_SEAM
                     ? sample_repeating(&image, TLB_ARGB8888, at->u[i] + du, at->v[i] + dv)
                     : read_located(&image, &found[i]);
}

void TLB_KERNEL(tlb_sample_run)(const sampler *from, const places *at, const int32_t shift[2], bool smooth,
                                int32_t vecs, vec *out) {
    const tlb_image image = from->image;
    if (!image.pixels) {
        memset(out, 255, (size_t)vecs * sizeof *out);
        return;
    }
    const bool in_pairs =
        VEC_BYTES > 4 && smooth && image.format == TLB_ARGB8888 && image.width > 1 && image.height > 1;
    if (in_pairs && from->edge == TLB_EDGE_REPEAT)
        sample_in_pairs(image, true, at, shift, vecs, out);
    else if (in_pairs)
        sample_in_pairs(image, false, at, shift, vecs, out);
    else if (image.format == TLB_ARGB8888)
        sample_all(image, TLB_ARGB8888, from->edge == TLB_EDGE_REPEAT, smooth, at, shift, vecs, out);
    else
        sample_all(image, image.format, from->edge == TLB_EDGE_REPEAT, smooth, at, shift, vecs, out);
    for (int32_t i = 0; from->swapped && i < vecs; i++)
        out[i] = (out[i] & 0xFF00FF00u) | (out[i] >> 16 & 255) | (out[i] & 255) << 16;
    for (int32_t i = 0; from->edge == TLB_EDGE_BORDER && i < vecs; i++)
        out[i] &= vec_below(at->u[i] + (uint32_t)shift[0], vec_splat((uint32_t)image.width << 16, 4)) &
                  vec_below(at->v[i] + (uint32_t)shift[1], vec_splat((uint32_t)image.height << 16, 4));
}
