/* The one definition of each program. */
#include "tilebeam/program.h"

#include "base_internal.h"
#include "real.h"
#include "words.h"

const float tlb_luma[3] = {0.299f, 0.587f, 0.114f};

/* Luma runs from 16 to 235, and chroma from 16 to 240 about 128. */
#define YUV_ROW(u, v)                                                                                                  \
    {                                                                                                                  \
        (float)(255.0 / 219), (float)(255.0 / 224 * (u)), (float)(255.0 / 224 * (v)),                                  \
            (float)(-16.0 / 219 - 128.0 / 224 * ((u) + (v)))                                                           \
    }
const float tlb_yuv_matrix[3][4] = {YUV_ROW(0, 1.402), YUV_ROW(-0.344136, -0.714136), YUV_ROW(1.772, 0)};

/* How much more ink lies along the light than against it. */
#define SLOPE(weight)                                                                                                  \
    {1, 1, weight}, {0.5f, 0.5f, weight}, {-0.5f, -0.5f, -(weight)}, {                                                 \
        -1, -1, -(weight)                                                                                              \
    }
static const tlb_tap rising[] = {SLOPE(128)}, falling[] = {SLOPE(-128)};
static const tlb_tap against_light[] = {{-1, -1, 256}};

/* Twelve on a circle, and four inside it for lines thinner than the stroke. */
#define QUARTERS(x, y)                                                                                                 \
    {x, y, 256}, {-(y), x, 256}, {-(x), -(y), 256}, {                                                                  \
        y, -(x), 256                                                                                                   \
    }
static const tlb_tap ring[] = {QUARTERS(1, 0), QUARTERS(0.866f, 0.5f), QUARTERS(0.5f, 0.866f),
                               QUARTERS(0.354f, 0.354f)};

/* 1 4 6 4 1, both ways. */
#define BELL_ROW(y, weight)                                                                                            \
    {-2, y, weight}, {-1, y, 4 * (weight)}, {0, y, 6 * (weight)}, {1, y, 4 * (weight)}, {                              \
        2, y, weight                                                                                                   \
    }
static const tlb_tap bell[] = {BELL_ROW(-2, 1), BELL_ROW(-1, 4), BELL_ROW(0, 6), BELL_ROW(1, 4), BELL_ROW(2, 1)};

/* clang-format off */
/* Each row is expanded three times: as its steps, as their count, and as the set of their ops. */
#define AS_STEP(name, ...) {.op = TLB_OP_##name, __VA_ARGS__},
#define AS_ONE(name, ...) 1 + /* NOLINT(bugprone-macro-parentheses) */
#define AS_BIT(name, ...) 1u << TLB_OP_##name | /* NOLINT(bugprone-macro-parentheses) */
#define PLAIN .reach = 0
#define TAPS(table, far) .reach = (far), .tap_count = TLB_COUNT_OF(table), .taps = (table)
#define BY_LIGHT 0

#define SAMPLED(S)             S(SAMPLE, PLAIN)
#define MIXED(S)               S(SAMPLE, PLAIN) S(MIX_FRAMES, PLAIN)
#define STORED(S)              S(SAMPLE_RAW, PLAIN)
#define TINT(S)                S(TINT, PLAIN)

