/* A sprite, or two that fade into each other, as quads. */
#include "painter.h"
#include "texels.h"

/* With an origin up to 64 away, this keeps whole texels within the 2048 that a half holds exactly. */
enum { MAX_PIECE_TEXELS = 1920, MAX_PIECES = 32 };

/* False if it covers nothing. */
static bool patch_of(const tlb_stage_sprite *sprite, const double shift[2], tlb_patch *patch) {
    if (!sprite || !sprite->bitmap)
        return false;
    const float *coord = sprite->coord;
    const bool whole = coord[0] == 0 && coord[1] == 0 && coord[2] == 0 && coord[3] == 0;
    const bool scaled = sprite->scale[0] != 0 || sprite->scale[1] != 0;
    const int32_t size[2] = {sprite->bitmap->image.width, sprite->bitmap->image.height};
    int32_t first[2] = {0, 0}, end[2] = {size[0], size[1]};
    bool repeats = false;
    for (int axis = 0; axis < 2; axis++) {
        double from = 0, to = size[axis], scale = scaled ? sprite->scale[axis] : 1;
        if (!whole) {
            from = tlb_texel_edge(coord[axis], size[axis]);
            to = tlb_texel_edge(coord[2 + axis], size[axis]);
            if (tlb_lesser(from, to) < 0 || tlb_greater(from, to) > size[axis]) {
                repeats = true;
            } else {
                first[axis] = (int32_t)tlb_lesser(from, to);
                end[axis] = (int32_t)tlb_round_up(tlb_greater(from, to));
            }
        }
        double start = shift[axis] + sprite->offset[axis], length = tlb_magnitude(to - from) * scale;
        if (length == 0 || end[axis] <= first[axis])
            return false;
        patch->low[axis] = tlb_lesser(start, start + length);
        patch->high[axis] = tlb_greater(start, start + length);
        patch->texel[axis] = (length > 0 ? from : to) - first[axis];
        patch->texels_per_unit[axis] = scaled || !whole ? (to - from) / length : 1;
    }
    patch->texture = (tlb_texture){.bitmap = sprite->bitmap,
                                   .area = {first[0], first[1], end[0] - first[0], end[1] - first[1]},
                                   .edge = repeats ? TLB_EDGE_REPEAT : TLB_EDGE_CLAMP};
    return true;
}

static void give_border(tlb_texture *texture) {
    if (texture->edge == TLB_EDGE_CLAMP)
        texture->edge = TLB_EDGE_BORDER;
}

bool tlb_red_reach(const tlb_material *material, float reach[2]) {
    const tlb_program_info *info = &tlb_programs[material->program];
    reach[0] = reach[1] = 0;
    for (const tlb_step *step = info->steps; step < info->steps + info->step_count; step++) {
        if (step->op == TLB_OP_SUM_RED || step->op == TLB_OP_MAX_RED) {
            tlb_step_reach(step, material->params, material->light, reach);
            return true;
        }
    }
    return false;
}

/* Taps of red find nothing outside the sprite, and what is laid under it needs room there. */
static void make_room_for_taps(tlb_material *material, const tlb_patch *patch, double low[2], double high[2]) {
    float reach[2];
    if (patch->texture.edge == TLB_EDGE_REPEAT || !tlb_red_reach(material, reach))
        return;
    give_border(&material->textures[TLB_SLOT_MAIN]);
    for (int axis = 0; tlb_program_has(material->program, TLB_OP_UNDERLAY) && axis < 2; axis++) {
        double margin = (double)tlb_round_up(tlb_magnitude(reach[axis])) / tlb_magnitude(patch->texels_per_unit[axis]);
        low[axis] -= margin;
        high[axis] += margin;
    }
}

