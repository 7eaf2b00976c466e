#!/usr/bin/env python3
"""Makes the music of examples/bramblehop. The game makes its effects itself, from tones."""
import pathlib

from band import DRUMS, FLUTE, chords, instrument, song, write

FOLDER = pathlib.Path(__file__).resolve().parents[2] / "examples/bramblehop/music"
flute = instrument(FLUTE, decay=0.8, attack=0.025, ring=0.05, vibrato=0.008)
marimba = instrument([1, 0, 0, 0.4], decay=10, ring=0.15, dulling=8)
bass = instrument([1, 0.6, 0.3, 0.15], decay=5, dulling=3)

WALK = "G Em C D G Em Am D C D Bm Em C G Am D"
write(FOLDER / "woods.ogg", song(0.215, 128, [
    (flute, """D5 - G5 A5 B5 - G5 . | E5 - G5 - B5 A5 G5 . | E5 G5 C6 - B5 - G5 E5 | A5 - - F#5 D5 - . . |
               D5 - G5 A5 B5 - D6 . | E6 - D6 B5 G5 - B5 . | C6 B5 A5 - E5 - G5 - | F#5 - A5 - D5 - . . |
               G5 - - E5 G5 - C6 - | A5 - - F#5 A5 - D6 - | D6 - B5 - F#5 - A5 - | G5 - - F#5 E5 - . . |
               E5 G5 C6 - E6 - C6 - | D6 - B5 - G5 - B5 - | A5 - C6 - B5 A5 G5 - | F#5 - E5 F#5 A5 - . .""",
     0.24, 0.25),
    (marimba, chords(WALK, "0.23.432", 3), 0.22, 0.15), (bass, chords(WALK, "0-.02-3.", 2), 0.34, 0),
    (DRUMS, "k . h h s . h . k k h . s . h h " * 8, 0.22, 0),
]), 0.55)
write(FOLDER / "home.ogg", song(0.15, 32, [
    (flute, "G5 B5 D6 G6 - - D6 - | E6 - C6 - E6 - G6 - | F#6 - D6 - E6 - F#6 - | G6 - - - - - - -", 0.24, 0.3),
    (marimba, chords("G C D G", "01234565", 3), 0.26, 0.2),
    (bass, chords("G C D", "0-2-3-2-", 2) + " G2 - - -", 0.34, 0),
], loops=False), 0.55)
