#include "hard.h"

#if !VEC_ANY_PART
/* What a piece of the target is to become. */
TLB_INLINE vec hard_result(const uint8_t *to, const uint8_t *from, size_t bytes, const hard *how) {
    vec source = vec_load(from, bytes);
    if (how->op == HARD_COPY)
        return source;
    return vec_if_equal(source, how->key, how->lane, vec_load(to, bytes), hard_colors(to, source, bytes, how));
}

/* Rows of at least one piece. The last piece may overlap the one before, so it is worked out first and stored last. */
TLB_INLINE void ragged_rows(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride, size_t bytes,
                            ptrdiff_t height, size_t piece, const hard *how) {
    size_t last = bytes - piece;
    for (ptrdiff_t y = 0; y < height; y++) {
        uint8_t *row = to + y * to_stride;
        const uint8_t *source = from + y * from_stride;
        vec end = hard_result(row + last, source + last, piece, how);
        hard_piece(row, source, piece, how);
        for (size_t x = piece; piece == VEC_BYTES && x < last; x += piece)
            hard_piece(row + x, source + x, piece, how);
        vec_store(row + last, end, piece);
    }
}

#endif

TLB_INLINE void any_rows(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride, size_t bytes,
                         ptrdiff_t height, const hard *how) {
#if VEC_ANY_PART
    if (bytes < VEC_BYTES / 2) {
        for (ptrdiff_t y = 0; y < height; y++)
            hard_piece(to + y * to_stride, from + y * from_stride, bytes, how);
        return;
    }
    size_t last = (bytes - 1) & ~(size_t)(VEC_BYTES - 1);
    for (ptrdiff_t y = 0; y < height; y++) {
        for (size_t x = 0; x < last; x += VEC_BYTES)
            hard_piece(to + y * to_stride + x, from + y * from_stride + x, VEC_BYTES, how);
        hard_piece(to + y * to_stride + last, from + y * from_stride + last, bytes - last, how);
    }
#else
#define TLB_TRY_PIECE(piece)                                                                                           \
    if ((piece) <= VEC_BYTES && (piece) >= how->lane && bytes >= (piece)) {                                            \
        ragged_rows(to, to_stride, from, from_stride, bytes, height, piece, how);                                      \
        return;                                                                                                        \
    }
    TLB_TRY_PIECE(32)
    TLB_TRY_PIECE(16)
    TLB_TRY_PIECE(8)
    TLB_TRY_PIECE(4)
    TLB_TRY_PIECE(2)
    TLB_TRY_PIECE(1)
#endif
}

/* The common sizes of tiles and sprites get loops with nothing to decide. */
#define TLB_HARD_LOOP(name, lane, op)                                                                                  \
    void TLB_KERNEL(name)(uint8_t * to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride, size_t bytes, \
                          ptrdiff_t height, uint32_t key, tlb_blend blend) {                                           \
        const hard how = {vec_splat(key, 4), lane, op, blend};                                                         \
        const bool tuned = VEC_BYTES > 4 && (op) != HARD_BLEND;                                                        \
        if (tuned && bytes == 16)                                                                                      \
            hard_block(to, to_stride, from, from_stride, 16, height, &how);                                            \
        else if (tuned && bytes == 32)                                                                                 \
            hard_block(to, to_stride, from, from_stride, 32, height, &how);                                            \
        else if (tuned && bytes == 64)                                                                                 \
            hard_block(to, to_stride, from, from_stride, 64, height, &how);                                            \
        else if (tuned && bytes == 128)                                                                                \
            hard_block(to, to_stride, from, from_stride, 128, height, &how);                                           \
        else                                                                                                           \
            any_rows(to, to_stride, from, from_stride, bytes, height, &how);                                           \
    }

TLB_HARD_LOOP(tlb_hard_copy, 1, HARD_COPY)
TLB_HARD_LOOP(tlb_hard_keyed8, 1, HARD_KEYED)
TLB_HARD_LOOP(tlb_hard_keyed16, 2, HARD_KEYED)
TLB_HARD_LOOP(tlb_hard_keyed32, 4, HARD_KEYED)
TLB_HARD_LOOP(tlb_hard_half, 2, HARD_HALF)
TLB_HARD_LOOP(tlb_hard_blend, 2, HARD_BLEND)
