/* Finds the sprites that later ones hide, front to back, with one bit for each pixel.
 *
 * The bits lie in columns 16 pixels wide, so that one short vector holds a block of 16x16. A sprite's own bits, its
 * stencil, are laid out the same way, and are made the first time that its bitmap is met. */
#include "hidden.h"

#include "hard.h"

enum {
    BLOCK = 16,
    PIECE_BYTES = VEC_BYTES < 2 * BLOCK ? VEC_BYTES : 2 * BLOCK,
    MARGIN = 64, /* also the side of the largest sprite that takes part */
    MEMO_SIZE = 512,
    /* Finding out costs about a fifth of drawing, which it saves once boxes lie this deep. */
    WORTH_DEPTH = 7,
    SAMPLES = 64
};

typedef struct memo_entry {
    uintptr_t key;       /* the bitmap's address plus its flips */
    uintptr_t small_key; /* the same if it is one block, which is then in `block`; else 0 */
    const uint16_t *stencil;
    _Alignas(32) uint16_t block[BLOCK];
} memo_entry;

typedef struct finder {
    memo_entry *memo;
    uint16_t *cover;
    size_t rows; /* of a column of the cover */
    /* A sprite takes part if its corner is in this rectangle, which is the clip grown up and left by the margin. */
    int32_t left, top;
    uint32_t width, height;
    uint32_t small; /* the shape of a bitmap of one block */
    int32_t pixel_bytes;
    uint16_t *next_stencil, *end;
} finder;

static int32_t blocks_for(int32_t pixels) {
    return (pixels + BLOCK - 1) / BLOCK;
}

static bool is_crowded(tlb_rect clip, const tlb_blit *blits, size_t count) {
    if (count < 4 * SAMPLES)
        return false;
    uint64_t area = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const tlb_blit *blit = &blits[i * (count / SAMPLES)];
        const tlb_image *image = &blit->bitmap->image;
        bool hides =
            blit->bitmap->hard_shape && image->width <= MARGIN && image->height <= MARGIN && !TLB_BLEND_OF(blit->flags);
        bool near = (uint32_t)(blit->y + image->height / 2 - clip.y) < (uint32_t)clip.height;
        area += (uint64_t)(hides & near) * (uint64_t)(image->width * image->height);
    }
    return area * (count / SAMPLES) >= (uint64_t)WORTH_DEPTH * (uint64_t)clip.width * (uint64_t)clip.height;
}

TLB_INLINE uint16_t solid_bits(const uint8_t *pixels, int32_t count, uint32_t key, size_t lane) {
    const size_t piece = BLOCK * lane < VEC_BYTES ? BLOCK * lane : VEC_BYTES;
    uint64_t holes = 0;
    if (count == BLOCK) {
        for (size_t at = 0; at < BLOCK * lane; at += piece)
            holes |= vec_equal_bits(vec_load(pixels + at, piece), vec_splat(key, lane), lane) << at / lane;
        return (uint16_t)~holes;
    }
    for (int32_t x = 0; x < count; x++)
        holes |= (uint64_t)!memcmp(pixels + (size_t)x * lane, &key, lane) << x;
    return (uint16_t)(~holes & ((1u << count) - 1));
}

TLB_INLINE void fill_stencil(uint16_t *stencil, const uint8_t *top, ptrdiff_t stride, int32_t width, int32_t height,
                             uint32_t key, size_t lane) {
    for (int32_t x = 0; x < width; x += BLOCK) {
        for (ptrdiff_t y = 0; y < height; y++)
            *stencil++ = solid_bits(top + y * stride + (size_t)x * lane, tlb_min(width - x, BLOCK), key, lane);
        for (int32_t y = height; y % BLOCK; y++)
            *stencil++ = 0;
    }
}

