/* What the firmware needs of its board. docs/lcd.md has a driver for a real panel. */
#ifndef BOARD_H
#define BOARD_H

#include <tilebeam/lcd.h>

void board_start(void);
/* Microseconds since the panel's last tearing-effect pulse. */
uint32_t board_time_us(void);
void board_send(const tlb_strip *strip, const uint16_t *pixels);
/* Gives the exit status. */
int board_stop(tlb_status status);

#endif
