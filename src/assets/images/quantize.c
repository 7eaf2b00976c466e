/* Colours are counted in bins, one for each colour until there are too many. The group of bins with the largest
 * squared error is split in two until there are enough groups, and a few rounds of k-means settle their borders. */
#include "tilebeam/assets/quantize.h"

#include "base_internal.h"

#include <string.h>

enum { MAX_BINS = 1 << 15, SLOT_BITS = 16, SETTLING_ROUNDS = 3, RUN = 256 };

typedef struct bin {
    uint64_t sums[3], count;
    uint32_t key;
    uint8_t mean[3];
    uint8_t choice;
} bin;

typedef struct group {
    uint32_t begin, end; /* in `order` */
    double error;
    int axis; /* the channel that varies most */
    uint8_t mean[3];
} group;

struct tlb_quantizer {
    tlb_allocator allocator;
    uint32_t mask; /* the bits of a pixel that make its key */
    uint32_t bin_count, group_count;
    uint8_t first;
    group groups[256];
    uint16_t slots[1 << SLOT_BITS]; /* a hash table of bin numbers, from 1 */
    uint16_t order[MAX_BINS];
    bin bins[MAX_BINS];
};

/* The eye sees green best. */
static const int32_t weights[3] = {3, 4, 2};

tlb_status tlb_quantizer_create(tlb_allocator allocator, tlb_quantizer **out, tlb_error *err) {
    *out = tlb_new_pixels(allocator, 1, sizeof **out);
    if (!*out)
        return tlb_fail_memory(err, "a quantiser");
    (*out)->allocator = allocator;
    tlb_quantizer_clear(*out);
    return TLB_OK;
}

void tlb_quantizer_destroy(tlb_quantizer *quantizer) {
    if (quantizer)
        tlb_delete(quantizer->allocator, quantizer, 1, sizeof *quantizer);
}

void tlb_quantizer_clear(tlb_quantizer *quantizer) {
    quantizer->mask = 0xFFFFFF;
    quantizer->bin_count = quantizer->group_count = 0;
    quantizer->first = 0;
    memset(quantizer->slots, 0, sizeof quantizer->slots);
}

/* The slot that holds the key, or the free one where it belongs. */
static uint16_t slot_of(const tlb_quantizer *q, uint32_t key) {
    uint16_t slot = (uint16_t)(key * 0x9E3779B1u >> (32 - SLOT_BITS));
    while (q->slots[slot] && q->bins[q->slots[slot] - 1].key != key)
        slot++;
    return slot;
}

/* NULL if a new bin is needed and there is no room. */
static bin *bin_for(tlb_quantizer *q, uint32_t pixel) {
    uint16_t *slot = &q->slots[slot_of(q, pixel & q->mask)];
    if (!*slot) {
        if (q->bin_count == MAX_BINS)
            return NULL;
        q->bins[q->bin_count++] = (bin){.key = pixel & q->mask};
        *slot = (uint16_t)q->bin_count;
    }
    return &q->bins[*slot - 1];
}

/* Drops one more bit of each channel. With five left, every key has a bin. */
static void coarsen(tlb_quantizer *q) {
    uint32_t count = q->bin_count, mask = q->mask & q->mask << 1 & 0xFEFEFE;
    tlb_quantizer_clear(q);
    q->mask = mask;
    for (uint32_t i = 0; i < count; i++) {
        bin old = q->bins[i], *joined = bin_for(q, old.key);
        joined->count += old.count;
        for (int c = 0; c < 3; c++)
            joined->sums[c] += old.sums[c];
    }
}

static void count_color(tlb_quantizer *q, uint32_t pixel, uint64_t count) {
    bin *b;
    while (!(b = bin_for(q, pixel)))
        coarsen(q);
    b->count += count;
    for (int c = 0; c < 3; c++)
        b->sums[c] += (pixel >> 8 * c & 255) * count;
}

/* Up to RUN pixels from (x, y), each as 0xAABBGGRR. Returns how many. */
static int32_t read_run(const tlb_image *image, int32_t x, int32_t y, uint32_t pixels[RUN]) {
    tlb_image run = tlb_image_crop(image, (tlb_rect){x, y, RUN, 1});
    tlb_image_row_rgba(&run, 0, (uint8_t *)pixels);
    return run.width;
}

static bool is_hole(uint32_t pixel) {
    return pixel >> 24 < 128;
}

bool tlb_quantizer_add(tlb_quantizer *quantizer, const tlb_image *image) {
    bool has_hole = false;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x += RUN) {
            uint32_t pixels[RUN];
            for (int32_t count = read_run(image, x, y, pixels), start = 0, end = 0; start < count; start = end) {
                while (end < count && pixels[end] == pixels[start])
                    end++;
                if (is_hole(pixels[start]))
                    has_hole = true;
                else
                    count_color(quantizer, pixels[start], (uint64_t)(end - start));
            }
        }
    return has_hole;
}

static void set_mean(uint8_t mean[3], const uint64_t sums[3], uint64_t count) {
    for (int c = 0; c < 3 && count; c++)
        mean[c] = (uint8_t)((sums[c] + count / 2) / count);
}

