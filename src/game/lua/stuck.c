/* Finds the frames that the guard cannot stop, because no Lua is running: one long call into the engine or a library,
 * or a picture that takes too long to draw. */
#include "game_internal.h"

#include <stdio.h>

/* A library's own memory is on the C heap, where the game's limit does not count it. */
enum { GRACE_MILLISECONDS = 1000, LIBRARY_MEBIBYTES = 384 };

const tlb_game_error *tlb_game_find_stuck(int32_t milliseconds, size_t process_mebibytes) {
    tlb_game *game = tlb_current_game;
    if (!game || game->guard.stopped || !(game->guard.watching || game->guard.drawing))
        return NULL;
    tlb_guard *guard = &game->guard;
    if (!guard->whole_milliseconds)
        guard->first_mebibytes = process_mebibytes;
    guard->whole_milliseconds += milliseconds;
    char message[128];
    if ((guard->whole_milliseconds - GRACE_MILLISECONDS) / 1000 >= game->desc.frame_seconds)
        snprintf(message, sizeof message, "the frame was stopped after running for over %d seconds%s",
                 game->desc.frame_seconds, guard->drawing ? ", while its picture was being drawn" : "");
    else if (process_mebibytes - guard->first_mebibytes > game->desc.mebibytes + LIBRARY_MEBIBYTES)
        snprintf(message, sizeof message, "out of memory: the game is limited to %zu MiB", game->desc.mebibytes);
    else
        return NULL;
    tlb_describe_error(game->running, 0, TLB_ERR_LIMIT, message);
    return game->error;
}
