/* The <animation> and <start> tags. */
#include "files/text.h"
#include "stage_xml.h"

#include <string.h>

#define LONGEST 1e9

typedef struct frame_run {
    int32_t from, to;
} frame_run;

static frame_run run_of(const tlb_xml_node *node) {
    const int32_t top = TLB_XML_MAX_KEYS - 1;
    if (tlb_tag_is(node, "frame")) {
        int32_t key = tlb_xml_int(node, "key", 0, 0, top);
        tlb_allow_only(node, "key delta", "");
        return (frame_run){key, key};
    }
    int32_t start = tlb_xml_int(node, "start", 0, 0, top);
    tlb_allow_only(node, "start end delta", "");
    return (frame_run){start, tlb_xml_int(node, "end", 0, 0, top)};
}

static size_t length_of(frame_run run) {
    return (size_t)(tlb_max(run.from, run.to) - tlb_min(run.from, run.to)) + 1;
}

static const tlb_sequence *sequence_named(const tlb_stage_reader *r, const char *name) {
    for (size_t i = 0; i < r->sequences.count; i++)
        if (!strcmp(r->sequences.items[i].name, name))
            return &r->sequences.items[i];
    return NULL;
}

static bool has_room(tlb_stage_reader *r, const tlb_xml_node *node, size_t frames) {
    if (r->uses.count + frames > TLB_XML_MAX_FRAMES)
        return tlb_reader_over_limit(node, "frames", TLB_XML_MAX_FRAMES);
    if (r->sequences.count == TLB_XML_MAX_SEQUENCES)
        return tlb_reader_over_limit(node, "animations", TLB_XML_MAX_SEQUENCES);
    return (tlb_array_room(r->scratch, r->uses, frames) && tlb_array_room(r->loader.allocator, r->sequences, 1)) ||
           tlb_reader_out_of_memory(r);
}

void tlb_read_sequence(tlb_stage_reader *r, const tlb_xml_node *node, uint32_t first_key) {
    tlb_allow_only(node, "name multiply", "frame framearray");
    const char *name = tlb_xml_string(node, "name", "auto");
    const double multiply = tlb_xml_number(node, "multiply", 1, 0, LONGEST);
    size_t count = 0;
    for (const tlb_xml_node *child = node->children; child && count <= TLB_XML_MAX_FRAMES; child = child->next)
        count += length_of(run_of(child));
    if (!count)
        tlb_xml_fault(node, "the animation '%.60s' has no frames", name);
    if (sequence_named(r, name))
        tlb_xml_fault(node, "there is already an animation named '%.60s'", name);
    if (!tlb_reader_ok(r) || !has_room(r, node, count))
        return;
    tlb_stage_frame *frame = tlb_new(r->loader.allocator, count, sizeof *frame);
    name = tlb_text_copy(r->loader.allocator, name, strlen(name));
    if (!frame || !name) {
        tlb_reader_out_of_memory(r);
        return;
    }
    r->sequences.items[r->sequences.count++] = (tlb_sequence){name, frame, (uint32_t)count};
    for (const tlb_xml_node *child = node->children; child; child = child->next) {
        const frame_run run = run_of(child);
        const double seconds = tlb_xml_number(child, "delta", 1, 0, LONGEST) * multiply;
        for (int32_t i = 0; (size_t)i < length_of(run); i++) {
            uint32_t key = (uint32_t)(run.to < run.from ? run.from - i : run.from + i);
            *frame++ = (tlb_stage_frame){first_key + key, seconds};
            r->uses.items[r->uses.count++] = (tlb_key_use){child, first_key + key, key};
        }
    }
}

tlb_timeline tlb_finish_timeline(tlb_stage_reader *r, tlb_play_state state) {
    const char *name = tlb_xml_string(r->start, "name", "auto");
    tlb_timeline timeline = {r->sequences.items, (uint32_t)r->sequences.count, sequence_named(r, name), state};
    if (!r->start)
        return timeline;
    tlb_error err;
    tlb_allow_only(r->start, "name state", "");
    if (tlb_play_state_from_name(tlb_xml_string(r->start, "state", "forward"), &timeline.start_state, &err) != TLB_OK)
        tlb_xml_fault(r->start, "%s", err.message);
    /* A still picture may spell out the defaults. */
    if (!timeline.start && (r->sequences.count || strcmp(name, "auto") != 0))
        tlb_xml_fault(r->start, "there is no animation named '%.60s' to start", name);
    return timeline;
}