static void paint_pieces(tlb_painter *painter, tlb_material *material, const tlb_patch *const patches[2],
                         const double low[2], const double high[2], tlb_color color) {
    int32_t pieces[2];
    double step[2];
    for (int axis = 0; axis < 2; axis++) {
        double length = high[axis] - low[axis], density = tlb_magnitude(patches[0]->texels_per_unit[axis]);
        if (!(length > 0))
            return;
        bool fits = length * density <= MAX_PIECE_TEXELS;
        step[axis] = fits ? length : tlb_greater(MAX_PIECE_TEXELS / density, length / MAX_PIECES);
        pieces[axis] = fits ? 1 : (int32_t)tlb_clamp(tlb_round_up(length / step[axis]), 1, MAX_PIECES);
    }
    for (int32_t row = 0; row < pieces[1]; row++) {
        for (int32_t column = 0; column < pieces[0]; column++) {
            tlb_corner corners[4];
            for (int i = 0; i < 4; i++) {
                const int32_t cut[2] = {column + (i == 1 || i == 2), row + (i >= 2)};
                corners[i].at[2] = 0;
                corners[i].color = color;
                for (int axis = 0; axis < 2; axis++) {
                    double at = cut[axis] == pieces[axis] ? high[axis] : low[axis] + cut[axis] * step[axis];
                    corners[i].at[axis] = at;
                    for (int slot = 0; slot < 2; slot++)
                        corners[i].uv[slot][axis] =
                            patches[slot]->texel[axis] +
                            (at - patches[slot]->low[axis]) * patches[slot]->texels_per_unit[axis];
                }
            }
            tlb_paint_quad(painter, material, corners);
        }
    }
}

/* `next` is `patch` again unless they mix. Each stays in its own place, on a quad that holds both. */
static void paint_patches(tlb_painter *painter, const tlb_patch *patch, const tlb_patch *next, float mix,
                          tlb_color color) {
    tlb_material material = tlb_painter_material(painter);
    material.textures[TLB_SLOT_MAIN] = patch->texture;
    if (next != patch) {
        material.textures[TLB_SLOT_NEXT] = next->texture;
        material.mix = mix;
    }
    double low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = tlb_lesser(patch->low[axis], next->low[axis]);
        high[axis] = tlb_greater(patch->high[axis], next->high[axis]);
        if (patch->low[axis] != next->low[axis] || patch->high[axis] != next->high[axis]) {
            give_border(&material.textures[TLB_SLOT_MAIN]);
            give_border(&material.textures[TLB_SLOT_NEXT]);
        }
        if (!painter->has_extra_box) {
            painter->extra_box[axis] = low[axis];
            painter->extra_box[2 + axis] = high[axis] - low[axis];
        }
    }
    make_room_for_taps(&material, patch, low, high);
    for (int axis = 0; painter->effects->has_local_clip && axis < 2; axis++) {
        const float *area = painter->effects->local_clip;
        low[axis] = tlb_greater(low[axis], area[axis]);
        high[axis] = tlb_lesser(high[axis], (double)area[axis] + area[2 + axis]);
    }
    paint_pieces(painter, &material, (const tlb_patch *const[]){patch, next}, low, high, color);
}

static void paint_alone(tlb_painter *painter, const tlb_patch *patch, tlb_color color) {
    if (color >> 24 && !(painter->list && tlb_paint_flat(painter, patch, color)))
        paint_patches(painter, patch, patch, 0, color);
}

void tlb_paint_sprites(tlb_painter *painter, const tlb_stage_sprite *sprite, const tlb_stage_sprite *next, float mix,
                       double x, double y, tlb_color color) {
    const double shift[2] = {x, y};
    const bool mixes = mix > 0 && sprite != next && tlb_program_has(painter->program, TLB_OP_MIX_FRAMES);
    tlb_patch from, to;
    bool has_from = patch_of(sprite, shift, &from), has_to = mixes && patch_of(next, shift, &to);
    if (has_from && has_to)
        paint_patches(painter, &from, &to, mix, color);
    else if (has_from)
        paint_alone(painter, &from, mixes ? tlb_color_faded(color, 1 - mix) : color);
    else if (has_to)
        paint_alone(painter, &to, tlb_color_faded(color, mix));
}
