#include "support.h"

#include "sound/queue.h"
#include "sound/tone.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 8820 };
static int16_t source[LENGTH * 2], out[LENGTH * 2];
static tlb_mixer mixer;

static tlb_sound sine(double frequency, int32_t rate, double size) {
    for (int i = 0; i < LENGTH; i++)
        source[i] = (int16_t)lround(size * sin(2 * M_PI * frequency * i / rate));
    tlb_mixer_start(&mixer);
    return (tlb_sound){source, LENGTH, 1, rate, 0, LENGTH};
}

static tlb_sound level(int16_t value, int32_t length) {
    for (int i = 0; i < length; i++)
        source[i] = value;
    tlb_mixer_start(&mixer);
    return (tlb_sound){source, length, 1, TLB_MIX_RATE, 0, length};
}

static tlb_play_desc plainly(const tlb_sound *sound) {
    return (tlb_play_desc){.sound = sound, .settings = {.volume = TLB_ONE, .pitch = TLB_ONE}};
}

static int largest_step(size_t length) {
    int largest = abs(out[0]);
    for (size_t i = 2; i < 2 * length; i++)
        largest = abs(out[i] - out[i - 2]) > largest ? abs(out[i] - out[i - 2]) : largest;
    return largest;
}

static void a_sound_passes_unchanged_but_for_its_pan(void **state) {
    (void)state;
    tlb_sound sound = sine(1000, TLB_MIX_RATE, 32767);
    tlb_play_desc desc = plainly(&sound);
    desc.settings.pan = -TLB_ONE / 2;
    tlb_mixer_play(&mixer, &desc);
    tlb_mixer_mix(&mixer, out, LENGTH);
    for (size_t i = 0; i < LENGTH; i++) {
        assert_int_equal(out[2 * i], source[i]);
        assert_int_equal(out[2 * i + 1], (int)floor(source[i] / 2.0));
    }
}

static void rate_and_pitch_follow_the_true_wave(void **state) {
    (void)state;
    tlb_sound sound = sine(500, 22050, 20000);
    tlb_play_desc desc = plainly(&sound);
    desc.settings.pitch = TLB_ONE * 5 / 4;
    tlb_mixer_play(&mixer, &desc);
    tlb_mixer_mix(&mixer, out, LENGTH);
    for (size_t i = 4; i < LENGTH; i++)
        require(fabs(out[2 * i] - 20000 * sin(2 * M_PI * 625 * i / TLB_MIX_RATE)) < 4, "sample %zu", i);
}

static void a_loop_has_no_seam_at_any_rate(void **state) {
    (void)state;
    /* A cycle is 80 samples, so the loop holds three. */
    tlb_sound sound = sine(400, 32000, 20000);
    memset(source + 350, 0x7f, 100);
    tlb_play_desc desc = plainly(&sound);
    desc.loop_start = 110;
    desc.loop_end = 350;
    tlb_mixer_play(&mixer, &desc);
    tlb_mixer_mix(&mixer, out, LENGTH);
    for (size_t i = 4; i < LENGTH; i++)
        require(fabs(out[2 * i] - 20000 * sin(2 * M_PI * 400 * i / TLB_MIX_RATE)) < 4, "sample %zu", i);
}

static void nothing_clicks(void **state) {
    (void)state;
    for (int change = 0; change < 6; change++) {
        tlb_sound sound = level(30000, change ? LENGTH : 1500);
        tlb_play_desc desc = plainly(&sound);
        tlb_voice *voice = tlb_mixer_play(&mixer, &desc);
        tlb_mixer_mix(&mixer, out, 1000);
        assert_int_equal(out[1998], 30000);
        if (change == 1)
            tlb_mixer_stop(&mixer, voice, 0);
        if (change == 2 || change == 3)
            tlb_mixer_set(&mixer, voice, (tlb_voice_settings){.pitch = TLB_ONE, .paused = change == 3}, 0);
        if (change == 4)
            tlb_mixer_set_volume(&mixer, TLB_EFFECTS, 0);
        if (change == 5)
            tlb_mixer_forget(&mixer, &sound);
        tlb_mixer_mix(&mixer, out + 2000, 2000);
        assert_in_range(largest_step(3000), 100, 30000 / 60);
        assert_int_equal(out[5998], 0);
    }
}

static void a_loud_mix_keeps_its_shape(void **state) {
    (void)state;
    tlb_sound sound = sine(441, TLB_MIX_RATE, 30000);
    tlb_play_desc desc = plainly(&sound);
    for (int i = 0; i < TLB_VOICES; i++)
        tlb_mixer_play(&mixer, &desc);
    tlb_mixer_mix(&mixer, out, LENGTH);
    int clipped = 0;
    for (size_t i = 100; i < LENGTH; i++)
        clipped += abs(out[2 * i]) > 32700;
    /* Clipping would flatten 97 samples of each 100. */
    assert_in_range(clipped, 1, LENGTH / 4);
}

