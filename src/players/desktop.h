/* The player for Linux and Windows: a program with its game's zip at its end. */
#ifndef TLB_DESKTOP_H
#define TLB_DESKTOP_H

#include "player.h"

/* What differs between the two. */
typedef struct tlb_desktop {
    const char *self;        /* a path to the program's own file */
    const char *save_folder; /* NULL for the usual one */
    tlb_threads threads;
} tlb_desktop;

/* Returns the exit status. */
int tlb_desktop_main(const tlb_desktop *desktop, int argc, char **argv);

#endif
