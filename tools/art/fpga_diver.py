#!/usr/bin/env python3
"""Writes the bundle of examples/fpga-diver. Needs Pillow, and a built `tilebeam` to pack it."""
import math
import random
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[2]
GREEN, OLIVE, BLUE, PURPLE, TEAL, GREY, SLATE, CORAL, LIME, YELLOW, AZURE, PINK, ICE, WHITE = range(2, 16)
PALETTE = [(rgb >> bit & 1) * 0xAA + (rgb >> 3) * 0x55 for rgb in range(16) for bit in range(3)]
LETTERS = {".": 0, "y": YELLOW, "i": ICE, "c": CORAL, "p": PINK, "w": WHITE}
BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]

# Each colour of a sprite takes one of the ROM's 16 bitmaps.
SPRITES = {
    "sub": """.......yyy...... .......y........ .......y........ .....yyyyy...... .....yyyyyy..... ...yyyyyyyyyyy..
              i.yyyyyyyyyyyyy. i.yyy.iy..iy..iy iyyyyiiy.iiy.iiy i.yyyyyyyyyyyyyy i..yyyyyyyyyyyy. .....yyyyyyyy...""",
    "fish1": """.......ccc...... c....ccccccc.... cc..ccc.cccccc.. ccccccc.cccc.cc. .cccccc.cccccccc ccccccc.cccccc..
                cc..ccc.ccccccc. c....cccccccc... ........cc......""",
    "fish2": """......ccc....... .....ccccccc.... .c..ccc.cccccc.. .cccccc.cccc.cc. ..ccccc.cccccccc .cccccc.cccccccc
                .c..ccc.ccccccc. .....cccccccc... .......cc.......""",
    "jelly1": """...pppppp... .pppppppppp. pp..pppppppp p.pppppppppp pppppppppppp pppppppppppp .p..p..p..p. .p..p..p..p.
                 p..p....p..p p..p....p..p .p..p..p..p. .p..p..p..p. ...p....p...""",
    "jelly2": """....pppp.... ..pppppppp.. .pp.ppppppp. .p.pppppppp. .pppppppppp. .pppppppppp. ..pppppppp.. ..p.p..p.p..
                 ..p.p..p.p.. ..p.p..p.p.. .p..p..p..p. .p..p..p..p. ....p..p....""",
    "pearl": "..wwww.. .wwwwww. ww..wwww ww.wwwww wwwwwwww wwwwwwww .wwwwww. ..wwww..",
    "bubble": ".iii. i...i i...i i...i .iii.",
}


def indexed(width, height, color=0):
    image = Image.new("P", (width, height), color)
    image.putpalette(PALETTE)
    return image


def sprite(art):
    rows = art.split()
    image = indexed(len(rows[0]), len(rows))
    image.putdata([LETTERS[letter] for row in rows for letter in row])
    return image


def water(x, y):
    """A cell has two colours, so each band of rows mixes only two."""
    threshold = (BAYER[y % 4 * 4 + x % 4] + 0.5) / 16
    if y < 40:
        clouds = ((30, 32, 9), (44, 29, 11), (58, 33, 8), (160, 27, 7), (172, 25, 8), (184, 28, 6))
        return WHITE if any(math.hypot(x % 256 - cx, (y - cy) * 1.7) < r for cx, cy, r in clouds) else ICE
    if y < 48:
        return TEAL if y - 40 > 6 - 5 * (1 - abs(math.sin(x * math.pi / 32))) else ICE
    if y < 72:
        return AZURE if (y - 48) / 24 > threshold else TEAL
    if y < 112:
        return BLUE if (y - 72) / 40 > threshold else AZURE
    if y < 216:
        return BLUE
    if y < 224:
        return YELLOW
    return OLIVE if (y - 224) / 20 > threshold else YELLOW


def sea():
    """Twice the screen's width, so that the row table can slide the clouds and the waves."""
    image = indexed(512, 240)
    image.putdata([water(x, y) for y in range(240) for x in range(512)])
    draw, chance = ImageDraw.Draw(image), random.Random(4)
    for column, height in ((1, 9), (2, 6), (4, 4), (11, 3), (19, 5), (20, 8), (29, 10), (30, 7)):
        color = chance.choice((GREEN, LIME))
        for y in range(216 - 8 * height, 216):
            sway = 8 * column + 3 + round(1.6 * math.sin(y * math.pi / 8))
            leaf = y % 8 < 2
            draw.line((max(sway - 2 * leaf * (y // 8 % 2), 8 * column), y,
                       min(sway + 1 + 2 * leaf * (1 - y // 8 % 2), 8 * column + 7), y), color)
    for left, width, height, color in ((48, 32, 16, SLATE), (184, 40, 24, SLATE), (112, 24, 16, PURPLE)):
        draw.pieslice((left, 216 - height, left + width - 1, 214 + height), 180, 360, color)
        for _ in range(width // 3):
            x, y = chance.randrange(left + 2, left + width - 4), chance.randrange(216 - height, 214)
            draw.line((x, y, x + 1, y), BLUE)
    return image


with tempfile.TemporaryDirectory() as folder:
    for name, art in SPRITES.items():
        sprite(art).save(f"{folder}/{name}.png", transparency=0)
    sea().save(f"{folder}/sea.png", transparency=0)
    subprocess.run([ROOT / "build/tilebeam", "bundle", *(f"{folder}/{name}.png" for name in SPRITES), "--background",
                    f"{folder}/sea.png", "-o", ROOT / "examples/fpga-diver", "--group", "game"], check=True)