static void the_oldest_effect_gives_way_and_music_does_not(void **state) {
    (void)state;
    tlb_sound sound = level(1, 100);
    tlb_play_desc desc = plainly(&sound), music = desc, loop = desc;
    music.bus = TLB_MUSIC;
    loop.loop_end = 100;
    tlb_mixer_play(&mixer, &music);
    tlb_mixer_play(&mixer, &loop);
    for (int i = 0; i < TLB_VOICES - 1; i++)
        tlb_mixer_play(&mixer, &desc);
    for (int id = 1; id <= TLB_VOICES + 1; id++)
        assert_int_equal(tlb_mixer_find(&mixer, id) != NULL, id != 3);
}

static void the_size_of_a_call_changes_nothing(void **state) {
    (void)state;
    static int16_t pieces[LENGTH * 2];
    test_random random = {1};
    for (size_t i = 0; i < COUNT_OF(source); i++)
        source[i] = (int16_t)test_next(&random);
    for (int round = 0; round < 20; round++) {
        tlb_sound sounds[8];
        tlb_mixer_start(&mixer);
        for (size_t i = 0; i < COUNT_OF(sounds); i++) {
            int32_t length = test_between(&random, 1, i % 2 ? 5 : LENGTH);
            sounds[i] = (tlb_sound){source, length, test_between(&random, 1, 2), test_between(&random, 1000, 96000)};
            tlb_play_desc desc = {&sounds[i], .start = test_between(&random, 0, length)};
            desc.settings.volume = test_between(&random, 0, TLB_MAX_VOLUME * TLB_ONE);
            desc.settings.pitch = test_between(&random, TLB_ONE / 16, TLB_ONE << test_between(&random, 0, 4));
            desc.fade = test_between(&random, 0, 1) * 700;
            desc.loop_start = test_between(&random, 0, length - 1);
            desc.loop_end = test_chance(&random, 50) ? test_between(&random, desc.loop_start + 1, length) : 0;
            tlb_mixer_play(&mixer, &desc);
        }
        tlb_mixer twin = mixer;
        tlb_mixer_mix(&mixer, out, LENGTH);
        for (size_t done = 0; done < LENGTH; done += 21)
            tlb_mixer_mix(&twin, pieces + 2 * done, 21);
        assert_memory_equal(out, pieces, sizeof out);
    }
}

static void the_queue_bounds_its_delay_and_never_clicks(void **state) {
    (void)state;
    static tlb_sound_queue queue;
    level(20000, LENGTH);
    tlb_sound_queue_add(&queue, source, TLB_QUEUE_START - 1);
    tlb_sound_queue_take(&queue, out, 100);
    assert_int_equal(largest_step(100), 0);
    tlb_sound_queue_add(&queue, source, 1);
    tlb_sound_queue_take(&queue, out, 1000);
    assert_int_equal(out[1998], 20000);
    level(-20000, LENGTH);
    for (int i = 0; i < 10; i++)
        tlb_sound_queue_add(&queue, source, 4000);
    tlb_sound_queue_take(&queue, out + 2000, TLB_QUEUE_MOST + 1000);
    assert_int_equal(out[4000], -20000);
    assert_int_equal(out[2 * (size_t)(TLB_QUEUE_MOST + 1999)], 0);
    assert_in_range(largest_step(TLB_QUEUE_MOST + 2000), 100, 40000 / 60);
}

static void tones_have_their_pitch(void **state) {
    (void)state;
    assert_true(tlb_note_frequency("A4", 2) == 440);
    assert_true(fabs(tlb_note_frequency("c4", 2) - 261.626) < 0.001);
    assert_true(tlb_note_frequency("Bb3", 3) == tlb_note_frequency("A#3", 3));
    assert_true(tlb_note_frequency("H4", 2) < 0);
    for (int wave = TLB_SQUARE; wave < TLB_NOISE; wave++) {
        tlb_tone_write(&(tlb_tone){wave, 440, .duty = 0.25, .volume = 1, .length = LENGTH}, out);
        int falls = 0, sum = 0;
        for (int i = 1; i < LENGTH; sum += out[i++])
            falls += out[i - 1] > 0 && out[i] <= 0;
        assert_int_equal(falls, 88);
        assert_true(abs(sum / LENGTH) < 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_passes_unchanged_but_for_its_pan),
        cmocka_unit_test(rate_and_pitch_follow_the_true_wave),
        cmocka_unit_test(a_loop_has_no_seam_at_any_rate),
        cmocka_unit_test(nothing_clicks),
        cmocka_unit_test(a_loud_mix_keeps_its_shape),
        cmocka_unit_test(the_oldest_effect_gives_way_and_music_does_not),
        cmocka_unit_test(the_size_of_a_call_changes_nothing),
        cmocka_unit_test(the_queue_bounds_its_delay_and_never_clicks),
        cmocka_unit_test(tones_have_their_pitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
