/* Mixing a frame, and decoding music. */
#include "feature.h"

#include "sound/mixer.h"

#include <stdio.h>

enum { FRAME = TLB_MIX_RATE / 60 };

static void mix_frame(void *mixer) {
    int16_t out[FRAME * 2];
    tlb_mixer_mix(mixer, out, FRAME);
}

static double time_voices(const tlb_sound *sound, int count, tlb_fixed pitch) {
    tlb_mixer mixer;
    tlb_mixer_start(&mixer);
    for (int i = 0; i < count; i++)
        tlb_mixer_play(&mixer, &(tlb_play_desc){
                                   sound, {TLB_ONE / 8, 0, pitch, false}, .start = i * 999, .loop_end = sound->length});
    return bench_time(mix_frame, &mixer);
}

static void load(void *path) {
    tlb_loader loader = {tlb_disk_files(), tlb_heap_allocator()};
    tlb_sound sound;
    bench_check(tlb_sound_load(&loader, path, &sound, &bench_error));
    tlb_sound_release(loader.allocator, &sound);
}

void bench_feature_sound(const bench_run *run) {
    uint64_t random = run->seed;
    tlb_sound sound;
    bench_check(tlb_sound_create(tlb_heap_allocator(), "noise", TLB_MIX_RATE, 2, TLB_MIX_RATE, &sound, &bench_error));
    for (int32_t i = 0; i < sound.length * 2; i++)
        sound.samples[i] = (int16_t)bench_between(&random, INT16_MIN, INT16_MAX);
    bench_row(run, "mix a frame", "silence", time_voices(&sound, 0, TLB_ONE), NULL, 0);
    bench_row(run, "mix a frame", "1 stereo voice", time_voices(&sound, 1, TLB_ONE), NULL, 0);
    double plain = time_voices(&sound, TLB_VOICES, TLB_ONE);
    bench_row(run, "mix a frame", "32 stereo voices", plain, NULL, 0);
    bench_row(run, "mix a frame", "32, resampled", time_voices(&sound, TLB_VOICES, TLB_ONE * 9 / 7), "unchanged",
              plain);
    tlb_sound_release(tlb_heap_allocator(), &sound);

    char music[] = SOURCE_FOLDER "/examples/demo/sounds/flight.ogg", out[TLB_PATH_SIZE];
    snprintf(out, sizeof out, "%s/flight.wav", run->folder);
    bench_row(run, "decode Vorbis", "26 s, mono, 22 kHz", bench_time(load, music), "oggdec",
              bench_time_program((const char *[]){"oggdec", "--quiet", "-o", out, music, NULL}));
}
