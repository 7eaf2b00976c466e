#!/usr/bin/env python3
"""Draws the art of examples/prometeu and examples/effects. It needs Pillow."""
import math
import pathlib
import random

from PIL import Image, ImageDraw

EXAMPLES = pathlib.Path(__file__).resolve().parents[2] / "examples"
BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)
chance = random.Random(4)


def ramp(text):
    return [tuple(bytes.fromhex(word)) + (255,) for word in text.split()]


def shade(colors, level, x, y):
    """The colour `level` of the way along a ramp, dithered."""
    place = level * (len(colors) - 1) + BAYER[x % 4 + y % 4 * 4] / 16
    return colors[max(0, min(len(colors) - 1, int(place)))]


def paint(width, height, color_at):
    image = Image.new("RGBA", (width, height))
    image.putdata([color_at(x, y) or (0, 0, 0, 0) for y in range(height) for x in range(width)])
    return image


def from_text(text, key):
    rows = text.split()
    return paint(len(rows[0]), len(rows), lambda x, y: key.get(rows[y][x]))


def sheet(tiles):
    image = Image.new("RGBA", (tiles[0].width * len(tiles), tiles[0].height))
    for place, tile in enumerate(tiles):
        image.paste(tile, (place * tile.width, 0))
    return image


def save(image, name, first=()):
    """Indexed, with the hole at 0 and the colours `first` from 1 on, where the games look for them."""
    colors = list(dict.fromkeys([(0, 0, 0, 0), *first, *image.getdata()]))
    index = {color: place for place, color in enumerate(colors)}
    indexed = Image.new("P", image.size)
    indexed.putpalette([channel for color in colors for channel in color[:3]])
    indexed.putdata([index[color] for color in image.getdata()])
    indexed.save(EXAMPLES / name, transparency=0, optimize=False)


def waves(width, *parts):
    """A wavy line that repeats every `width`, from (turns, height) pairs."""
    phases = [chance.random() for _ in parts]
    return lambda x: sum(height * math.sin(2 * math.pi * (turns * x / width + phase))
                         for (turns, height), phase in zip(parts, phases))


def mountains(width, height, base, rise, colors):
    ridge = waves(width, (2, rise), (5, rise / 2), (11, rise / 5), (29, rise / 14))

    def color_at(x, y):
        depth = y - base + ridge(x)
        lit = ridge(x + 2 + depth * 0.7) > ridge(x - 2 + depth * 0.7)
        return depth >= 0 and shade(colors, max(0, 1 - depth / 45) * (1 if lit else 0.45), x, y)

    return paint(width, height, color_at)


