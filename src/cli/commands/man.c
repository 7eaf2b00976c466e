/* tilebeam man: prints the manual page, from the tables that parse the command line. */
#include "command.h"

#include <stdio.h>

#define TLB_ENTRY(name) extern const tlb_cli_command tlb_command_##name;
#include "command_list.h"
#undef TLB_ENTRY

/* Keeps roff from reading the text as requests, escapes or hyphens. */
static void put_text(const char *text) {
    fputs("\\&", stdout);
    for (; text && *text; text++) {
        if (*text == '\\' || *text == '-')
            fputs(*text == '-' ? "\\-" : "\\e", stdout);
        else
            putchar(*text);
    }
}

static void put_option(const tlb_cli_option *option) {
    puts(".TP");
    if (option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    fputs("\\fB\\-\\-", stdout);
    put_text(option->name);
    fputs("\\fI ", stdout);
    put_text(option->value);
    puts("\\fR");
    put_text(option->help);
    puts("");
}

static void put_command(const tlb_cli_command *command) {
    printf(".SS tilebeam %s ", command->name);
    put_text(command->operands);
    puts("");
    put_text(command->summary);
    puts(".");
    for (size_t i = 0; i < command->option_count; i++)
        put_option(&command->options[i]);
}

static int run(const tlb_cli_args *args) {
    (void)args;
    puts(".TH TILEBEAM 1 \"\" \"tilebeam " TLB_VERSION "\"\n"
         ".SH NAME\n"
         "tilebeam \\- play 2D games written in Lua, and draw artists' files\n"
         ".SH SYNOPSIS\n"
         "\\fBtilebeam\\fI COMMAND\\fR [\\fIOPTION\\fR...]\n"
         ".br\n"
         "\\fBtilebeam\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n"
         ".br\n"
         "\\fBtilebeam \\-\\-version\\fR\n"
         ".SH COMMANDS");
#define TLB_ENTRY(name) put_command(&tlb_command_##name);
#include "command_list.h"
#undef TLB_ENTRY
    puts(".SH EXIT STATUS\n"
         "0 when done, 1 for a fault in a game or a file, and 2 for a wrong command line.\n"
         ".SH SEE ALSO\n"
         "The manual, in \\fIshare/doc/tilebeam\\fR under the prefix that Tilebeam is installed in.");
    return TLB_EXIT_DONE;
}

const tlb_cli_command tlb_command_man = {
    .name = "man",
    .summary = "Print the manual page, as roff",
    .run = run,
};
