#include "desktop.h"
#include "sdl.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

/* The manifest makes every path UTF-8. */
int main(int argc, char **argv) {
    char folder[TLB_PATH_SIZE];
    const char *data = getenv("APPDATA");
    snprintf(folder, sizeof folder, "%s/tilebeam/saves", data ? data : ".");
    for (char *at = folder; (at = strchr(at, '\\'));)
        *at = '/';
    _setmode(_fileno(stdout), _O_BINARY);
    SDL_SetMainReady();
    return tlb_desktop_main(&(tlb_desktop){.self = _pgmptr, .save_folder = folder}, argc, argv);
}
