/* The stage's part of the picture. */
#ifndef SHOW_H
#define SHOW_H

#include "tilebeam/assets/stage_files.h"
#include "tilebeam/gpu.h"
#include "tilebeam/objects.h"

enum { WIDTH = 800, HEIGHT = 450, FLAMES = 12, LIGHTS = 9 };

typedef struct show {
    tlb_pool pool; /* holds everything, but for what the fonts keep */
    tlb_font *title_font, *hud_font;
    tlb_stage *stage;
    tlb_gpu *gpu;
    tlb_gpu_shader shine;
    tlb_object flames[FLAMES], lights[LIGHTS], caption;
    float seconds;
} show;

/* Ends the program with the error, unless `status` is TLB_OK. Pass &error to the call. */
extern tlb_error error;
void check(tlb_status status);

void show_open(show *s, tlb_gl_loader get_proc_address, const float camera[16]);
void show_go_to(show *s, float seconds);
void show_close(show *s);

#endif
