/* tilebeam api: prints the Lua API. */
#include "command.h"
#include "reference.h"

static int run(const tlb_cli_args *args) {
    if (tlb_cli_value(args, "definitions"))
        tlb_write_definitions(stdout);
    else
        tlb_write_reference(stdout);
    return TLB_EXIT_DONE;
}

static const tlb_cli_option options[] = {
    {"definitions", 0, NULL, "for the Lua language server, and not as Markdown"},
};

const tlb_cli_command tlb_command_api = {
    .name = "api",
    .summary = "Print the reference of the Lua API",
    .options = options,
    .option_count = TLB_COUNT_OF(options),
    .run = run,
};
