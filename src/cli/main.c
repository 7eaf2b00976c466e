/* Finds the command that the first word names. */
#include "args.h"

#include <stdio.h>
#include <string.h>

#define TLB_ENTRY(name) extern const tlb_cli_command tlb_command_##name;
#include "command_list.h"
#undef TLB_ENTRY

static const tlb_cli_command *const commands[] = {
#define TLB_ENTRY(name) &tlb_command_##name,
#include "command_list.h"
#undef TLB_ENTRY
    NULL};

static void print_commands(FILE *to) {
    fputs("usage: tilebeam COMMAND [OPTION...]\n\n", to);
    for (const tlb_cli_command *const *command = commands; *command; command++)
        fprintf(to, "  %-8s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'tilebeam COMMAND --help' lists a command's options, and 'tilebeam --version' the version.\n", to);
}

static int run_named(int count, char **words) {
    for (const tlb_cli_command *const *command = commands; *command; command++)
        if (!strcmp(words[0], (*command)->name))
            return tlb_cli_run(*command, count, words);
    fprintf(stderr, "tilebeam: there is no command '%s'\n", words[0]);
    print_commands(stderr);
    return TLB_EXIT_USAGE;
}

static int run_words(int count, char **words) {
    if (count < 1) {
        print_commands(stderr);
        return TLB_EXIT_USAGE;
    }
    if (!strcmp(words[0], "--version")) {
        puts("tilebeam " TLB_VERSION);
        return TLB_EXIT_DONE;
    }
    if (strcmp(words[0], "help") != 0 && strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0)
        return run_named(count, words);
    if (count > 1)
        return run_named(2, (char *[]){words[1], "--help", NULL});
    print_commands(stdout);
    return TLB_EXIT_DONE;
}

int main(int argc, char **argv) {
    int status = run_words(argc - 1, argv + 1);
    if (status == TLB_EXIT_DONE && (fflush(stdout) || ferror(stdout))) {
        fputs("tilebeam: cannot write to standard output\n", stderr);
        return TLB_EXIT_BAD_INPUT;
    }
    return status;
}
