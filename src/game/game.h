/* A Lua game, played one frame at a time. It sees its files, its seed and its input events, and nothing else, so the
 * same three always give the same pictures. */
#ifndef TLB_GAME_H
#define TLB_GAME_H

#include "controls.h"
#include "tilebeam/assets/files.h"
#include "tilebeam/console.h"

#define TLB_GAME_MEBIBYTES 512
#define TLB_GAME_FRAME_SECONDS 5

typedef struct tlb_game tlb_game;

typedef struct tlb_game_error {
    tlb_error error;
    char more[3072]; /* follows the error's text: the rest of a long message, then the traceback */
} tlb_game_error;

/* Writes "file:line: message" and the traceback. Returns `text`. */
const char *tlb_game_error_text(const tlb_game_error *err, char *text, size_t size);
#define TLB_GAME_ERROR_TEXT_SIZE (TLB_ERROR_TEXT_SIZE + 3072)

/* What it points to must outlive the game. */
typedef struct tlb_game_desc {
    tlb_files files;
    const struct tlb_assets *assets; /* NULL chooses by the files */
    tlb_renderer *renderer;          /* optional */
    const char *console;             /* replaces conf.lua's, unless NULL */
    int64_t seed;
    size_t mebibytes;         /* 0 means TLB_GAME_MEBIBYTES */
    int32_t frame_seconds;    /* 0 means TLB_GAME_FRAME_SECONDS */
    const tlb_report *report; /* optional; its `here` is not used, and its tags are for tlb_game_place */
    /* Optional: what Lua prints, and faults that the game was told of and may have ignored. */
    void (*print)(void *user, const char *text, size_t length);
    void (*warn)(void *user, const tlb_error *warning);
    void *user;
} tlb_game_desc;

/* What conf.lua says to a host. */
typedef struct tlb_game_conf {
    char title[128], id[64]; /* "" if not given */
    int32_t scale;           /* 0 if not given */
    bool fullscreen, crt;
} tlb_game_conf;

/* Reads conf.lua, makes the console and compiles main.lua. `err` is required. */
tlb_status tlb_game_create(const tlb_game_desc *desc, tlb_game **out, tlb_game_error *err);
void tlb_game_destroy(tlb_game *game);

/* Takes the events since the last frame, and makes the next picture. After an error the game cannot go on. */
tlb_status tlb_game_frame(tlb_game *game, const tlb_event *events, size_t event_count, tlb_game_error *err);

/* Frames finished. */
int64_t tlb_game_frames(const tlb_game *game);
bool tlb_game_has_quit(const tlb_game *game);
/* Whether it has asked about that key, or about any key, so that a host should leave it to the game. */
bool tlb_game_reads_escape(const tlb_game *game);
const tlb_game_conf *tlb_game_conf_of(const tlb_game *game);
const tlb_console *tlb_game_console_of(const tlb_game *game);
size_t tlb_game_peak_bytes(const tlb_game *game);
/* The script that a report's tag names, and its line. NULL if it names none. */
const char *tlb_game_place(const tlb_game *game, tlb_tag tag, int *line);
/* As gfx.bundle(). The files are read once. */
tlb_status tlb_game_install_bundle(tlb_game *game, tlb_error *err);
/* Compiles one of the game's scripts without running it. */
tlb_status tlb_game_check_script(tlb_game *game, const char *path, tlb_game_error *err);

/* Fails unless the name is a console's, in any letter case. Gives its usual spelling. */
tlb_status tlb_game_console_name(const char *name, const char **out, tlb_error *err);

/* Tells the game that this thread is running, if any, how much time has passed, so that it can stop a frame that
 * never ends. Call it from a timer's signal handler, installed with SA_NODEFER: it may not return. */
void tlb_game_tick(int32_t milliseconds);
/* Call it just before the tick, with the most memory that the process has had. It gives an error if the game is past a
 * limit at a place from which there is no way back: show that, and end the process. Otherwise NULL. */
const tlb_game_error *tlb_game_find_stuck(int32_t milliseconds, size_t process_mebibytes);

#endif
