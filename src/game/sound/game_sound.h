/* A game's sound, for its host. */
#ifndef TLB_GAME_SOUND_H
#define TLB_GAME_SOUND_H

#include "../game.h"
#include "mixer.h"

/* The last frame's: *length samples of each side at TLB_MIX_RATE, left first. That is 735 at 60 frames a second. */
const int16_t *tlb_game_sound(const tlb_game *game, size_t *length);

#endif
