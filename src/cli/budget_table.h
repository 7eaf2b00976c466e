/* The peak use of each budget, and overruns grouped by their cause, in fixed memory. */
#ifndef TLB_CLI_BUDGET_TABLE_H
#define TLB_CLI_BUDGET_TABLE_H

#include "report_file.h"

enum { TLB_MOST_BUDGETS = 32, TLB_MOST_CAUSES = 20 };

/* Start it as zeros. */
typedef struct tlb_budget_table {
    struct tlb_budget_peak {
        const tlb_budget *budget;
        int64_t figure, frame, overruns;
    } peaks[TLB_MOST_BUDGETS];
    struct tlb_overrun_cause {
        tlb_error first; /* its file, its line and what was lost */
        const tlb_budget *budget;
        int64_t frame, figure, count;
    } causes[TLB_MOST_CAUSES];
    size_t peak_count, cause_count;
    int64_t overruns;
} tlb_budget_table;

tlb_budget_listener tlb_budget_table_listener(tlb_budget_table *table);
/* The table goes to standard output, and the overruns to standard error. */
void tlb_budget_table_print(const tlb_budget_table *table);

#endif
