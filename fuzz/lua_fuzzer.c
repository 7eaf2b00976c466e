/* Games that call the Lua API in any order. An input chooses entries of the API's table, and arguments that mostly fit
 * each entry's type. Set SHOW_GAME to print the main.lua that an input stands for. */
#include "support.h"

#include "game_internal.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 4, MAX_CALLS = 48, MAX_FRAMES = 8 };

/* Objects are kept by type, and one is made if a call wants a type that there is none of. */
static const char preface[] =
    "local kept, make = {}, {}\n"
    "local function keep(ok, ...) for _, v in ipairs{...} do\n"
    "  if type(v) == 'userdata' then local t = getmetatable(v) kept[t] = kept[t] or {} table.insert(kept[t], v)\n"
    "  elseif type(v) == 'function' then keep(pcall(v)) end end end\n"
    "local function a(t, n) if not kept[t] then keep(pcall(make[t])) end\n"
    "  return kept[t] and kept[t][#kept[t] - n % #kept[t]] end\n"
    "local function call(o, name, ...) return o[name](o, ...) end\n"
    "local function set(o, name, v) o[name] = v return o[name] end\n"
    "local function sly(t, f) return setmetatable({}, {__len = function() f() return #t end,\n"
    "  __index = function(_, k) f() return t[k] end, __tostring = function() f() return 'a' end}) end\n"
    "local function forget(t) kept[t] = nil collectgarbage() end\n"
    "function make.Bank() return gfx.bank('game.png', 8, 8) end\n"
    "function make.Layer() local l = gfx.layer(9, a('Bank', 0), 5, 4) l:fill(0, 0, 4, 4, 1) return l end\n"
    "function make.Palette() return a('Bank', 0):palette() end\n"
    "function make.Actor() return phy.actor{id = 0, group = 'a', vx = 3, vy = 2, width = 4, height = 4} end\n"
    "function make.Flipbook() return gfx.flipbook('a.ase') end\n"
    "function make.Playback() return a('Flipbook', 0):play() end\n"
    "function make.Map() return gfx.map('a.tmx') end\n"
    "function make.MapLayer() return table.unpack(a('Map', 0).layers) end\n"
    "function make.MapObject() return table.unpack(a('Map', 0):objects()) end\n"
    "function make.MapTile() return a('Map', 0):tile(1) end\n"
    "function make.StageLayer() return stage.layer() end\n"
    "function make.Texture() return stage.texture('game.png') end\n"
    "function make.StageAnimation() return stage.animation('a.xml') end\n"
    "function make.Font() return stage.font('a.fnt') end\n"
    "function make.StageObject() local l, t = a('StageLayer', 0), a('Texture', 0)\n"
    "  return l:picture(t), l:tiles(t), l:shape(), l:text(a('Font', 0), 'ab'),\n"
    "  l:animation(a('StageAnimation', 0)) end\n"
    "function make.Sound() return sound.load('a.wav') end\n"
    "update = coroutine.wrap(function()\n";

static const char *const types[] = {"Bank",    "Layer",          "Palette",   "Actor",      "Flipbook", "Playback",
                                    "Map",     "MapLayer",       "MapObject", "MapTile",    "Sound",    "StageLayer",
                                    "Texture", "StageAnimation", "Font",      "StageObject"};
static const char *const words[] = {
    "a",        "b",          "",       "game",       "game/a",  "game/b",        "game.png", "rgba.png",
    "a.ase",    "sheet.json", "a.tmx",  "iso.tmj",    "hex.tmx", "a.ldtk",        "a.xml",    "a.fnt",
    "font.xml", "a.ttf",      "a.wav",  "game-a.map", "solid",   "one_way",       "left",     "key:a",
    "auto",     "loop",       "SPRITE", "MIX",        "polygon", "a b\\nab\\xff", "../a\\0"};
static const char *const fields[] = {"x",     "y",     "width",  "height", "id",    "vx",   "vy",
                                     "group", "tile",  "points", "shape",  "name",  "size", "radius",
                                     "angle", "scale", "flags",  "spans",  "solid", "left", "right"};
