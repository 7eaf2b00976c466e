/* The lists of a probe's result. */
#include "common/font.h"
#include "layered/layered_internal.h"
#include "probe_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tlb_probe_append(char *text, size_t size, const char *format, ...) {
    size_t length = strlen(text);
    va_list values;
    va_start(values, format);
    vsnprintf(text + length, size - length, format, values);
    va_end(values);
}

tlb_probe_step tlb_probe_step_on(const char *layer, tlb_tag tag) {
    tlb_probe_step step = {.index = -1, .tag = tag, .count = 1};
    TLB_APPEND(step.layer, "%s", layer);
    return step;
}

static void name_among_banks(const tlb_layered *layered, tlb_probe_step *step, const tlb_bitmap *bitmap) {
    for (size_t i = 0; i < layered->bank_count; i++) {
        const tlb_bank *bank = layered->banks[i].bank;
        for (uint32_t tile = 1, count = bank ? tlb_bank_count(bank) : 0; count > 1 && tile <= count; tile++)
            if (tlb_bank_bitmap(bank, tile) == bitmap)
                TLB_APPEND(step->what, " %lu of %lu", (unsigned long)tile, (unsigned long)count);
    }
}

void tlb_probe_name_sprite(const tlb_probe *probe, tlb_probe_step *step, const tlb_bitmap *bitmap, const tlb_rect *at) {
    const tlb_console_art *art = &probe->console->art;
    uint32_t id = 0;
    while (id < art->bitmap_count && art->bitmaps[id] != bitmap)
        id++;
    if (id < TLB_FIRST_REGION_ID)
        TLB_APPEND(step->what, "character '%c'", (char)(' ' + id % TLB_GLYPHS));
    else if (id < art->bitmap_count)
        TLB_APPEND(step->what, "sprite '%.100s'", probe->console->bundle->regions[id - TLB_FIRST_REGION_ID].name);
    else
        TLB_APPEND(step->what, "sprite");
    if (probe->scene && id == art->bitmap_count)
        name_among_banks(tlb_layered_of(probe->console), step, bitmap);
    if (at && (at->x == INT32_MIN || at->y == INT32_MIN))
        TLB_APPEND(step->what, " at a place that is not a number");
    else if (at)
        TLB_APPEND(step->what, " at %ld,%ld", (long)at->x, (long)at->y);
    step->art = bitmap ? bitmap->image.pixels : NULL;
}

void tlb_probe_hide_steps(tlb_probe *probe, const tlb_probe_step *step, bool only_its_layer) {
    tlb_probe_result *result = &probe->result;
    for (tlb_probe_step *earlier = result->steps; earlier < result->steps + result->count; earlier++)
        if (!earlier->absent && !earlier->hidden_by && (!only_its_layer || !strcmp(earlier->layer, step->layer)))
            earlier->hidden_by = result->omitted + result->count + 1;
}

void tlb_probe_add_step(tlb_probe *probe, const tlb_probe_step *step) {
    tlb_probe_result *result = &probe->result;
    if (result->count == TLB_MAX_PROBE_STEPS) {
        memmove(result->steps, result->steps + 1, sizeof result->steps - sizeof *step);
        result->count--;
        result->omitted++;
    }
    result->steps[result->count++] = *step;
}

bool tlb_probe_make_way(tlb_probe *probe, const tlb_probe_step *piece) {
    tlb_probe_result *result = &probe->result;
    const tlb_probe_step *last = result->count ? &result->steps[result->count - 1] : NULL;
    if (!last || last->tag != piece->tag || last->art != piece->art || strcmp(last->layer, piece->layer) != 0)
        return true;
    result->count -= last->absent && !piece->absent;
    return !piece->absent;
}

void tlb_probe_add_loss(tlb_probe_losses *losses, const tlb_probe_step *loss) {
    for (tlb_probe_step *known = losses->items; known < losses->items + losses->count; known++) {
        if (known->tag == loss->tag && known->absent == loss->absent && !strcmp(known->layer, loss->layer)) {
            known->count++;
            return;
        }
    }
    if (losses->count < TLB_MAX_PROBE_LOSSES)
        losses->items[losses->count++] = *loss;
    else
        losses->omitted++;
}

void tlb_probe_settle(tlb_probe *probe, tlb_probe_step step) {
    tlb_image picture = tlb_surface_image(&probe->console->picture);
    step.color = tlb_image_color(&picture, probe->x, probe->y);
    if (probe->result.count && probe->result.steps[probe->result.count - 1].color == step.color)
        return;
    tlb_probe_hide_steps(probe, &step, false);
    tlb_probe_add_step(probe, &step);
}
