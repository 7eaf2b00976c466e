#!/usr/bin/env python3
"""Makes the music and the effects of examples/demo."""
import pathlib

from band import (DRUMS, FLUTE, PULSE, SAW, SQUARE, blast, chords, instrument, jingle, layered, song, sweep, write)

FOLDER = pathlib.Path(__file__).resolve().parents[2] / "examples/demo/sounds"
lead = instrument(PULSE, decay=1.2, vibrato=0.007)
bass = instrument(SAW, decay=3, dulling=5)
harp = instrument(SQUARE, decay=9, ring=0.1, dulling=3)
pad = instrument(FLUTE, attack=0.25, ring=0.3)

FLIGHT = "Dm Bb F C Dm Bb Gm A Bb C Am Dm Gm Bb A A"
write(FOLDER / "flight.ogg", song(0.2, 128, [
    (lead, """D5 - - A4 D5 E5 F5 - | F5 - - D5 Bb4 - D5 - | C5 - - A4 C5 F5 A5 - | G5 - - - E5 - C5 - |
              D5 - - A4 D5 E5 F5 - | Bb5 - - A5 G5 - F5 - | G5 - D5 - G5 A5 Bb5 G5 | A5 - - - - - . . |
              D6 - - - Bb5 - F5 - | G5 - - A5 G5 - E5 - | C6 - - - A5 - E5 - | F5 - - G5 F5 E5 D5 - |
              Bb4 - D5 - G5 - Bb5 - | A5 - - G5 F5 - D5 - | E5 - - - A5 - - - | G5 - F5 - E5 - C#5 -""", 0.3, 0.25),
    (bass, chords(FLIGHT, "00300323", 2), 0.36, 0), (harp, chords(FLIGHT, "02342342", 3), 0.11, 0.3),
    (pad, chords(FLIGHT, "1-------", 4), 0.07, 0), (DRUMS, "k h s h k k s h " * 15 + "k s . s k s s s", 0.42, 0),
]), 0.55)

BATTLE = "Dm Dm Eb Dm Gm Gm Bb A"
write(FOLDER / "airship.ogg", song(0.165, 64, [
    (lead, """D5 - . D5 F5 - D5 - | G#5 - A5 - F5 - D5 - | Eb5 - . Eb5 G5 - Bb5 - | A5 - - - - - . . |
              G5 - . G5 Bb5 - G5 - | C#6 - D6 - Bb5 - G5 - | F5 - Bb5 - D6 - Bb5 - | C#6 - A5 - E5 - C#5 -""",
     0.28, 0.2),
    (bass, chords(BATTLE, "00300300", 2), 0.42, 0), (harp, chords(BATTLE, "32103210", 4), 0.09, 0),
    (DRUMS, "k h s k k h s s " * 8, 0.48, 0),
]), 0.55)

write(FOLDER / "victory.ogg", song(0.16, 32, [
    (lead, "A4 D5 F#5 A5 - - F#5 - | G5 - Bb5 - D6 - Bb5 - | C6 - - G5 C6 - E6 - | D6 - - - - - - -", 0.3, 0.3),
    (bass, chords("D Gm C", "0-0-2-3-", 2) + " D2 - - - - - - -", 0.36, 0),
    (harp, chords("D Gm C D", "01234543", 3), 0.14, 0.3), (DRUMS, "k . s . k k s s " * 3 + "k", 0.4, 0),
], loops=False), 0.5)
write(FOLDER / "defeat.ogg", song(0.22, 16, [
    (lead, "A5 - F5 - E5 - C#5 - D5 - - - - - - -", 0.3, 0.3), (bass, "Bb2 - - - A2 - - - D2 - - - - - - -", 0.4, 0),
], loops=False), 0.5)

for name, sound, peak in (
        ("shot", sweep(0.08, 1500, 420, PULSE, 22), 0.13), ("hit", blast(0.06, 7000), 0.22),
        ("burst", blast(0.35, 3500), 0.4), ("orb", sweep(0.14, 260, 620, FLUTE, 8), 0.14),
        ("crash", layered(blast(0.7, 2500), 0.3 * sweep(0.6, 700, 70, SAW, 3)), 0.5),
        ("medal", jingle(harp, 0.055, "D5 A5 D6 A6"), 0.3)):
    write(FOLDER / f"{name}.wav", sound, peak)
