/* Apart from inspect.c, so that a player links no probe. */
#include "game_internal.h"
#include "inspect.h"

void tlb_game_set_report(tlb_game *game, const tlb_report *report) {
    game->desc.report = report;
    tlb_console_set_report(game->console, report ? &game->report : NULL);
}
