#!/usr/bin/env python3
"""Writes the bundle of examples/msx2-shooter. Needs Pillow."""
import json
import math
import random
from pathlib import Path

from PIL import Image, ImageDraw

GAME = Path(__file__).resolve().parents[2] / "examples" / "msx2-shooter"

# Red, green and blue in the chip's eight levels.
LEVELS = ["000", "001", "013", "135", "467", "664", "542", "252", "141", "031", "223", "445", "611", "740", "772", "777"]
HOLE, INK, DEEP, SEA, FOAM, SAND, EARTH, GRASS, FIELD, FOREST, IRON, STEEL, RED, ORANGE, YELLOW, WHITE = range(16)
PALETTE = [round(int(level) * 255 / 7) for color in LEVELS for level in color] + [0] * 720
LETTERS = {".": HOLE, "k": INK, "b": SEA, "f": FOAM, "i": IRON, "s": STEEL, "r": RED, "o": ORANGE, "y": YELLOW, "w": WHITE}

# Left halves.
SHIP = """.......k ......kw ......kw .....ksw .....ksb .....ksf ..k..ksb .krkkwsw
          .krkwwsw .kwwwwsw kwwwswsw kwrrswsw kwrkkssi kkk.kiik .....koy ......ko"""
DART = """kk...... kyk...kk kyok.kis koookiss koorokss .koorrsw .kooorsw ..koorsk
          ...korkf ....kkkf .....ksk .....kss ......ks ......kr .......k ........"""
TANK = """..kkkkkk .kiisiis kiskkkkk kiikrooo kskrrrkk kikrrkss kskrkssw kikrksww
          kskrkiss kikrrkis kskrrrks kiikrrks kiskkkks .kiisiki ..kkkkki ......kk"""
SHOT = ".y yw yw yw oy oy .o .o"
BOLT = ".kk kro koy koy kro .kk"


def indexed(width, height):
    image = Image.new("P", (width, height), HOLE)
    image.putpalette(PALETTE)
    return image


def mirrored(art):
    rows = [row + row[::-1] for row in art.split()]
    image = indexed(len(rows[0]), len(rows))
    image.putdata([LETTERS[letter] for row in rows for letter in row])
    return image


def blast(step):
    image = indexed(16, 16)
    for y in range(16):
        for x in range(16):
            reach = math.hypot(x - 7.5, y - 7.5) + 0.9 * math.sin(5 * math.atan2(y - 7.5, x - 7.5) + step)
            depth = (4.5, 6.5, 7.5, 7.5)[step] - reach
            if 0 <= depth < (9, 9, 4, 1.5)[step]:
                image.putpixel((x, y), (RED, ORANGE, YELLOW, WHITE)[min(3, int(depth / 1.3))])
    return image


def write_sprites():
    regions = {"ship": mirrored(SHIP), "dart": mirrored(DART), "tank": mirrored(TANK), "shot": mirrored(SHOT)}
    regions |= {"bolt": mirrored(BOLT)} | {f"blast{step + 1}": blast(step) for step in range(4)}
    page, places = indexed(16 * len(regions), 16), {}
    for index, (name, image) in enumerate(regions.items()):
        page.paste(image, (16 * index, 0))
        places[name] = [16 * index, 16 - image.height, image.width, image.height]
    page.save(GAME / "game.png", transparency=HOLE)
    (GAME / "game.atlas").write_text(json.dumps({"game.png": places}) + "\n")


def corner_heights(rows):
    """0 is deep water and 3 is high ground. Neighbours differ by at most 1, which keeps the tiles few."""
    heights = [[0] * 17 for _ in range(rows + 1)]
    for y in range(16, rows - 9):
        for x in range(17):
            wave = math.sin(x * 0.42 + 2.2 * math.sin(y * 0.19)) + math.sin(y * 0.37 + 1.7 * math.sin(x * 0.31))
            heights[y][x] = max(0, min(3, round(1.9 + 0.95 * wave)))
    for _ in range(3):
        for y in range(rows + 1):
            for x in range(17):
                near = [h for row in heights[max(y - 1, 0) : y + 2] for h in row[max(x - 1, 0) : x + 2]]
                heights[y][x] = min(heights[y][x], min(near) + 1)
    return heights


def ground(height, x, y):
    height += 0.07 * math.sin(x * math.pi / 4 + 1) * math.sin(y * math.pi / 4 + 2)
    speck, checker = (x % 8, y % 8) in ((1, 2), (2, 2), (5, 6), (6, 6)), (x + y) % 2
    if height < 0.62:
        return SEA if (height > 0.42 and checker) or (speck and (x // 8 + y // 8) % 2 and y % 8 == 2) else DEEP
    if height < 1.42:
        return FOAM if height > 1.28 else SEA
    if height < 1.75:
        return EARTH if speck else SAND
    if height < 2.6:
        return FIELD if speck or (height > 2.42 and checker) else GRASS
    return FOREST if speck else FIELD


def plant_tree(draw, x, y):
    draw.ellipse((x + 3, y + 4, x + 14, y + 15), INK)
    draw.ellipse((x + 1, y + 1, x + 12, y + 12), FOREST)
    draw.ellipse((x + 2, y + 2, x + 9, y + 9), FIELD)
    draw.ellipse((x + 3, y + 3, x + 6, y + 6), GRASS)


def write_land(rows=100):
    heights, land, chance = corner_heights(rows), indexed(256, 16 * rows), random.Random(2)
    for row in range(rows):
        for column in range(16):
            (a, b), (c, d) = heights[row][column : column + 2], heights[row + 1][column : column + 2]
            for y in range(16):
                for x in range(16):
                    u, v = (x + 0.5) / 16, (y + 0.5) / 16
                    height = (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v
                    land.putpixel((16 * column + x, 16 * row + y), ground(height, x, y))
            if a + b + c + d == 12 and chance.random() < 0.45:
                plant_tree(ImageDraw.Draw(land), 16 * column, 16 * row)

    numbers, lines = {bytes(64): 0}, []
    for y in range(0, land.height, 8):
        tiles = (land.crop((x, y, x + 8, y + 8)).tobytes() for x in range(0, 256, 8))
        lines.append(" ".join(str(numbers.setdefault(tile, len(numbers))) for tile in tiles))
    sheet = indexed(256, (len(numbers) + 31) // 32 * 8)
    for tile, number in numbers.items():
        sheet.paste(Image.frombytes("P", (8, 8), tile), (number % 32 * 8, number // 32 * 8))
    sheet.save(GAME / "game-land-tiles.png", transparency=HOLE)
    (GAME / "game-land.map").write_text("\n".join(lines) + "\n")


(GAME / "game.pal").write_bytes(bytes(PALETTE))
write_sprites()
write_land()
