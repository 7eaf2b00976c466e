/* Elementary functions built from exactly rounded operations alone, so that they give the same bits on every
 * machine, which no libm promises. Special values follow C's <math.h>. */
#ifndef TILEBEAM_MATH_H
#define TILEBEAM_MATH_H

#include "tilebeam/base.h"

TLB_BEGIN_DECLS

double tlb_sin(double radians);
double tlb_cos(double radians);
double tlb_tan(double radians);
double tlb_asin(double x);
double tlb_acos(double x);
double tlb_atan2(double y, double x);
double tlb_exp(double x);
double tlb_log(double x);
double tlb_log2(double x);
double tlb_log10(double x);
/* Exact where the answer is whole, which a quotient of two logarithms is not. */
double tlb_log_base(double x, double base);
double tlb_pow(double base, double exponent);
double tlb_sqrt(double x);

TLB_END_DECLS
#endif
