/* Saves as files in the player's data folder. */
#ifndef TLB_DISK_STORAGE_H
#define TLB_DISK_STORAGE_H

#include "save/storage.h"

tlb_storage tlb_disk_storage(void);
/* In another folder, whose name must outlive it. NULL is the usual one. */
tlb_storage tlb_disk_storage_in(const char *folder);

#endif
