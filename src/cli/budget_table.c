#include "budget_table.h"

#include "command.h"

#include <inttypes.h>
#include <string.h>

static struct tlb_budget_peak *peak_of(tlb_budget_table *table, const tlb_budget *budget) {
    size_t i = 0;
    while (i < table->peak_count && table->peaks[i].budget != budget)
        i++;
    if (i == table->peak_count && i < TLB_MOST_BUDGETS)
        table->peaks[table->peak_count++].budget = budget;
    return i < TLB_MOST_BUDGETS ? &table->peaks[i] : NULL;
}

static void note_use(void *user, int64_t frame, const tlb_budget *budget, int64_t figure) {
    struct tlb_budget_peak *peak = peak_of(user, budget);
    if (peak && (!peak->frame || figure > peak->figure)) {
        peak->figure = figure;
        peak->frame = frame;
    }
}

static void note_overrun(void *user, const tlb_overrun *overrun) {
    tlb_budget_table *table = user;
    note_use(table, overrun->frame, overrun->budget, overrun->figure);
    struct tlb_budget_peak *peak = peak_of(table, overrun->budget);
    if (peak)
        peak->overruns++;
    table->overruns++;
    const char *file = overrun->file ? overrun->file : "";
    for (struct tlb_overrun_cause *cause = table->causes; cause < table->causes + table->cause_count; cause++) {
        if (cause->budget == overrun->budget && cause->first.line == overrun->line &&
            !strcmp(cause->first.file, file)) {
            cause->count++;
            return;
        }
    }
    if (table->cause_count == TLB_MOST_CAUSES)
        return;
    struct tlb_overrun_cause *cause = &table->causes[table->cause_count++];
    *cause = (struct tlb_overrun_cause){
        .budget = overrun->budget, .frame = overrun->frame, .figure = overrun->figure, .count = 1};
    tlb_error_set(&cause->first, TLB_ERR_LIMIT, file, overrun->line, "%s", overrun->what);
}

tlb_budget_listener tlb_budget_table_listener(tlb_budget_table *table) {
    return (tlb_budget_listener){note_use, note_overrun, table};
}

static const char *limit_text(const tlb_budget *budget, char text[TLB_FIGURE_SIZE]) {
    return budget->limit ? tlb_figure_text(budget, budget->limit, text) : "-";
}

void tlb_budget_table_print(const tlb_budget_table *table) {
    char figure[TLB_FIGURE_SIZE], limit[TLB_FIGURE_SIZE], text[TLB_ERROR_TEXT_SIZE];
    printf("  %-20s %10s %10s %9s %9s\n", "budget", "peak", "limit", "at frame", "overruns");
    for (const struct tlb_budget_peak *peak = table->peaks; peak < table->peaks + table->peak_count; peak++)
        printf("  %-20s %10s %10s %9" PRId64 " %9" PRId64 "\n", peak->budget->name,
               tlb_figure_text(peak->budget, peak->figure, figure), limit_text(peak->budget, limit), peak->frame,
               peak->overruns);
    fflush(stdout);
    int64_t unlisted = table->overruns;
    for (const struct tlb_overrun_cause *cause = table->causes; cause < table->causes + table->cause_count; cause++) {
        fprintf(stderr, "%s (%s: %s, limit %s, in frame %" PRId64, tlb_error_text(&cause->first, text, sizeof text),
                cause->budget->name, tlb_figure_text(cause->budget, cause->figure, figure),
                limit_text(cause->budget, limit), cause->frame);
        if (cause->count > 1)
            fprintf(stderr, "; %" PRId64 " times in all", cause->count);
        fputs(")\n", stderr);
        unlisted -= cause->count;
    }
    if (unlisted)
        fprintf(stderr, "and %" PRId64 " more overruns; 'tilebeam run --report' lists them all\n", unlisted);
}
