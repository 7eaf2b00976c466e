/* A window that shows pictures at a whole-number scale. */
#ifndef TLB_SCREEN_H
#define TLB_SCREEN_H

#include "sdl.h"
#include "tilebeam/render.h"

typedef struct tlb_screen_texture {
    SDL_Texture *texture;
    tlb_surface shape;
} tlb_screen_texture;

typedef struct tlb_screen {
    bool crt;
    const char *panel; /* optional: text in a left corner */
    tlb_rect mark;     /* pixels of the picture to draw a frame round, and to keep the panel away from */

    /* Private. */
    SDL_Window *window;
    SDL_Renderer *output;
    tlb_renderer *renderer;
    tlb_screen_texture picture, notice, panel_text, mark_edge;
    tlb_surface tube;
    int32_t width, height; /* of the last picture */
} tlb_screen;

/* A `scale` of 0 takes the largest that leaves room on the display. Close it even after an error. */
tlb_status tlb_screen_open(tlb_screen *out, tlb_renderer *renderer, const char *title, int32_t width, int32_t height,
                           int32_t scale, tlb_error *err);
void tlb_screen_close(tlb_screen *screen);

void tlb_screen_set_title(tlb_screen *screen, const char *title);
/* Sizes the window for pictures of a new size, as at its opening. */
void tlb_screen_fit(tlb_screen *screen, int32_t width, int32_t height, int32_t scale);
void tlb_screen_toggle_fullscreen(tlb_screen *screen);
/* `picture` may be NULL, and `notice` may be "". */
tlb_status tlb_screen_show(tlb_screen *screen, const tlb_surface *picture, const char *notice, tlb_error *err);
/* From a place in the window to a pixel of the picture, which may lie outside it. */
void tlb_screen_to_picture(const tlb_screen *screen, int32_t *x, int32_t *y);

#endif