static const char *const fractions[] = {
    "0.5", "-0.25", "1.5", "1e-9", "1e-40",           "3e38",           "1e300", "-1e300",
    "1/0", "-1/0",  "0/0", "2^53", "math.maxinteger", "math.mininteger"};
static const char *const confs[] = {"console = 'open', width = 40, height = 30",
                                    "console = 'open', width = 67, height = 9, format = 'rgb565'",
                                    "console = 'open', width = 33, height = 33",
                                    "console = 'prometeu'",
                                    "console = 'vga'",
                                    "console = 'msx2'",
                                    "console = 'msx2', split = true, order = 'planned'",
                                    "console = 'fpga'"};

typedef struct writer {
    fuzz_input input;
    FILE *out;
    unsigned console;
    int depth, calls;
} writer;

static void write_call(writer *w);
static void write_value(writer *w, const char *type);

/* The first of `stops` outside brackets, or else the bracket that closes, or the end. */
static const char *skip_to(const char *type, const char *stops) {
    for (int depth = 0; *type && (depth || (!strchr(stops, *type) && !strchr(")}]>", *type))); type++)
        depth += (strchr("({[<", *type) != NULL) - (strchr(")}]>", *type) != NULL);
    return type;
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* Of "a: T, b?: U", up to its closing bracket. */
static void write_members(writer *w, const char *members, bool named) {
    for (const char *at = members; *at && !strchr(")}", *at); at = skip_to(at, ","), at += strspn(at, ", ")) {
        const int name = (int)strcspn(at, "?:,)}");
        const char *type = at + name + strspn(at + name, "?: ");
        const bool left_out = (at[name] == '?' || skip_to(type, ",")[-1] == '?') && fuzz_choice(&w->input, 2);
        if (left_out && !named)
            break;
        if (left_out)
            continue;
        if (!named)
            fputs(", ", w->out);
        else if (isalpha((unsigned char)*at))
            fprintf(w->out, "['%.*s'] = ", name, at);
        write_value(w, type);
        fputs(named ? ", " : "", w->out);
    }
}

static void write_function(writer *w) {
    fputs("function() ", w->out);
    write_call(w);
    fputs("end", w->out);
}

static void write_any(writer *w) {
    static const char *const kinds[] = {"integer", "integer", "number",   "string",
                                        "boolean", "table",   "number[]", "nil"};
    write_value(w, fuzz_choice(&w->input, 8) ? FUZZ_ONE_OF(&w->input, kinds) : FUZZ_ONE_OF(&w->input, types));
}

/* A list of `type` if `end` follows its "[]". */
static void write_table(writer *w, const char *type, const char *end) {
    const bool sly = fuzz_choice(&w->input, 16) == 15;
    fputs(sly ? "sly({" : "{", w->out);
    char item[512];
    snprintf(item, sizeof item, "%.*s", (int)(end - type - 2), type);
    if (end[-1] != ']' && *type == '{')
        write_members(w, type + 1, true);
    else
        for (size_t count = fuzz_choice(&w->input, 13); count--; fputs(", ", w->out)) {
            if (end[-1] != ']')
                fprintf(w->out, "%s = ", FUZZ_ONE_OF(&w->input, fields));
            write_value(w, end[-1] == ']' ? item : "any");
        }
    fputs(sly ? "}, " : "}", w->out);
    if (sly) {
        write_function(w);
        fputs(")", w->out);
    }
}

static void write_plain_value(writer *w, const char *type, const char *end) {
    if (starts_with(type, "fun"))
        write_function(w);
    else if (end[-1] == ']' || *type == '{' || starts_with(type, "table"))
        write_table(w, type, end);
    else if (*type == '(')
        write_value(w, type + 1);
    else if (*type == '"')
        fprintf(w->out, "%.*s", (int)(end - type), type);
    else if (isupper((unsigned char)*type))
        fprintf(w->out, "a('%.*s', %zu)", (int)(end - type), type, fuzz_choice(&w->input, 8));
    else if (starts_with(type, "number") && fuzz_choice(&w->input, 8) == 7)
        fputs(FUZZ_ONE_OF(&w->input, fractions), w->out);
    else if (starts_with(type, "number") || starts_with(type, "integer"))
        fprintf(w->out, "%d", fuzz_integer(&w->input));
    else if (starts_with(type, "string"))
        fprintf(w->out, "'%s'", FUZZ_ONE_OF(&w->input, words));
    else if (starts_with(type, "boolean"))
        fputs(fuzz_choice(&w->input, 2) ? "true" : "false", w->out);
    else if (starts_with(type, "any"))
        write_any(w);
    else
        fputs("nil", w->out);
}

static void write_value(writer *w, const char *type) {
    size_t count = 1;
    for (const char *at = skip_to(type, "|,"); *at == '|'; at = skip_to(at + 1, "|,"))
        count++;
    for (size_t choice = count > 1 ? fuzz_choice(&w->input, count) : 0; choice; choice--)
        type = skip_to(type, "|") + 1;
    const char *end = skip_to(type, "|,?");
    if (w->depth++ > MAX_DEPTH || end == type)
        fputs("1", w->out);
    else if (w->input.size && *w->input.data == UINT8_MAX && fuzz_choice(&w->input, 2))
        write_any(w);
    else
        write_plain_value(w, type, end);
    w->depth--;
}

/* NULL if the choice falls on a metamethod. */
static const tlb_api_entry *choose_entry(writer *w) {
    const tlb_api_module *modules[256];
    size_t count = 0;
    for (const tlb_api_module *const *module = tlb_api_modules; *module; module++)
        if ((*module)->consoles & w->console && (*module)->entry_count)
            modules[count++] = *module;
    const tlb_api_module *module = count ? modules[fuzz_choice(&w->input, count)] : NULL;
    const tlb_api_entry *entry = module ? &module->entries[fuzz_choice(&w->input, module->entry_count)] : NULL;
    return entry && entry->type && !strstr(entry->name, ":__") ? entry : NULL;
}

static void write_call(writer *w) {
    const tlb_api_entry *entry = w->calls++ < MAX_CALLS ? choose_entry(w) : NULL;
    if (!entry) {
        fprintf(w->out, "forget('%s')\n", FUZZ_ONE_OF(&w->input, types));
        return;
    }
    const int owner = (int)strcspn(entry->name, ".:");
    const bool is_function = starts_with(entry->type, "fun(");
    if (isupper((unsigned char)entry->name[0]))
        fprintf(w->out, "keep(pcall(%s, a('%.*s', %zu), '%s'", is_function ? "call" : "set", owner, entry->name,
                fuzz_choice(&w->input, 8), entry->name + owner + 1);
    else
        fprintf(w->out, "keep(pcall(%s", entry->name);
    if (is_function) {
        const char *members = entry->type + strlen("fun(");
        members = starts_with(members, "self") ? skip_to(members, ",") : members;
        write_members(w, members + strspn(members, ", "), false);
    } else {
        fputs(", ", w->out);
        write_value(w, entry->type);
    }
    fputs("))\n", w->out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text, conf[128], name[16];
    size_t length;
    writer w = {.input = {data, size}, .out = open_memstream(&text, &length)};
    snprintf(conf, sizeof conf, "return {%s, id = 'a'}", FUZZ_ONE_OF(&w.input, confs));
    const tlb_game_console *console = tlb_game_consoles[0];
    fuzz_require(sscanf(conf, "return {console = '%15[^']", name) && !tlb_find_console(name, &console, NULL), conf);
    w.console = console->bit;
    const tlb_isa isa = (tlb_isa)fuzz_choice(&w.input, TLB_ISA_COUNT);
    fprintf(w.out, "%s%s\n", preface, fuzz_choice(&w.input, 4) ? "gfx.bundle()" : "");
    while (w.input.size && w.calls < MAX_CALLS) {
        write_call(&w);
        if (fuzz_choice(&w.input, 8) == 7)
            fputs("coroutine.yield()\n", w.out);
    }
    fputs("game.quit() end)\n", w.out);
    fclose(w.out);
    if (getenv("SHOW_GAME"))
        fprintf(stderr, "-- %s\n%s", conf, text);
    fuzz_folder folder = {"main.lua", {(const uint8_t *)text, length}, conf};
    fuzz_require(fuzz_play(fuzz_files(&folder), isa, MAX_FRAMES), "the game compiles");
    free(text);
    return 0;
}
