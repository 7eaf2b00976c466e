/* The modules and the consoles that the build has found. */
#include "game_internal.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define TLB_ENTRY(name) extern const tlb_api_module tlb_api_##name;
#include "module_list.h"
#undef TLB_ENTRY

#define TLB_ENTRY(name) extern const tlb_game_console tlb_game_console_##name;
#include "console_list.h"
#undef TLB_ENTRY

const tlb_api_module *const tlb_api_modules[] = {
#define TLB_ENTRY(name) &tlb_api_##name,
#include "module_list.h"
#undef TLB_ENTRY
    NULL};

const tlb_game_console *const tlb_game_consoles[] = {
#define TLB_ENTRY(name) &tlb_game_console_##name,
#include "console_list.h"
#undef TLB_ENTRY
    NULL};

const char *tlb_console_names(unsigned bits, char *text, size_t size) {
    text[0] = 0;
    for (const tlb_game_console *const *console = tlb_game_consoles; *console; console++) {
        if (!(bits & (*console)->bit))
            continue;
        bits &= ~(*console)->bit;
        size_t length = strlen(text);
        snprintf(text + length, size - length, "%s%s", !length ? "" : bits ? ", " : " and ", (*console)->name);
    }
    return text;
}

tlb_status tlb_find_console(const char *name, const tlb_game_console **out, tlb_error *err) {
    for (const tlb_game_console *const *console = tlb_game_consoles; (*out = *console); console++)
        if (!strcasecmp((*console)->name, name))
            return TLB_OK;
    char names[128];
    return tlb_fail(err, TLB_ERR_ARGUMENT, "there is no console '%s': there are %s", name,
                    tlb_console_names(TLB_ON_ALL, names, sizeof names));
}

tlb_status tlb_game_console_name(const char *name, const char **out, tlb_error *err) {
    const tlb_game_console *console;
    TLB_TRY(tlb_find_console(name, &console, err));
    *out = console->name;
    return TLB_OK;
}
