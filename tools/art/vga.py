#!/usr/bin/env python3
"""Draws and packs the art of examples/vga. It needs Pillow and a built `tilebeam`."""
import itertools

from dusk import CREAM, GOLD, GREEN, PINK, RED, TEAL, VIOLET, balloon, pack, scenery, shore

sprites = scenery()
pairs = list(itertools.permutations((RED, GOLD, TEAL, CREAM, VIOLET, PINK, GREEN), 2))
for number in range(24):
    sprites[f"balloon_{number}"] = balloon(50, *pairs[number * 11 % len(pairs)], gores=5 + number % 3 * 2)
pack("vga", sprites, shore(320))