/* NULL if the bitmap takes no part, or there is no more room. */
static const uint16_t *make_stencil(finder *with, const tlb_bitmap *bitmap, tlb_flags flags) {
    const int32_t width = bitmap->image.width, height = bitmap->image.height, bytes = with->pixel_bytes;
    const ptrdiff_t rows = blocks_for(height) * BLOCK, size = blocks_for(width) * rows;
    uint16_t *stencil = with->next_stencil;
    if (!has_hard_copy(bitmap, bytes) || (flags & TLB_FLIP_D) || width > MARGIN || height > MARGIN ||
        size > with->end - stencil)
        return NULL;
    ptrdiff_t stride;
    const uint8_t *top = cached_row(bitmap, flags, width * bytes, height, 0, &stride);
    if (bytes == 1)
        fill_stencil(stencil, top, stride, width, height, bitmap->cache_key, 1);
    else if (bytes == 2)
        fill_stencil(stencil, top, stride, width, height, bitmap->cache_key, 2);
    else
        fill_stencil(stencil, top, stride, width, height, 0, 4);
    with->next_stencil += size;
    return stencil;
}

TLB_INLINE uintptr_t key_of(const tlb_blit *blit) {
    return (uintptr_t)blit->bitmap + (blit->flags & 7);
}

TLB_INLINE memo_entry *entry_for(const finder *with, const tlb_blit *blit) {
    return &with->memo[((uintptr_t)blit->bitmap / sizeof(tlb_bitmap) * 4 + (blit->flags & 3)) % MEMO_SIZE];
}

/* Lays one block of a stencil across two columns. Returns its bits that were not yet covered. */
TLB_INLINE vec lay_block(uint16_t *left, uint16_t *right, const uint16_t *stencil, int shift, vec hides) {
    /* A product shifts both ways at once, and its factor is a plain load. */
#define TLB_TWICE(bit)                                                                                                 \
    0x00010001u << (bit), 0x00010001u << ((bit) + 1), 0x00010001u << ((bit) + 2), 0x00010001u << ((bit) + 3)
    static const uint32_t factors[BLOCK] = {TLB_TWICE(0), TLB_TWICE(4), TLB_TWICE(8), TLB_TWICE(12)};
    const vec factor = vec_splat(factors[shift], 4);
    vec seen = vec_splat(0, 4);
    for (size_t y = 0; y < BLOCK; y += PIECE_BYTES / 2) {
        vec bits = vec_load(stencil + y, PIECE_BYTES);
        vec low = vec_mul16(bits, factor), high = vec_mulhi16(bits, factor);
        vec under_low = vec_load(left + y, PIECE_BYTES), under_high = vec_load(right + y, PIECE_BYTES);
        seen |= (low & ~under_low) | (high & ~under_high);
        vec_store(left + y, under_low | (low & hides), PIECE_BYTES);
        vec_store(right + y, under_high | (high & hides), PIECE_BYTES);
    }
    return seen;
}

static bool is_visible(finder *with, const tlb_blit *blit) {
    memo_entry *entry = entry_for(with, blit);
    if (entry->key != key_of(blit)) {
        entry->key = key_of(blit);
        entry->stencil = make_stencil(with, blit->bitmap, blit->flags);
        entry->small_key = entry->stencil && blit->bitmap->hard_shape == with->small ? entry->key : 0;
        if (entry->small_key)
            memcpy(entry->block, entry->stencil, sizeof entry->block);
    }
    const uint16_t *stencil = entry->stencil;
    const uint32_t x = (uint32_t)(blit->x - with->left), y = (uint32_t)(blit->y - with->top);
    if (!stencil || x >= with->width || y >= with->height)
        return !stencil;
    uint16_t *column = with->cover + x / BLOCK * with->rows + y;
    vec hides = vec_splat(TLB_BLEND_OF(blit->flags) ? 0 : ~0u, 4), seen = vec_splat(0, 4);
    for (int32_t across = 0; across < blit->bitmap->image.width; across += BLOCK, column += with->rows)
        for (int32_t down = 0; down < blit->bitmap->image.height; down += BLOCK, stencil += BLOCK)
            seen |= lay_block(column + down, column + with->rows + down, stencil, (int)(x % BLOCK), hides);
    return !vec_is_zero(seen);
}