#define NO_TEXTURE(S)          S(WHITE, PLAIN) TINT(S)
#define LUMINANCE(S)           STORED(S) S(PICK, .pick = "rrr1") TINT(S)
#define LUMINANCE_ALPHA(S)     STORED(S) S(PICK, .pick = "rrrg") S(PREMULTIPLY, PLAIN) TINT(S)
#define ALPHA_ONLY(S)          SAMPLED(S) S(PICK, .pick = "aaaa") TINT(S)
#define SPRITE(S)              SAMPLED(S) S(GRADE, PLAIN) TINT(S)
#define SPRITE_YUVA(S)         STORED(S) S(YUV, PLAIN) S(PREMULTIPLY, PLAIN) S(GRADE, PLAIN) TINT(S)
#define SPRITE_TEXTURED(S)     SAMPLED(S) S(GRADE, PLAIN) S(TIMES_EXTRA, PLAIN) TINT(S)
#define SPRITE_TEXTURED_FOG(S) SAMPLED(S) S(FOG, PLAIN) TINT(S)
#define SPRITE_EMISSIVE(S)     SPRITE(S) S(GLOW, PLAIN)
#define MIX(S)                 MIXED(S) S(GRADE, PLAIN) TINT(S)
#define MIX_TEXTURED(S)        MIXED(S) S(GRADE, PLAIN) S(TIMES_EXTRA, PLAIN) TINT(S)
#define MIX_TEXTURED_FOG(S)    MIXED(S) S(FOG, PLAIN) TINT(S)
#define MIX_EMISSIVE(S)        MIX(S) S(GLOW, PLAIN)
#define RED_ALPHA(S)           STORED(S) S(PICK, .pick = "rrrr") TINT(S)
#define RED_A_BUMP(S)          RED_ALPHA(S) S(SUM_RED, TAPS(rising, BY_LIGHT)) S(RELIEF, PLAIN)
#define RED_A_EMBOSS(S)        RED_ALPHA(S) S(SUM_RED, TAPS(falling, BY_LIGHT)) S(RELIEF, PLAIN)
#define RED_A_SHADOW(S)        RED_ALPHA(S) S(SUM_RED, TAPS(against_light, BY_LIGHT)) S(UNDERLAY, PLAIN)
#define RED_A_STROKE(S)        RED_ALPHA(S) S(MAX_RED, TAPS(ring, 4)) S(UNDERLAY, PLAIN)
#define FONT_TEXTURED(S)       RED_ALPHA(S) S(TIMES_EXTRA, PLAIN)
#define LAYER_ACUM(S)          S(ACCUMULATE, TAPS(bell, 2.5f)) TINT(S)
#define DRAW_DEPTH(S)          SAMPLED(S) TINT(S) S(DEPTH, PLAIN)

#define ROW(name, on_object) [TLB_PROGRAM_##name] = {#name, name(AS_BIT) 0, on_object, name(AS_ONE) 0, {name(AS_STEP)}}
const tlb_program_info tlb_programs[TLB_PROGRAM_COUNT] = {
    ROW(SPRITE, false),          ROW(NO_TEXTURE, false),          ROW(LUMINANCE, false),
    ROW(LUMINANCE_ALPHA, false), ROW(ALPHA_ONLY, false),          ROW(SPRITE_YUVA, false),
    ROW(SPRITE_TEXTURED, false), ROW(SPRITE_TEXTURED_FOG, false), ROW(SPRITE_EMISSIVE, false),
    ROW(MIX, false),             ROW(MIX_TEXTURED, false),        ROW(MIX_TEXTURED_FOG, false),
    ROW(MIX_EMISSIVE, false),    ROW(RED_ALPHA, false),           ROW(RED_A_BUMP, false),
    ROW(RED_A_EMBOSS, false),    ROW(RED_A_SHADOW, false),        ROW(RED_A_STROKE, false),
    ROW(FONT_TEXTURED, true),    ROW(LAYER_ACUM, false),          ROW(DRAW_DEPTH, false),
};
/* clang-format on */

tlb_status tlb_program_from_name(const char *name, tlb_program *out, tlb_error *err) {
    for (int program = 0; program < TLB_PROGRAM_COUNT; program++) {
        if (tlb_same_word(name, tlb_programs[program].name)) {
            *out = (tlb_program)program;
            return TLB_OK;
        }
    }
    return tlb_fail(err, TLB_ERR_ARGUMENT, "unknown program '%.100s'", name);
}

uint32_t tlb_program_samples(tlb_program program) {
    const uint32_t sampling = 1u << TLB_OP_SAMPLE | 1u << TLB_OP_SAMPLE_RAW | 1u << TLB_OP_MIX_FRAMES |
                              1u << TLB_OP_TIMES_EXTRA | 1u << TLB_OP_FOG;
    const tlb_program_info *info = &tlb_programs[program];
    uint32_t samples = 0;
    for (uint32_t i = 0; i < info->step_count; i++)
        samples += info->steps[i].tap_count + (sampling >> info->steps[i].op & 1);
    return samples;
}

void tlb_step_reach(const tlb_step *step, const float params[2], const float light[2], float reach[2]) {
    for (int axis = 0; axis < 2; axis++)
        reach[axis] = (float)tlb_hold(step->reach != 0 ? step->reach * params[1] : light[axis], -64, 64);
}
