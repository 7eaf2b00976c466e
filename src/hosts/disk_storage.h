/* Saves as files in the player's data folder. */
#ifndef TLB_DISK_STORAGE_H
#define TLB_DISK_STORAGE_H

#include "save/storage.h"

tlb_storage tlb_disk_storage(void);

#endif