def pine(height, colors):
    def color_at(x, y):
        dx, down = x - height // 3, y / height
        reach = down * height * 0.2 + y % (height // 5) * 0.55 * (0.4 + down)
        if down > 0.88:
            return abs(dx) <= height // 24 and colors[0]
        return abs(dx) <= reach and shade(colors, 0.4 - dx / (reach + 1) * 0.45, x, y)

    return paint(height // 3 * 2 + 1, height, color_at)


def forest(width, height, count, tallest, colors):
    image = Image.new("RGBA", (width, height))
    for _ in range(count):
        tree, x = pine(chance.randint(tallest // 2, tallest), colors), chance.randrange(width)
        for turn in (-width, 0):
            image.paste(tree, (x + turn, height - tree.height + 2), tree)
    ImageDraw.Draw(image).rectangle((0, height - 5, width, height), colors[0])
    return image


def sky(width, height, colors, sun, radius, sun_colors):
    def color_at(x, y):
        away = math.dist((x, y), sun)
        if away < radius:
            return shade(sun_colors, 0.55 + (sun[1] - y) / radius / 2, x, y)
        if chance.random() < 0.006 * (1 - 2 * y / height):
            return sun_colors[-1]
        return shade(colors, y / height * 0.85 + 0.35 * max(0, 1 - (away - radius) / 50) ** 2, x, y)

    return paint(width, height, color_at)


def speckled(colors, level=0.5, spread=0.5):
    return paint(16, 16, lambda x, y: shade(colors, level + (chance.random() - 0.5) * spread, x, y))


FOX = """
    ................ ..........o...o. .........oao.oao .........oaaoaao .oo......oaaaaao owwo....oaaaeaae
    owwao...oaaawwwo oaaaoooooaawwwwo .oaaaaaaaaawwoo. .obaaaaaaaawwo.. ..obbaaaaaawo... ...oobbbbbbbo...
"""
FOX_LEGS = ("....obo...obo... ....obo...obo... ....oeo...oeo... .....o.....o....",
            "...obbo...obbo.. ..obbo.....obbo. ..oeo.......oeo. ...o.........o..",
            ".....obo.obo.... ......obobo..... ......oeoeo..... .......o.o......")
LANTERN = """
    ......oooo...... .....obbbbo..... ....obbbbbbo.... .....oyyyyo..... .....oywwyo..... .....oywwyo.....
    .....oyyyyo..... ......oooo...... .......ob....... .......ob....... .......ob....... .......ob.......
    .......ob....... .......ob....... ......oobb...... .....ooobbb.....
"""
ICONS = (".rr.rr.. rwrrrrr. rrrrrrr. rrrrrrr. .rrrrr.. ..rrr... ...r.... ........",
         "...y.... ..ywy... .ywwwy.. ..ywy... ...y.... ........ ........ ........",
         "...o.... ..o.o... .o...o.. ..o.o... ...o.... ........ ........ ........")
SHIP = """
    ...........oo........... ..........owwo.......... .........owccwo......... .........owccwo.........
    ..o.....orwccwro.....o.. .oro...orrwwwwrro...oro. .oro.oorrrwwwwrrroo.oro. .orrorrrrrrwwrrrrrrorro.
    owrrrrrrbbbbbbbbrrrrrrwo owbbbbbboyyooyyobbbbbbwo .ooooooo.yy..yy.ooooooo.
"""
KEY = dict(zip("oabweyrc", ramp("241428 f07830 a84828 fff4e0 100818 ffd060 e83858 58c8f0")))


def prometeu():
    night = sky(320, 192, ramp("0c0c28 141c48 203068 34508c 5078a8"), (240, 44), 17, ramp("b8c8e8 e0e8f8 fffff0"))
    night.alpha_composite(mountains(320, 192, 100, 15, ramp("1c2850 283c70 405c98")))
    save(night, "prometeu/sky.png")
    save(forest(384, 96, 46, 84, ramp("0c1c30 102c40 1c4454")), "prometeu/forest.png")

    soil, grass = ramp("201830 302438 443040"), ramp("184840 287850 58b060")
    earth, turf = speckled(soil, 0.35, 0.9), speckled(soil, 0.5, 0.9)
    edge = [chance.randint(3, 6) for _ in range(16)]
    turf.alpha_composite(paint(16, 16, lambda x, y: y < edge[x] and shade(grass, 1 - y / 5, x, y)))
    blades = [chance.randint(7, 15) for _ in range(16)]
    tuft = paint(16, 16, lambda x, y: x % 2 and y >= blades[x] and shade(grass, (17 - y) / 10, x, y))
    wood = ramp("302028 68442c a07040")
    bridge = paint(16, 16, lambda x, y: y < 5 and shade(wood, 0 if x % 4 == 3 else 1 - y / 5, x, y))
    blue = ramp("2050b0 3878d8 a0e0ff")
    ripple = paint(16, 16, lambda x, y: y > 8.5 + math.sin(x * math.pi / 8) and shade(blue, 3.4 - y / 4, x, y))
    water = paint(16, 16, lambda x, y: blue[0])
    foxes = [from_text(FOX + legs, KEY) for legs in FOX_LEGS]
    save(sheet([turf, earth, tuft, bridge, ripple, water, from_text(LANTERN, KEY), *foxes]), "prometeu/tiles.png")
    warm = ramp("000000 281400 583010 a06820")
    save(paint(32, 32, lambda x, y: shade(warm, 1 - math.dist((x, y), (15.5, 15.5)) / 16, x, y)), "prometeu/halo.png")
    save(sheet([from_text(icon, {**KEY, "o": (112, 136, 184, 255)}) for icon in ICONS]), "prometeu/icons.png")


def falls():
    """Indices 1..8 fall, and 9..16 ripple."""
    falling = ramp("2868b8 3880cc 50a0e0 80c8f0 d8f4ff 98d4f4 58a8e4 3478c4")
    rippling = ramp("184c90 1c58a0 2468b0 3888cc 88d0f0 3080c4 2060a8 185094")
    rock, moss = ramp("14182c 242c44 384058 586078"), ramp("143830 206040 48984c")
    streaks = [chance.random() * 8 for _ in range(400)]
    sides, top = waves(240, (2, 4), (7, 2)), waves(400, (3, 7), (13, 3))
    stones = [(chance.randrange(-10, 410), chance.randrange(30, 200)) for _ in range(150)]

    def color_at(x, y):
        aside = abs(x - 200 + sides(y))
        if y > 178 + top(x) / 3:
            return rippling[int(-math.hypot((x - 200) / 4, y - 178) ** 0.9 * 1.3 + streaks[(x // 9 + y * 7) % 400] / 5) % 8]
        if y > 44 and aside < 30 + y / 7:
            foam = y > 160 + streaks[x] * 2
            return falling[chance.randrange(3, 7) if foam else int(streaks[x // 2] + math.sqrt(y - 44) * 2.2) % 8]
        if y < 44 + top(x) - min(20, aside / 6):
            return None
        first, second = sorted(stones, key=lambda at: math.hypot((at[0] - x) / 1.6, at[1] - y))[:2]
        crack = math.hypot((second[0] - x) / 1.6, second[1] - y) - math.hypot((first[0] - x) / 1.6, first[1] - y)
        level = (0.5 + (first[1] - y) / 22) * min(1, crack / 2.5)
        return shade(moss, level * 3 - 2, x, y) if level > 0.78 else shade(rock, level, x, y)

    save(paint(400, 240, color_at), "effects/falls.png", falling + rippling)


def effects():
    dusk = sky(400, 136, ramp("281858 502878 984088 e06878 ffa870 ffd890"), (250, 66), 22, ramp("ffb860 ffe8a0 fffff0"))
    dusk.alpha_composite(mountains(400, 136, 98, 12, ramp("583078 784088 c06890")))
    dusk.alpha_composite(forest(400, 48, 36, 44, ramp("201440 301c50 502c68")), (0, 88))
    save(dusk, "effects/shore.png")
    save(mountains(800, 48, 28, 12, ramp("7898c8 88a8d8 e8f0ff")), "effects/horizon.png")

    green, blue = ramp("308848 48a450 68c060"), ramp("2870c8 3890e0 a0e0ff")
    grass, meadow = speckled(green), speckled(green, 0.3)
    for _ in range(3):
        ImageDraw.Draw(meadow).point((chance.randrange(16), chance.randrange(16)), KEY[chance.choice("wyr")])
    road, sand = speckled(ramp("505468 606478"), 0.5, 1), speckled(ramp("d8b878 f0dca0"))
    kerb, line = (paint(16, 16, lambda x, y, pair=pair: KEY[pair[(x // 8 + y // 8) % 2]]) for pair in ("rw", "ow"))
    seas = [paint(16, 16, lambda x, y, step=step: shade(
        blue, 0.2 + max(0, math.sin((y + step * 2) * math.pi / 4 + math.sin(x * math.pi / 8))) ** 6 * 0.6, x, y))
        for step in range(4)]
    save(sheet([grass, meadow, road, kerb, line, sand, *seas]), "effects/ground.png")
    save(pine(48, ramp("184030 206840 40984c 80c860")), "effects/tree.png")
    save(from_text(SHIP, KEY), "effects/ship.png")
    falls()


prometeu()
effects()