static group make_group(const tlb_quantizer *q, uint32_t begin, uint32_t end) {
    group made = {.begin = begin, .end = end};
    uint64_t sums[3] = {0}, squares[3] = {0}, count = 0;
    for (uint32_t i = begin; i < end; i++) {
        const bin *b = &q->bins[q->order[i]];
        count += b->count;
        for (int c = 0; c < 3; c++) {
            sums[c] += b->count * b->mean[c];
            squares[c] += b->count * b->mean[c] * b->mean[c];
        }
    }
    set_mean(made.mean, sums, count);
    double widest = 0;
    for (int c = 0; c < 3 && end - begin > 1; c++) {
        double error = weights[c] * ((double)squares[c] - (double)sums[c] * (double)sums[c] / (double)count);
        made.error += error;
        made.axis = error > widest ? c : made.axis;
        widest = error > widest ? error : widest;
    }
    return made;
}

/* Moves the bins that are under `level` on the group's axis to its front, and returns where the rest begin. */
static uint32_t partition(tlb_quantizer *q, const group *g, int level) {
    uint32_t middle = g->begin;
    for (uint32_t i = g->begin; i < g->end; i++)
        if (q->bins[q->order[i]].mean[g->axis] < level) {
            uint16_t moved = q->order[i];
            q->order[i] = q->order[middle];
            q->order[middle++] = moved;
        }
    return middle;
}

static void split_groups(tlb_quantizer *q, uint32_t limit) {
    q->groups[0] = make_group(q, 0, q->bin_count);
    for (q->group_count = 1; q->group_count < limit;) {
        group *worst = &q->groups[0];
        for (uint32_t i = 1; i < q->group_count; i++)
            worst = q->groups[i].error > worst->error ? &q->groups[i] : worst;
        if (worst->error <= 0)
            return;
        /* The mean is rounded, so it may be the lowest value. */
        uint32_t middle = partition(q, worst, worst->mean[worst->axis]);
        if (middle == worst->begin)
            middle = partition(q, worst, worst->mean[worst->axis] + 1);
        if (middle == worst->end) {
            worst->error = 0;
            continue;
        }
        q->groups[q->group_count++] = make_group(q, middle, worst->end);
        *worst = make_group(q, worst->begin, middle);
    }
}

static uint8_t nearest(const tlb_quantizer *q, const uint8_t color[3]) {
    uint32_t best = UINT32_MAX;
    for (uint32_t i = 0; i < q->group_count; i++) {
        const uint8_t *mean = q->groups[i].mean;
        int32_t r = mean[0] - color[0], g = mean[1] - color[1], b = mean[2] - color[2];
        uint32_t score = (uint32_t)(weights[0] * r * r + weights[1] * g * g + weights[2] * b * b) << 8 | i;
        best = score < best ? score : best;
    }
    return (uint8_t)(q->group_count ? best : 0);
}

static void settle(tlb_quantizer *q) {
    uint64_t sums[256][3] = {{0}}, counts[256] = {0};
    for (bin *b = q->bins; b < q->bins + q->bin_count; b++) {
        b->choice = nearest(q, b->mean);
        counts[b->choice] += b->count;
        for (int c = 0; c < 3; c++)
            sums[b->choice][c] += b->sums[c];
    }
    for (uint32_t i = 0; i < q->group_count; i++)
        set_mean(q->groups[i].mean, sums[i], counts[i]);
}

tlb_quantized tlb_quantizer_choose(tlb_quantizer *quantizer, uint8_t first, uint32_t limit, tlb_palette *palette) {
    tlb_quantizer *q = quantizer;
    limit = (uint32_t)tlb_clamp(limit, 1, 256 - first);
    bool exact = q->bin_count <= limit;
    for (uint32_t i = 0; i < q->bin_count; i++) {
        set_mean(q->bins[i].mean, q->bins[i].sums, q->bins[i].count);
        q->order[i] = (uint16_t)i;
        q->bins[i].choice = (uint8_t)i;
        if (exact)
            q->groups[i] = make_group(q, i, i + 1);
    }
    q->group_count = q->bin_count;
    if (!exact)
        split_groups(q, limit);
    for (int round = 0; round < SETTLING_ROUNDS && !exact; round++)
        settle(q);
    q->first = first;
    for (uint32_t i = 0; i < q->group_count; i++)
        tlb_palette_set(palette, (uint8_t)(first + i),
                        TLB_RGB(q->groups[i].mean[0], q->groups[i].mean[1], q->groups[i].mean[2]));
    return (tlb_quantized){q->group_count, exact};
}

static uint8_t index_of(const tlb_quantizer *q, uint32_t pixel) {
    uint16_t number = q->slots[slot_of(q, pixel & q->mask)];
    const uint8_t color[3] = {(uint8_t)pixel, (uint8_t)(pixel >> 8), (uint8_t)(pixel >> 16)};
    return (uint8_t)(q->first + (number ? q->bins[number - 1].choice : nearest(q, color)));
}

void tlb_quantizer_map(const tlb_quantizer *quantizer, const tlb_image *image, uint8_t hole, const tlb_surface *out) {
    uint32_t last = 0;
    uint8_t index = hole;
    for (int32_t y = 0; y < image->height; y++)
        for (int32_t x = 0; x < image->width; x += RUN) {
            uint32_t pixels[RUN];
            uint8_t *indices = (uint8_t *)out->pixels + (ptrdiff_t)y * out->stride + x;
            for (int32_t count = read_run(image, x, y, pixels), i = 0; i < count; i++) {
                if (pixels[i] != last) {
                    last = pixels[i];
                    index = is_hole(last) ? hole : index_of(quantizer, last);
                }
                indices[i] = index;
            }
        }
}
