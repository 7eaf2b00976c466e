/* An outline font has too many sizes and characters to bake them all. This finds those that a game may want, by playing
 * it and by reading its scripts. Finding too many costs only bytes. */
#include "assets.h"
#include "export/baker.h"
#include "files/text.h"
#include "utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_CALL_BYTES = 400, LEAST_GUESSED_SIZE = 4, MOST_GUESSED_SIZE = 400, MOST_WISHES = 256 };

bool tlb_add_font_wish(tlb_baker *baker, const char *path, uint32_t face, float size) {
    tlb_font_wish wish = {path, face, tlb_font_units(size)};
    for (const tlb_font_wish *had = baker->wishes; had && had < baker->wishes + baker->wish_count; had++)
        if (had->face == face && had->units == wish.units &&
            (path && had->path ? !strcmp(had->path, path) : had->path == path))
            return true;
    tlb_allocator allocator = tlb_pool_allocator(&baker->pool);
    /* A game that zooms by loading its font anew gets the rest scaled. */
    if (baker->wish_count == MOST_WISHES)
        return true;
    if ((path && !(wish.path = tlb_text_copy(allocator, path, strlen(path)))) ||
        !tlb_reserve(allocator, &baker->wishes, &baker->wish_capacity, baker->wish_count + 1, sizeof wish))
        return false;
    baker->wishes[baker->wish_count++] = wish;
    return true;
}

static void note_character(tlb_baker *baker, unsigned long code) {
    if (code < TLB_UNICODE_SIZE)
        baker->characters[code / 8] |= (uint8_t)(1 << code % 8);
}

static void note_characters(tlb_baker *baker, const tlb_buffer *text) {
    for (size_t at = 0; at < text->size;)
        note_character(baker, tlb_utf8_next((const char *)text->data, text->size, &at));
}

/* Reading the scripts. */

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

static const char *past_spaces(const char *at) {
    return at + strspn(at, " \t\r\n");
}

typedef struct call {
    tlb_baker *baker;
    char path[TLB_PATH_SIZE]; /* "" unless it is spelt out */
    uint32_t face;
    bool has_size, whole;
} call;

/* Returns what follows the number. */
static const char *guess_size(call *c, const char *at) {
    char *end;
    float size = strtof(at, &end);
    if (size >= LEAST_GUESSED_SIZE && size <= MOST_GUESSED_SIZE) {
        c->whole &= tlb_add_font_wish(c->baker, c->path[0] ? c->path : NULL, c->face, size);
        c->has_size = true;
    }
    return end;
}

/* Takes the numbers of each "name = 12" and "name = {12, 24}". */
static void guess_from_name(call *c, const char *name, size_t length) {
    for (const char *at = (const char *)c->baker->scripts.data; *at;) {
        size_t size = word_length(at);
        bool same = size == length && !strncmp(at, name, length);
        at += size ? size : 1;
        if (!same || *(at = past_spaces(at)) != '=')
            continue;
        bool is_list = *(at = past_spaces(at + 1)) == '{';
        for (at = past_spaces(at + is_list); isdigit((unsigned char)*at);) {
            at = past_spaces(guess_size(c, at));
            if (is_list && *at == ',')
                at = past_spaces(at + 1);
        }
    }
}

static bool guess_from_call(tlb_baker *baker, const char *start) {
    call c = {.baker = baker, .whole = true};
    char arguments[MOST_CALL_BYTES];
    snprintf(arguments, sizeof arguments, "%s", past_spaces(start + (*start == '(')));
    char *at = arguments, *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (end) {
        *end = 0;
        if (*past_spaces(end + 1) == '.' || tlb_path_resolve("", 0, at + 1, c.path, NULL) != TLB_OK)
            c.path[0] = 0;
        at = end + 1;
    }
    at[*start == '(' ? strcspn(at, ")") : 0] = 0;
    const char *face = strstr(at, "face");
    if (face && *(face = past_spaces(face + strlen("face"))) == '=')
        c.face = (uint32_t)strtoul(face + 1, NULL, 10);
    at[strcspn(at, "{")] = 0;
    for (const char *word = at; *word;) {
        size_t length = word_length(word);
        if (isdigit((unsigned char)*word)) {
            word = guess_size(&c, word);
            continue;
        }
        if (length)
            guess_from_name(&c, word, length);
        word += length ? length : 1;
    }
    return c.whole && (c.has_size || !c.path[0] || tlb_add_font_wish(baker, c.path, c.face, 0));
}

static bool mentions_font(const char *word, size_t length) {
    for (size_t i = 0; i + strlen("font") <= length; i++)
        if (!strncasecmp(word + i, "font", strlen("font")))
            return true;
    return false;
}

tlb_status tlb_survey_scripts(tlb_baker *baker, tlb_error *err) {
    const char *text = (const char *)baker->scripts.data;
    note_characters(baker, &baker->scripts);
    note_characters(baker, &baker->texts);
    for (const char *at = text; (at = strstr(at, "\\u{")); at++)
        note_character(baker, strtoul(at + strlen("\\u{"), NULL, 16));
    for (const char *at = text; *at;) {
        size_t length = word_length(at);
        const char *next = length ? past_spaces(at + length) : "";
        /* A game's own get_font(24) counts as stage.font does. */
        if (*next && strchr("(\"'", *next) && mentions_font(at, length) && !guess_from_call(baker, next))
            return tlb_export_no_memory(err);
        at += length ? length : 1;
    }
    return TLB_OK;
}

/* Playing. A table of loads carries no pointer of its own, and the command bakes one game. */

static tlb_baker *surveyed;
static bool (*outline_advance)(void *user, uint32_t code, float *advance);

static bool note_advance(void *user, uint32_t code, float *advance) {
    note_character(surveyed, code);
    return outline_advance(user, code, advance);
}

static tlb_status note_font(const tlb_loader *loader, const char *path, const tlb_font_options *options, tlb_font **out,
                            tlb_error *err) {
    TLB_TRY(tlb_font_load(loader, path, options, out, err));
    if (!(*out)->source.advance)
        return TLB_OK;
    outline_advance = (*out)->source.advance;
    (*out)->source.advance = note_advance;
    return tlb_add_font_wish(surveyed, path, options->face, options->size) ? TLB_OK : tlb_fail_memory(err, path);
}

static tlb_status note_bundle(const tlb_loader *loader, const char *folder, tlb_loaded_bundle *out, tlb_error *err) {
    surveyed->wants_bundle = true;
    return tlb_bundle_load(loader, folder, out, err);
}

tlb_status tlb_survey_play(tlb_baker *baker, tlb_replay replay, int64_t frames) {
    tlb_assets assets = tlb_decoded_assets;
    assets.font = note_font;
    assets.bundle = note_bundle;
    surveyed = baker;
    tlb_session session = {.desc = baker->play->desc, .replay = replay, .silent = true};
    session.desc.assets = &assets;
    tlb_status status = tlb_play_headless(&session, &(tlb_recorder){0}, frames, &baker->play->err);
    tlb_session_release(&session);
    return status;
}
