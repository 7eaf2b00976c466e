/* Our elementary functions against libm's long double ones. */
#include "support.h"
#include "tilebeam/math.h"

#include <float.h>
#include <math.h>

enum { SAMPLES = 20000 };

static const double special[] = {
    0,      -0.0,     1,         -1,    2,    -2,     3,
    -3,     0.5,      -0.5,      1e300, 710,  -746,   DBL_MAX,
    5e-324, INFINITY, -INFINITY, NAN,   M_PI, M_PI_2, 0x1.6ac5b262ca1ffp+849 /* very near a multiple of pi / 2 */};

static double uniform(test_random *random) {
    return (test_next(random) + test_next(random) / 0x1p32) / 0x1p32;
}

/* A third each: near 1, of everyday size, and of any size. */
static double sample(test_random *random) {
    int spread = (int[]){1, 24, 1074}[test_between(random, 0, 2)];
    return ldexp(uniform(random) * 2 - 1, test_between(random, -spread, spread));
}

static void expect_near(const char *name, double x, double y, double got, long double exact, double most_units) {
    double want = (double)exact, unit = fmax(nextafter(fabs(want), INFINITY) - fabs(want), 5e-324);
    bool same = isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want);
    require(same || (want != 0 && fabsl(got - exact) <= (long double)most_units * unit), "%s(%a, %a) is %a, not %a",
            name, x, y, got, want);
}

static void one_argument_functions_are_within_a_unit(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double (*ours)(double);
        long double (*libm)(long double);
        double units;
    } cases[] = {{"sin", tlb_sin, sinl, 1},    {"cos", tlb_cos, cosl, 1},    {"tan", tlb_tan, tanl, 1.1},
                 {"asin", tlb_asin, asinl, 1}, {"acos", tlb_acos, acosl, 1}, {"exp", tlb_exp, expl, 1},
                 {"log", tlb_log, logl, 1},    {"log2", tlb_log2, log2l, 1}, {"log10", tlb_log10, log10l, 1}};
    test_random random = {1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t n = 0; n < SAMPLES; n++) {
            double x = n < COUNT_OF(special) ? special[n] : sample(&random);
            expect_near(cases[i].name, x, 0, cases[i].ours(x), cases[i].libm(x), cases[i].units);
        }
    }
}

static void two_argument_functions_are_within_a_unit(void **state) {
    (void)state;
    test_random random = {2};
    const size_t count = COUNT_OF(special);
    for (size_t n = 0; n < SAMPLES; n++) {
        double x = n < count * count ? special[n / count] : sample(&random);
        double y = n < count * count ? special[n % count]
                   : n % 2           ? sample(&random)
                                     : test_between(&random, -2000, 2000);
        expect_near("atan2", x, y, tlb_atan2(x, y), atan2l(x, y), 1);
        expect_near("pow", x, y, tlb_pow(x, y), powl(x, y), 1.1);
    }
}

static void square_roots_are_exactly_rounded(void **state) {
    (void)state;
    test_random random = {3};
    for (size_t n = 0; n < SAMPLES; n++) {
        double x = n < COUNT_OF(special) ? special[n] : fabs(sample(&random));
        expect_near("sqrt", x, 0, tlb_sqrt(x), sqrt(x), 0);
    }
}

static void whole_answers_are_exact(void **state) {
    (void)state;
    for (int base = 2; base < 300; base++) {
        int64_t power = base;
        for (int n = 1; power < INT64_C(1) << 53; n++, power *= base) {
            require(tlb_pow(base, n) == (double)power, "%d^%d", base, n);
            require(tlb_log_base((double)power, base) == n, "the logarithm of %d^%d", base, n);
        }
    }
    for (int n = -1074; n < 1024; n++)
        require(tlb_pow(2, n) == ldexp(1, n) && tlb_log2(ldexp(1, n)) == n, "2^%d", n);
    assert_true(tlb_pow(9, 0.5) == 3 && tlb_pow(16, 0.25) == 2 && tlb_pow(10, -2) == 0.01 && tlb_log10(1000) == 3);
    assert_true(tlb_sin(M_PI_2) == 1 && tlb_cos(M_PI) == -1 && tlb_atan2(1, 1) == M_PI_4 && tlb_acos(-1) == M_PI);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_argument_functions_are_within_a_unit),
        cmocka_unit_test(two_argument_functions_are_within_a_unit),
        cmocka_unit_test(square_roots_are_exactly_rounded),
        cmocka_unit_test(whole_answers_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
