#!/usr/bin/env python3
"""Writes the sheet of examples/slopes. Needs Pillow."""
from pathlib import Path

from PIL import Image, ImageDraw

GRASS, MOSS, EARTH, CLAY = (122, 199, 96), (66, 148, 84), (112, 76, 66), (134, 94, 74)
WOOD, BARK, INK, CREAM = (214, 160, 96), (150, 102, 66), (48, 36, 56), (255, 244, 220)
FOX, GOLD, AMBER, PLUM = (238, 124, 60), (255, 216, 84), (214, 146, 48), (156, 96, 190)

sheet = Image.new("RGBA", (16 * 16, 16))
tiles = iter(range(16))


def add(paint, *arguments):
    tile = Image.new("RGBA", (16, 16))
    paint(ImageDraw.Draw(tile), *arguments)
    sheet.paste(tile, (16 * next(tiles), 0))


def ground(draw, left, right):
    """Heights at the tile's two edges, as `phy.tiles` takes them. Above 16 the grass is in the tile above."""
    for x in range(16):
        for y in range(16):
            depth = y + 0.5 - (16 - left - (right - left) * (x + 0.5) / 16)
            if depth >= 0:
                soil = CLAY if (x * 7 + y * 13) % 23 < 2 else EARTH
                draw.point((x, y), GRASS if depth < 3 else MOSS if depth < 4 + x % 3 else soil)


def ledge(draw):
    draw.rectangle((0, 0, 15, 4), WOOD)
    draw.line((0, 4, 15, 4), BARK)
    draw.line((15, 0, 15, 4), BARK)


def fox(draw, stride):
    draw.polygon(((0, 7), (4, 10), (4, 13), (1, 11)), FOX)
    draw.rectangle((0, 7, 1, 8), CREAM)
    draw.rounded_rectangle((4, 4, 12, 13), 2, FOX)
    draw.polygon(((5, 4), (5, 1), (8, 4)), FOX)
    draw.polygon(((9, 4), (11, 1), (12, 5)), FOX)
    draw.rectangle((9, 8, 13, 9), CREAM)
    draw.rectangle((8, 10, 11, 12), CREAM)
    draw.point(((10, 6), (14, 8)), INK)
    draw.rectangle((5 - stride, 14, 6 - stride, 15), INK)
    draw.rectangle((9 + stride, 14, 10 + stride, 15), INK)


def coin(draw, half):
    draw.ellipse((7 - half, 3, 8 + half, 12), GOLD, AMBER)


def blob(draw, top):
    draw.pieslice((1, top, 14, 30 - top), 180, 360, PLUM)
    draw.point(((5, top + 4), (10, top + 4)), CREAM)


for heights in ((16, 16), (99, 99), (0, 16), (0, 8), (8, 16), (16, 32)):
    add(ground, *heights)
add(ledge)
for stride in (0, 2, -1):
    add(fox, stride)
for half in (4, 2, 0):
    add(coin, half)
for top in (6, 8):
    add(blob, top)
add(ground, 16, 24)
sheet.save(Path(__file__).resolve().parents[2] / "examples/slopes/sheet.png")
