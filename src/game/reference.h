/* The Lua API, written out from the table that binds it. */
#ifndef TLB_REFERENCE_H
#define TLB_REFERENCE_H

#include <stdio.h>

/* The manual's page, in Markdown. */
void tlb_write_reference(FILE *to);
/* Definitions for the Lua language server. */
void tlb_write_definitions(FILE *to);

#endif
