/* tilebeam explain: what was drawn at one pixel of one frame, and what was not. */
#include "explanation.h"
#include "play.h"

static int explain_game(tlb_cli_play *play) {
    tlb_question question = {0};
    if (!tlb_cli_value(play->args, "at"))
        return tlb_cli_usage_error(play->args, "name the pixel with --at X,Y");
    if (!tlb_cli_pixel(play->args, "at", &question.x, &question.y) ||
        !tlb_cli_integer(play->args, "frame", 1, TLB_MAX_REPLAY_FRAMES, &question.frame))
        return TLB_EXIT_USAGE;
    tlb_session session = {.desc = play->desc};
    tlb_status status = tlb_cli_load_input(play, &session.replay);
    if (!question.frame)
        question.frame = session.replay.frames ? session.replay.frames : 1;
    if (status == TLB_OK)
        status = tlb_explain(&session, &question, &play->err);
    tlb_session_release(&session);
    return tlb_cli_finish_play(play, status);
}

static int run(const tlb_cli_args *args) {
    return tlb_cli_with_game(args, explain_game);
}

static const tlb_cli_option options[] = {
    {"at", 0, "X,Y", "the pixel, from 0,0 at the picture's top left"},
    {"frame", 0, "N", "the frame (1, or the last of --input)"},
    {"input", 0, "FILE", "play a replay's input"},
    {"seed", 0, "N", "the seed of math.random (0)"},
    TLB_CLI_CONSOLE_OPTION,
    TLB_CLI_LIMIT_OPTIONS,
};

const tlb_cli_command tlb_command_explain = {
    .name = "explain",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "List what was drawn at one pixel, and why a sprite is missing there",
    .options = options,
    .option_count = TLB_COUNT_OF(options),
    .run = run,
};
