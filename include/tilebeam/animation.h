/* Sprites and keyed animations for the stage. All are plain structs that may be const data. */
#ifndef TILEBEAM_ANIMATION_H
#define TILEBEAM_ANIMATION_H

#include "tilebeam/bank.h"
#include "tilebeam/program.h"

TLB_BEGIN_DECLS

/* {.bitmap = ...} is the whole bitmap at its own size. */
typedef struct tlb_stage_sprite {
    const tlb_bitmap *bitmap; /* NULL draws nothing */
    float offset[2];          /* of its top-left corner */
    float scale[2];           /* both 0 means 1 */
    /* u0, v0, u1, v1, in parts of the bitmap; all 0 means all of it. Reversed ones mirror. Outside 0..1 it repeats. */
    float coord[4];
} tlb_stage_sprite;

typedef struct tlb_stage_frame {
    uint32_t key;
    double seconds; /* at a speed of 1; 0 or more */
} tlb_stage_frame;

/* One named animation. */
typedef struct tlb_sequence {
    const char *name;
    const tlb_stage_frame *frames;
    uint32_t frame_count; /* at least 1 */
} tlb_sequence;

typedef enum tlb_play_state {
    TLB_PLAY_FORWARD, /* once, then it stops on its last frame */
    TLB_PLAY_BACKWARD,
    TLB_PLAY_LOOP,
    TLB_PLAY_LOOP_BACKWARD,
    TLB_PLAY_PINGPONG,
    TLB_PLAY_STOP
} tlb_play_state;

/* "forward", "backward", "loop", "loop_backward", "pingpong" or "stop", in any letter case. */
tlb_status tlb_play_state_from_name(const char *name, tlb_play_state *out, tlb_error *err);

typedef struct tlb_timeline {
    const tlb_sequence *sequences;
    uint32_t sequence_count;
    const tlb_sequence *start; /* what a new object plays; with NULL it shows key 0 */
    tlb_play_state start_state;
} tlb_timeline;

/* One composite frame. */
typedef struct tlb_stage_key {
    const tlb_stage_sprite *parts; /* back to front */
    uint32_t part_count;
    tlb_color color; /* flows into the next frame's */
} tlb_stage_key;

typedef struct tlb_stage_animation {
    const tlb_stage_key *keys;
    uint32_t key_count;
    tlb_timeline timeline;
    float hide_on_stop; /* seconds that it takes to fade out once stopped; 0 means that it stays */
    /* What a new object starts with. Here 0 is no default: begin from tlb_stage_animation_defaults(). */
    tlb_program program;
    float pivot[2], rotation, scale[2], params[2], speed;
    tlb_color color;
} tlb_stage_animation;

tlb_stage_animation tlb_stage_animation_defaults(void);

TLB_END_DECLS
#endif