/* is_visible for as long as the sprites are one known block with no blend, last first. Shifts the answers into *bits,
 * and returns how many sprites are left. */
TLB_APART static size_t sift_small(const finder *shared, const tlb_blit *blits, size_t count, uint64_t *bits) {
    const finder with = *shared;
    uint64_t seen = *bits;
    for (; count; count--) {
        const tlb_blit *blit = &blits[count - 1];
        const memo_entry *entry = entry_for(&with, blit);
        const uint32_t x = (uint32_t)(blit->x - with.left), y = (uint32_t)(blit->y - with.top);
        if (entry->small_key != key_of(blit) || TLB_BLEND_OF(blit->flags))
            break;
        /* In a band, which sprites are outside is as good as random. They are laid on the margin, which is covered. */
        uint16_t *column =
            with.cover + ((x / BLOCK * with.rows + y) & (0 - (size_t)((x < with.width) & (y < with.height))));
        seen = 2 * seen +
               !vec_is_zero(lay_block(column, column + with.rows, entry->block, (int)(x % BLOCK), vec_splat(~0u, 4)));
    }
    *bits = seen;
    return count;
}

/* What lies outside the clip counts as covered. */
static void start_cover(uint16_t *cover, ptrdiff_t columns, ptrdiff_t rows, tlb_rect clip) {
    memset(cover, 0xFF, (size_t)(columns * rows) * sizeof *cover);
    for (int32_t x = 0; x < clip.width; x += BLOCK) {
        uint16_t *column = cover + (MARGIN + x) / BLOCK * rows + MARGIN;
        if (clip.width - x >= BLOCK)
            memset(column, 0, (size_t)clip.height * sizeof *cover);
        for (int32_t y = 0; clip.width - x < BLOCK && y < clip.height; y++)
            column[y] = (uint16_t)(0xFFFF << (clip.width - x));
    }
}

const uint64_t *TLB_KERNEL(tlb_visible_blits)(const tlb_canvas *canvas, const tlb_blit *blits, size_t count) {
    const tlb_rect clip = canvas->clip;
    const ptrdiff_t columns = blocks_for(clip.width + 2 * MARGIN) + 1,
                    rows = blocks_for(clip.height + 2 * MARGIN) * BLOCK;
    const size_t words = (count + 63) / 64, cover_size = (size_t)(columns * rows) * sizeof(uint16_t);
    const size_t words_size = (words * sizeof(uint64_t) + 63) & ~(size_t)63;
    if (MEMO_SIZE * sizeof(memo_entry) + words_size + cover_size > canvas->scratch_size / 2 ||
        !is_crowded(clip, blits, count))
        return NULL;
    memo_entry *memo = memset(canvas->scratch, 0, MEMO_SIZE * sizeof *memo);
    uint64_t *visible = (uint64_t *)(void *)(memo + MEMO_SIZE);
    uint16_t *cover = (uint16_t *)(void *)((uint8_t *)visible + words_size);
    finder with = {memo,
                   cover,
                   (size_t)rows,
                   clip.x - MARGIN,
                   clip.y - MARGIN,
                   (uint32_t)(clip.width + MARGIN),
                   (uint32_t)(clip.height + MARGIN),
                   .pixel_bytes = tlb_format_bytes(canvas->format),
                   cover + columns * rows,
                   (uint16_t *)(void *)(canvas->scratch + canvas->scratch_size)};
    with.small = tlb_hard_shape(BLOCK, BLOCK, with.pixel_bytes);
    start_cover(cover, columns, rows, clip);
    for (size_t word = words; word--;) {
        const tlb_blit *first = blits + 64 * word;
        uint64_t bits = 0;
        for (size_t left = word + 1 < words ? 64 : count - 64 * word; left;) {
            if (first[left - 1].bitmap->hard_shape == with.small)
                left = sift_small(&with, first, left, &bits);
            if (left)
                bits = 2 * bits + is_visible(&with, &first[--left]);
        }
        visible[word] = bits;
    }
    return visible;
}
