#include "overlay.h"

#include "base_internal.h"
#include "notice.h"

#include <inttypes.h>
#include <string.h>

enum { BAR_LENGTH = 10 };

typedef struct tlb_overlay_row row;

/* A game that has started again may be on another console. */
static void reach_frame(tlb_overlay *overlay, int64_t frame) {
    if (frame < overlay->frame) {
        overlay->row_count = 0;
        overlay->overrun[0] = 0;
    }
    overlay->frame = frame;
}

static void note_use(void *user, int64_t frame, const tlb_budget *budget, int64_t figure) {
    tlb_overlay *overlay = user;
    if (overlay->next.use)
        overlay->next.use(overlay->next.user, frame, budget, figure);
    reach_frame(overlay, frame);
    row *at = overlay->rows;
    while (at < overlay->rows + overlay->row_count && strcmp(at->budget.name, budget->name) != 0)
        at++;
    bool is_new = at == overlay->rows + overlay->row_count;
    if (is_new && overlay->row_count == TLB_OVERLAY_BUDGETS)
        return;
    overlay->row_count += is_new;
    *at = (row){*budget, figure, is_new || figure > at->peak ? figure : at->peak};
}

static void note_overrun(void *user, const tlb_overrun *overrun) {
    tlb_overlay *overlay = user;
    if (overlay->next.overrun)
        overlay->next.overrun(overlay->next.user, overrun);
    reach_frame(overlay, overrun->frame);
    char place[128] = "";
    if (overrun->file)
        snprintf(place, sizeof place, ", %.100s:%d", overrun->file, overrun->line);
    snprintf(overlay->overrun, sizeof overlay->overrun, "\nframe %" PRId64 "%s:\n%.200s", overrun->frame, place,
             overrun->what);
}

void tlb_overlay_toggle(tlb_overlay *overlay, tlb_session *session) {
    if (overlay->shown) {
        overlay->shown = false;
        tlb_session_listen(session, overlay->next);
    } else {
        *overlay = (tlb_overlay){.shown = true, .next = session->listener};
        tlb_session_listen(session, (tlb_budget_listener){note_use, note_overrun, overlay});
    }
}

static void print_row(const row *of, char *text, size_t size) {
    const tlb_budget *budget = &of->budget;
    char figure[TLB_FIGURE_SIZE], peak[TLB_FIGURE_SIZE], limit[TLB_FIGURE_SIZE] = "-", bar[BAR_LENGTH + 1] = "";
    for (int i = 0; budget->limit && i < BAR_LENGTH; i++)
        bar[i] = of->figure * BAR_LENGTH > i * budget->limit ? TLB_NOTICE_BLOCK : '.';
    snprintf(text, size, "\n%-18.18s %7s %7s %7s %s%s", budget->name, tlb_figure_text(budget, of->figure, figure),
             tlb_figure_text(budget, of->peak, peak),
             budget->limit ? tlb_figure_text(budget, budget->limit, limit) : limit, bar,
             budget->limit && of->figure > budget->limit ? " over" : "");
}

const char *tlb_overlay_text(tlb_overlay *overlay) {
    if (!overlay->shown)
        return NULL;
    if (!overlay->row_count)
        return "The budgets show from the next frame.";
    char *text = overlay->text;
    snprintf(text, sizeof overlay->text, "frame %-12" PRId64 " %7s %7s %7s", overlay->frame, "now", "peak", "limit");
    for (size_t i = 0; i < overlay->row_count; i++)
        print_row(&overlay->rows[i], text + strlen(text), sizeof overlay->text - strlen(text));
    snprintf(text + strlen(text), sizeof overlay->text - strlen(text), "%s", overlay->overrun);
    return text;
}
