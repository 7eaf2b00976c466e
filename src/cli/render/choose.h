/* Which format a file is in. */
#ifndef TLB_CLI_CHOOSE_H
#define TLB_CLI_CHOOSE_H

#include "render/picture.h"

tlb_status tlb_picture_format_choose(const tlb_loader *loader, const char *path, const tlb_picture_format **out,
                                     tlb_error *err);
bool tlb_picture_format_takes(const tlb_picture_format *format, const char *option);

#endif
