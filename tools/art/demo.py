#!/usr/bin/env python3
"""Draws and packs the art of examples/demo. It needs Pillow and a built `tilebeam`."""
import math
import random

from PIL import Image

from dusk import (CREAM, GOLD, KEY, PINK, RED, STEEL, TEAL, VIOLET, WHITE, ball, balloon, canvas, from_text, logo,
                  outlined, pack, scenery, shore, stamp)

PLANE = """
    ............ghhhhhhhhhg....
    ...........fgggggggggggf...
    .34.........eeeeeeeeeee....
    3343......aa..n.....n......
    33h33....aalk.n.....n......
    23hh33...agg..n.....n......
    223333.44cc4444444444ccd...
    .223333333333333333333ccb..
    fgggg33333hh3333333333ccbq.
    .eee222223hh3322222222bbap.
    ......11222222222222221aa..
    .........fgghhhhhhhhgf.....
    ..........eeeeeeeeeee......
    .................m.........
    ................mnm........
    ................npn........
    .................m.........
"""


def plane(frame):
    image, draw = canvas(28, 17)
    stamp(image, from_text(PLANE, KEY), 0, 0)
    draw.point([(9 - x, 5 - (x + frame * 2) // 2 % 2) for x in range(1, 5)], GOLD[2])
    image = outlined(image)
    reach = (6, 3)[frame]
    for y in range(9 - reach, 11 + reach):
        image.putpixel((28, y), CREAM[3] if abs(y - 9.5) > reach - 2 else CREAM[1])
    return image


def bat(frame):
    image, draw = canvas(23, 17)
    tip = (0, 5, 13, 7)[frame]
    wing = [(10, 7), (5, (tip + 4) // 2), (0, tip), (1, tip + 3), (4, (tip + 13) // 2), (6, (tip + 17) // 2), (10, 11)]
    for points in (wing, [(22 - x, y) for x, y in wing]):
        draw.polygon(points, VIOLET[1])
        draw.line(points[:3], VIOLET[3])
    stamp(image, ball(9, 9, lambda u, v: VIOLET), 7, 5)
    face = from_text("v.....v vv...vv ....... ....... .dc.dc. .co.co. ....... ..w.w..", {**KEY, "v": VIOLET[2]})
    stamp(image, face, 8, 3)
    return outlined(image)


def wasp(frame):
    image, draw = canvas(22, 15)
    draw.polygon(((8, 7), (11, 0), (15, 0), (14, 3)) if frame else ((8, 7), (14, 2), (19, 3), (15, 6)), TEAL[3])
    draw.line((18, 11, 21, 12), CREAM[3])
    stamp(image, ball(13, 9, lambda u, v: STEEL if int(u * 3.2 + 4) % 2 else GOLD), 6, 6)
    stamp(image, ball(8, 8, lambda u, v: GOLD), 0, 5)
    stamp(image, from_text("w3 32", KEY), 1, 7)
    return outlined(image)


def airship():
    image, draw = canvas(84, 42)
    for side in (-1, 1):
        draw.polygon([(x, 15 + side * y) for x, y in ((62, 6), (72, 15), (82, 15), (80, 2))], PINK[side < 0])
    for x in (24, 34, 44):
        draw.line((x, 28, x, 34), STEEL[1])
    stamp(image, ball(80, 30, lambda u, v: PINK if -0.62 < u < -0.48 or 0.5 < u < 0.6 else STEEL), 0, 0)
    for x in (30, 40, 50):
        for y in range(30):
            bend = round((x - 40) * 0.25 * (1 - ((y - 14.5) / 15) ** 2))
            if image.getpixel((x + bend, y)) in STEEL[1:]:
                image.putpixel((x + bend, y), image.getpixel((x + bend, y)) - 1)
    draw.polygon((18, 33, 50, 33, 47, 41, 22, 41), GOLD[0])
    draw.line((18, 33, 50, 33), GOLD[1])
    draw.rectangle((12, 36, 19, 37), STEEL[2])
    for x in range(24, 46, 5):
        draw.rectangle((x, 36, x + 2, 38), GOLD[3])
    return outlined(image)


def burst(frame):
    """Puffs that fly apart, cool, and shrink."""
    chance = random.Random(4)
    image = Image.new("L", (36, 36))
    ramp = ([GOLD[3]] + [WHITE] * 3, GOLD[1:] + [WHITE], [RED[2]] + GOLD[1:], RED[1:] + [GOLD[2]], RED, VIOLET)[frame]
    for puff in range(8):
        angle = puff * math.tau / 7 + chance.random() * 0.5
        reach = (3, 6, 9, 11, 13, 15)[frame] * chance.uniform(0.7, 1)
        size = round((9, 13, 12, 9, 6, 3)[frame] * chance.uniform(0.75, 1.1))
        x, y = (18, 18) if puff == 7 else (18 + reach * math.cos(angle), 18 + reach * math.sin(angle))
        stamp(image, ball(size, size, lambda u, v: ramp), round(x - size / 2), round(y - size / 2))
    return image


def medal(frame):
    width = (11, 8, 3, 8)[frame]
    image = Image.new("L", (11, 11))
    stamp(image, ball(width, 11, lambda u, v: TEAL), (11 - width) // 2, 0)
    if width > 3:
        stamp(image, from_text("..w.. ..w.. wwwww ..w.. ..w..", KEY), 3, 3)
    return outlined(image)


sprites = {
    **scenery(), "logo": logo("DUSKWING"), "airship": airship(), "balloon": balloon(20, TEAL, CREAM, 5),
    "shot": from_text("..bbccddw. 3bccddwwww ..bbccddw.", KEY),
    "orb": outlined(ball(6, 6, lambda u, v: PINK[1:] + [WHITE])),
    "spark": from_text(".c. cwc .c.", KEY), "puff": ball(3, 3, lambda u, v: CREAM),
    "heart": outlined(from_text(".43.33. 4w33332 4333332 .33332. ..332.. ...2...", KEY)),
}
for name, draw_frame, count in (("plane", plane, 2), ("bat", bat, 4), ("wasp", wasp, 2), ("burst", burst, 6),
                                ("medal", medal, 4)):
    sprites.update({f"{name}_{frame}": draw_frame(frame) for frame in range(count)})
pack("demo", sprites, shore(960))
