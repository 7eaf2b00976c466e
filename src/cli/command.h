/* One command of `tilebeam`. Each file src/cli/commands/NAME.c defines `const tlb_cli_command tlb_command_NAME`, and
 * the build lists them. */
#ifndef TLB_CLI_COMMAND_H
#define TLB_CLI_COMMAND_H

#include "base_internal.h"

enum { TLB_EXIT_DONE, TLB_EXIT_BAD_INPUT, TLB_EXIT_USAGE };

/* The options' table gives the parsing and the help. */
typedef struct tlb_cli_option {
    const char *name;  /* without the dashes */
    char letter;       /* its short form, or 0 */
    const char *value; /* what it takes, as the help shows it: "OUT.png"; NULL for a switch */
    const char *help;
} tlb_cli_option;

typedef struct tlb_cli_args tlb_cli_args;

typedef struct tlb_cli_command {
    const char *name;
    const char *operands;           /* as the help shows them: "GAME" */
    int min_operands, max_operands; /* checked before `run` */
    const char *summary;
    const tlb_cli_option *options;
    size_t option_count;
    int (*run)(const tlb_cli_args *args); /* returns the exit status */
} tlb_cli_command;

int tlb_cli_operand_count(const tlb_cli_args *args);
const char *tlb_cli_operand(const tlb_cli_args *args, int index);
/* The option's last value; "" for a switch that is on; NULL if it was not given. */
const char *tlb_cli_value(const tlb_cli_args *args, const char *name);
/* For an option that may be given several times: each of its values, from 0, then NULL. */
const char *tlb_cli_nth_value(const tlb_cli_args *args, const char *name, int index);
/* These leave *out alone if the option was not given. On a wrong value they print a usage error and return false. */
bool tlb_cli_integer(const tlb_cli_args *args, const char *name, int64_t low, int64_t high, int64_t *out);
bool tlb_cli_number(const tlb_cli_args *args, const char *name, double low, double high, double *out);
bool tlb_cli_size(const tlb_cli_args *args, const char *name, int32_t *width, int32_t *height);
bool tlb_cli_pixel(const tlb_cli_args *args, const char *name, int32_t *x, int32_t *y);

/* Prints the message and the command's usage line, and returns TLB_EXIT_USAGE. */
int tlb_cli_usage_error(const tlb_cli_args *args, const char *format, ...) TLB_PRINTF(2, 3);
/* The exit status for `status`, after printing `err` if it is a failure. */
int tlb_cli_finish(tlb_status status, const tlb_error *err);

#endif
