#ifndef TLB_GAME_MOUNT_H
#define TLB_GAME_MOUNT_H

#include "tilebeam/base.h"

#define TLB_MAX_ZIP_ENTRIES 32768

/* Starts PhysFS with one folder or zip as its search path. After an error it is stopped again. */
tlb_status tlb_mount_game(const char *home, const char *name, tlb_error *err);

#endif
