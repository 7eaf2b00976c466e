/* sound.tone: a Sound with no file. */
#include "sound/lua_sound.h"
#include "sound/tone.h"
#include "support/scene_arguments.h"
#include "words.h"

#include <string.h>

#define SEPARATORS " \t\r\n,|"
enum { MOST_TONE_SECONDS = 120, SHORTEST_EDGE = TLB_MIX_RATE / 500 };
enum { WAVE, FREQUENCY, NOTES, SECONDS, SLIDE, DUTY, VOLUME, ATTACK, RELEASE };

static tlb_wave read_wave(lua_State *L, int index) {
    static const char *const names[] = {"square", "triangle", "saw", "sine", "noise"};
    const char *name = lua_isnil(L, index) ? names[0] : luaL_tolstring(L, index, NULL);
    for (size_t i = 0; i < TLB_COUNT_OF(names); i++)
        if (tlb_same_word(name, names[i]))
            return (tlb_wave)i;
    return (tlb_wave)luaL_error(L, "wave is '%s', but must be square, triangle, saw, sine or noise", name);
}

/* Moves *notes past one note and the dashes that hold it. Returns its beats, or 0 at the end. */
static int64_t next_note(lua_State *L, const char **notes, double *frequency) {
    const char *name = *notes + strspn(*notes, SEPARATORS);
    if (!*name)
        return 0;
    size_t length = strcspn(name, SEPARATORS "-");
    *frequency = length == 1 && *name == '.' ? 0 : tlb_note_frequency(name, length);
    if (*frequency < 0)
        luaL_error(L, "'%s' is not a note: write them like C4, F#3 and Bb5, with '.' for a rest and '-' to hold one",
                   lua_pushlstring(L, name, strcspn(name, SEPARATORS)));
    int64_t beats = 1;
    for (*notes = name + length; **notes && strchr(SEPARATORS "-", **notes); ++*notes)
        beats += **notes == '-';
    return beats;
}

static int16_t *push_silence(lua_State *L, int64_t length) {
    if (length > (int64_t)MOST_TONE_SECONDS * TLB_MIX_RATE)
        luaL_error(L, "the tone lasts %I seconds, over the limit of %d", (lua_Integer)(length / TLB_MIX_RATE),
                   MOST_TONE_SECONDS);
    tlb_sound *sound = tlb_push_sound(L);
    tlb_error err;
    tlb_api_check(L, tlb_sound_create(tlb_api_loader(L)->allocator, "a tone", length, 1, TLB_MIX_RATE, sound, &err),
                  &err);
    return sound->samples;
}

static void push_tune(lua_State *L, const char *notes, tlb_tone note) {
    int64_t beat = note.length, length = 0, beats;
    for (const char *rest = notes; (beats = next_note(L, &rest, &note.frequency));)
        length += beats * beat;
    for (int16_t *out = push_silence(L, length); (beats = next_note(L, &notes, &note.frequency)); out += note.length) {
        note.length = (int32_t)(beats * beat);
        tlb_tone_write(&note, out);
    }
}

static int tone(lua_State *L) {
    static const char *const names[] = {"wave", "frequency", "notes",  "seconds", "slide",
                                        "duty", "volume",    "attack", "release", NULL};
    int options = tlb_arg_options(L, 1, names);
    tlb_tone note = {.wave = read_wave(L, options + WAVE)};
    note.frequency = tlb_sound_number(L, options + FREQUENCY, "frequency", 440, 1, 20000);
    note.slide = tlb_sound_number(L, options + SLIDE, "slide", 0, -120, 120);
    note.duty = tlb_sound_number(L, options + DUTY, "duty", 0.5, 0.01, 0.99);
    note.volume = tlb_sound_number(L, options + VOLUME, "volume", 0.25, 0, 1);
    note.length = tlb_max(tlb_sound_time(L, options + SECONDS, "seconds", TLB_MIX_RATE / 10, TLB_MIX_RATE), 1);
    note.attack = tlb_sound_time(L, options + ATTACK, "attack", SHORTEST_EDGE, TLB_MIX_RATE);
    note.release = tlb_sound_time(L, options + RELEASE, "release", note.length / 2, TLB_MIX_RATE);
    if (lua_isnil(L, options + NOTES))
        tlb_tone_write(&note, push_silence(L, note.length));
    else if (lua_type(L, options + NOTES) != LUA_TSTRING || !lua_isnil(L, options + FREQUENCY))
        luaL_error(L, "notes must be a string such as \"C5 E5 G5\", and cannot go with a frequency");
    else
        push_tune(L, lua_tostring(L, options + NOTES), note);
    return 1;
}

static const tlb_api_entry entries[] = {
    {"sound.tone", tone,
     .type = "fun(options?: {wave?: string, frequency?: number, notes?: string, seconds?: number, slide?: number, "
             "duty?: number, volume?: number, attack?: number, release?: number}): Sound",
     .help = "Makes a square, triangle, saw, sine or noise wave, at one frequency or through notes such as "
             "\"C5 E5 G5 -\", each of `seconds`. `slide` is in semitones."},
};

const tlb_api_module tlb_api_sound_tones = {
    .title = "Tones",
    .consoles = TLB_ON_ALL,
    .entries = entries,
    .entry_count = TLB_COUNT_OF(entries),
};
