#ifndef TLB_CLI_HUGE_PAGES_H
#define TLB_CLI_HUGE_PAGES_H

/* Asks for the start of the heap in huge pages. Touching a game's art and caches one small page at a time takes longer
 * than filling them does. It is only advice: nothing fails where it is not taken. */
void tlb_cli_use_huge_pages(void);

#endif
