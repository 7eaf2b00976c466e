/* Which kernels this processor can run. */
#include "command.h"
#include "words.h"

static const char *const names[TLB_ISA_COUNT] = {"best", "scalar", "sse2", "neon", "simd128", "avx2", "avx512"};

tlb_isa tlb_isa_available(tlb_isa cap) {
    if (cap == TLB_ISA_SCALAR)
        return TLB_ISA_SCALAR;
#if defined(TLB_KERNELS_X86)
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi");
    if (avx512 && (cap == TLB_ISA_BEST || cap >= TLB_ISA_AVX512))
        return TLB_ISA_AVX512;
    return avx2 && (cap == TLB_ISA_BEST || cap >= TLB_ISA_AVX2) ? TLB_ISA_AVX2 : TLB_ISA_SSE2;
#elif defined(TLB_KERNELS_NEON)
    return TLB_ISA_NEON;
#elif defined(TLB_KERNELS_SIMD128)
    return TLB_ISA_SIMD128;
#else
    return TLB_ISA_SCALAR;
#endif
}

const char *tlb_isa_name(tlb_isa isa) {
    return (unsigned)isa < TLB_ISA_COUNT ? names[isa] : "unknown";
}

tlb_status tlb_isa_from_name(const char *name, tlb_isa *out, tlb_error *err) {
    *out = TLB_ISA_BEST;
    if (!name || !*name)
        return TLB_OK;
    for (int isa = 0; isa < TLB_ISA_COUNT; isa++) {
        if (tlb_same_word(name, names[isa])) {
            *out = (tlb_isa)isa;
            return TLB_OK;
        }
    }
    return tlb_fail(err, TLB_ERR_ARGUMENT, "'%s' is not one of scalar, sse2, neon, simd128, avx2 and avx512", name);
}
