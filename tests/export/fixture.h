#ifndef TEST_EXPORT_FIXTURE_H
#define TEST_EXPORT_FIXTURE_H

#include "support.h"

/* A new copy of tests/export/game, with the files that it takes from the examples. */
const char *every_kind_of_file(void);
/* A new game on `open`, with the examples' outline font as rounded.ttf. */
const char *game_with_font(const char *main);
/* Exports it into a new folder, or fails the test. */
const char *exported(const char *game, const char *target);
/* What it prints, its hashes and its sound. */
const char *all_that_shows(const char *game, const char *frames);

#endif
