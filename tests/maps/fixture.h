/* Maps small enough to work out by hand. A pixel is a letter, which is its red channel; "." is a hole.
 *
 *   tiles.png   1: ab  2: ee  3: ff  4: g.      tall.png   hh      wide.png   klmn
 *                  cd     ee     ff     .g                 ii                 opqr
 *                                                          jj
 *                                                          jj                                       */
#ifndef MAPS_FIXTURE_H
#define MAPS_FIXTURE_H

#include "support.h"
#include "tilebeam/assets/maps.h"
#include "tilebeam/map_view.h"

/* Holds the three images. */
const char *fixture_folder(void);
const char *fixture_write(const char *name, const char *text);
/* The same, with each ' written as ". */
const char *fixture_write_json(const char *name, const char *text);

#define TILESET "<tileset firstgid='1' name='rock' tilewidth='2' tileheight='2'><image source='tiles.png'/></tileset>"
#define TALL_TILESET                                                                                                   \
    "<tileset firstgid='5' name='tall' tilewidth='2' tileheight='4'><image source='tall.png'/></tileset>"
#define LAYER(ids) "<layer name='ground'><data encoding='csv'>" ids "</data></layer>"
/* Writes a map of 2x2-pixel cells, unless `attributes` has a tilewidth. `body` starts on line 2. */
const char *fixture_tmx(int columns, int rows, const char *attributes, const char *body);

tlb_status fixture_try(const char *path, const char *level, tlb_map **out);
/* It lasts until the next is loaded. */
tlb_map *fixture_load(const char *path);
#define assert_map_refused(path, part) assert_refused(fixture_try(path, NULL, &(tlb_map *){NULL}), part)

typedef struct fixture_shot {
    tlb_rect camera; /* empty for the map's bounds */
    uint64_t milliseconds;
} fixture_shot;
/* On a clear background. It lasts until the next is drawn. */
tlb_image fixture_draw(const tlb_map *map, fixture_shot shot);
/* Rows of letters, parted by "/". */
const char *fixture_letters(const tlb_image *image);
const char *fixture_picture(const tlb_map *map, fixture_shot shot);
#define assert_picture(map, letters) assert_string_equal(fixture_picture(map, (fixture_shot){{0}}), letters)
#define assert_draws(path, letters) assert_picture(fixture_load(path), letters)

/* Fails each allocation in turn while loading and showing a map. Nothing may leak. */
void assert_survives_no_memory(const char *path);

#endif
