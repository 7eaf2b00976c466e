/* A board with no panel, for QEMU or a desktop. It prints a hash of all that was sent, and how much stack was used. */
#include "board.h"

#include <stdio.h>

static uint32_t hash = 0x811C9DC5u;

static void print(const char *label, uint32_t number) {
    char digits[11] = "", *first = digits + 10;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    fputs(label, stdout);
    puts(first);
}

#ifdef BOARD_STACK_BYTES
/* picolibc's linker script puts the stack at the top of RAM. */
extern uint8_t __stack[];
enum { PAINT = 0xA5 };

static volatile uint8_t *stack_bottom(void) {
    return (volatile uint8_t *)((uintptr_t)__stack - BOARD_STACK_BYTES);
}

void board_start(void) {
    uintptr_t in_use = (uintptr_t)__builtin_frame_address(0) - 64;
    for (volatile uint8_t *at = stack_bottom(); (uintptr_t)at < in_use; at++)
        *at = PAINT;
}

static bool stack_held(void) {
    uint32_t untouched = 0;
    while (stack_bottom()[untouched] == PAINT)
        untouched++;
    print("stack ", BOARD_STACK_BYTES - untouched);
    return untouched >= 64;
}
#else
void board_start(void) {}

static bool stack_held(void) {
    return true;
}
#endif

uint32_t board_time_us(void) {
    return 0;
}

void board_send(const tlb_strip *strip, const uint16_t *pixels) {
    hash = (hash ^ (uint32_t)(strip->area.y << 16 | strip->area.x)) * 0x01000193u;
    for (int32_t i = 0; i < strip->area.width * strip->area.height; i++)
        hash = (hash ^ pixels[i]) * 0x01000193u;
}

int board_stop(tlb_status status) {
    print("status ", status);
    print("hash ", hash);
    return !stack_held() || status != TLB_OK;
}
