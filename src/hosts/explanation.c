#include "explanation.h"

#include "base_internal.h"
#include "inspect.h"
#include "picture_hash.h"
#include "signals.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { STEPS_IN_A_SUMMARY = 4 };

typedef struct answer {
    const tlb_question *question;
    tlb_session twin;
    tlb_art_origins origins;
    tlb_probe *probe;
    const tlb_probe_result *result;
    FILE *out;
    const char *separator;
} answer;

/* Names come from the game's files, and must not steer the terminal. */
static void print_name(const answer *a, const char *name) {
    for (; *name; name++)
        fputc(iscntrl((unsigned char)*name) ? '?' : *name, a->out);
}

static void begin_detail(answer *a) {
    fputs(a->separator, a->out);
    a->separator = ", ";
}

static void print_details(answer *a, const tlb_probe_step *step) {
    int line;
    const char *art = tlb_art_origin(&a->origins, step->art), *script = tlb_game_place(a->twin.game, step->tag, &line);
    if (art) {
        begin_detail(a);
        print_name(a, art);
    }
    if (step->index >= 0) {
        begin_detail(a);
        fprintf(a->out, "index %" PRId32, step->index);
    }
    if (step->blend[0]) {
        begin_detail(a);
        fputs(step->blend, a->out);
    }
    if (script) {
        begin_detail(a);
        print_name(a, script);
        fprintf(a->out, ":%d", line);
    }
}

/* The rest of a line, and a second one under it, `indent` being a line's end and then spaces. */
static void print_step(answer *a, const tlb_probe_step *step, const char *indent) {
    print_name(a, step->layer);
    fputs(step->what[0] ? ": " : "", a->out);
    print_name(a, step->what);
    if (step->count > 1)
        fprintf(a->out, ", and %" PRId64 " more", step->count - 1);
    a->separator = indent;
    print_details(a, step);
    const char *before_fate = a->separator == indent ? indent : "; ";
    if (step->absent)
        fprintf(a->out, "%snot shown: %s", before_fate, step->absent);
    else if (step->hidden_by)
        fprintf(a->out, "%shidden by %" PRId64, before_fate, step->hidden_by);
    fputc('\n', a->out);
}

static void print_losses(answer *a, const char *title, const tlb_probe_losses *losses) {
    if (losses->count)
        fprintf(a->out, "%s:\n", title);
    for (int32_t i = 0; i < losses->count; i++) {
        fputs("  ", a->out);
        print_step(a, &losses->items[i], "\n    ");
    }
    if (losses->omitted)
        fprintf(a->out, "  and %" PRId64 " others\n", losses->omitted);
}

static void print_answer(answer *a, FILE *out, bool whole) {
    const tlb_question *question = a->question;
    const tlb_probe_result *result = a->result;
    tlb_image picture = tlb_surface_image(tlb_session_picture(&a->twin));
    a->out = out;
    fprintf(out, "Pixel %" PRId32 ",%" PRId32 " of frame %" PRId64 " on %s is #%06" PRIx32 ".\n", question->x,
            question->y, question->frame, tlb_console_about(tlb_game_console_of(a->twin.game)).name,
            tlb_image_color(&picture, question->x, question->y) & 0xFFFFFF);
    int32_t first = whole ? 0 : tlb_max(result->count - STEPS_IN_A_SUMMARY, 0);
    if (result->omitted + first)
        fprintf(out, "     (%" PRId64 " earlier%s)\n", result->omitted + first, whole ? "" : ": see the terminal");
    for (int32_t i = first; i < result->count; i++) {
        fprintf(out, "%3" PRId64 "  #%06" PRIx32 "  ", result->omitted + i + 1, result->steps[i].color & 0xFFFFFF);
        print_step(a, &result->steps[i], "\n              ");
    }
    print_losses(a, "Left out here", &result->here);
    if (whole)
        print_losses(a, "Left out elsewhere in this frame", &result->elsewhere);
}

static void write_summary(answer *a) {
    char *summary = memset(a->question->summary, 0, a->question->summary_size);
    FILE *out = fmemopen(summary, a->question->summary_size - 1, "w");
    if (!out)
        return;
    print_answer(a, out, false);
    fclose(out);
    summary[strlen(summary) - 1] = 0;
}

static tlb_status play_twin(answer *a, const tlb_replay *replay, tlb_game_error *err) {
    const tlb_question *question = a->question;
    tlb_session *twin = &a->twin;
    TLB_TRY(tlb_session_load(twin, 0, err));
    tlb_art_origins_follow(&a->origins, twin->game);
    TLB_TRY(tlb_game_attach_probe(twin->game, question->x, question->y, &a->probe, &err->error));
    for (int64_t frame = 1; frame <= question->frame; frame++) {
        if (tlb_game_has_quit(twin->game) || tlb_interrupted())
            return tlb_fail(&err->error, TLB_ERR_ARGUMENT, "the game %s after frame %" PRId64 ", before frame %" PRId64,
                            tlb_interrupted() ? "was interrupted" : "quit", frame - 1, question->frame);
        if (frame == question->frame)
            a->result = tlb_probe_next_frame(a->probe);
        size_t count;
        const tlb_event *events = tlb_replay_events(replay, frame, &count);
        TLB_TRY(tlb_game_frame(twin->game, events, count, err));
    }
    return TLB_OK;
}

tlb_status tlb_explain(const tlb_session *session, const tlb_question *question, tlb_game_error *err) {
    /* The twin borrows the replay, and has no storage, so it leaves the player's saves alone. */
    answer a = {.question = question, .twin = {.desc = session->desc, .replay = session->replay, .silent = true}};
    tlb_status status = play_twin(&a, &session->replay, err);
    if (status == TLB_OK && session->game &&
        tlb_picture_hash(tlb_session_picture(&a.twin)) != tlb_picture_hash(tlb_session_picture(session)))
        status = tlb_fail(&err->error, TLB_ERR_IO,
                          "this picture cannot be explained: the game's files have changed since it started");
    if (status == TLB_OK)
        print_answer(&a, stdout, true);
    if (status == TLB_OK && question->summary)
        write_summary(&a);
    tlb_probe_detach(a.probe);
    tlb_game_destroy(a.twin.game);
    tlb_art_origins_release(&a.origins);
    return status;
}
