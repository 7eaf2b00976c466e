/* Halving and doubling a picture, from which a wide blur is made cheaply. Edge pixels repeat outward. */
#ifndef TLB_OCTAVE_H
#define TLB_OCTAVE_H

#include "command.h"

/* One tlb_octave each. */
extern const tlb_command_kind tlb_halve_kind, tlb_double_kind;
typedef struct tlb_octave {
    tlb_image picture; /* 32 bits or, to halve, TLB_RGB565; not the target */
    uint8_t threshold, strength;
} tlb_octave;

/* Sets each pixel to the mean of four, less `threshold`, times `strength` 255ths. */
void tlb_list_halved(tlb_list *list, const tlb_image *picture, uint8_t threshold, uint8_t strength);
/* Adds the picture's light, smoothly stretched to twice its size. */
void tlb_list_doubled(tlb_list *list, const tlb_image *picture);

#endif
