/* From a command's words to its options and operands. */
#ifndef TLB_CLI_ARGS_H
#define TLB_CLI_ARGS_H

#include "command.h"

/* Parses the words, the first of which is the command's name, and runs it. Returns the exit status. */
int tlb_cli_run(const tlb_cli_command *command, int count, char **words);
bool tlb_cli_parse_integer(const char *text, int64_t low, int64_t high, int64_t *out);

#endif
