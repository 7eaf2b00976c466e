"""The art of examples/bramblehop, in the palette indices and with the helpers of dusk.py."""
import math
import random

import numpy as np
from PIL import Image, ImageFilter

from dusk import (CREAM, GOLD, KEY, OUTLINE, PINK, RED, STEEL, VIOLET, WHITE, ball, canvas, colors, from_text, lit,
                  mountains, outlined, painted, stamp)

SKY = colors(100, "3c90c8 4ca0d0 60b4d4 7cc4d8 9cd4d8 bce4d4 dcecc8 f4f4c4")
CLOUD = colors(108, "a8d8e0 d0ecec f0f8ec fffff4")
PEAK = colors(112, "74acc4 90c0cc f0f8ec 94c8cc a8d4cc")
FAR = colors(117, "68b0ac 70b8ac 84c8b0 a0d8b4")
MID = colors(121, "3c888c 44988c 5cb08c 88cc90")
NEAR = colors(125, "1c505c 246464 34846c 5cac70")
LEAF = colors(129, "185048 2c8048 60b840 b8e858")
STONE = colors(133, "201828 2c2030 402838 5c3844 845050 b07858 dca870")
BARK = colors(140, "382030 603838 905840 c88c50")
WATER = colors(144, "185888 2880b0 48b0d0 a0e8f0 f4ffff")
RAY = colors(149, "080702 100e04 1a1708")
KEY = {**KEY, **dict(zip("rstu", LEAF)), **dict(zip("vxyz", BARK)), "P": PINK[2], "Q": PINK[3], "V": VIOLET[2]}


def sky():
    image = painted(512, 224, lambda x, y: SKY[min(7, (y + (x + y) % 2 * 3 + y % 2 * 2) // 19)])
    chance = random.Random(3)
    for left, base, width in ((20, 70, 110), (200, 44, 70), (330, 84, 140)):
        cloud = Image.new("L", (width + 40, 50))
        for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.5, 0.08, 0.92):
            size = round(width * 0.36 * math.sin(share * math.pi) * chance.uniform(0.7, 1)) + 6
            stamp(cloud, ball(size, size, lambda u, v: CLOUD), round(20 + share * width - size / 2), 50 - size * 3 // 4)
        stamp(image, cloud, left, base - 50)
    return image


def peaks():
    image = Image.new("L", (256, 150), PEAK[4])
    image.paste(mountains(84, PEAK, ((70, 0), (190, 16), (130, 34), (250, 38), (10, 30)), 5))
    return image


def clump(width, height, ramp, chance):
    """A ball of small leaves."""
    image, draw = canvas(width + 6, height + 6)
    draw.ellipse((3, 3, width + 2, height + 2), ramp[0])
    for _ in range(width * height // 5):
        u, v = chance.uniform(-1, 1), chance.uniform(-1, 1)
        shade = lit(ramp, u, v)
        if shade:
            x, y = 3 + (u + 1) * width / 2, 3 + (v + 1) * height / 2
            draw.polygon((x - 2, y, x, y - 2, x + 2, y - 1, x + 1, y + 1, x - 1, y + 2), shade)
    return image


def stamp_around(image, art, x, y):
    for shift in (-image.width, 0, image.width):
        stamp(image, art, round(x) + shift, round(y))


def forest(height, ramp, size, seed):
    chance = random.Random(seed)
    image, draw = canvas(512, height)
    draw.rectangle((0, size * 3 // 2, 512, height), ramp[0])
    for row in range(3):
        shades = ramp if row < 2 else [ramp[0], ramp[0], ramp[1], ramp[1]]
        for x in range(0, 512, size * 2 // 3):
            y = size * (0.3 + row * 0.5 + 0.25 * math.sin(x * math.tau / 256 + seed) + chance.random() * 0.2)
            stamp_around(image, clump(size, size * 3 // 4, shades, chance), x + chance.randrange(size // 2), y)
    return image


def trunk(width, height, ramp, seed):
    """It sways, and flares at its roots."""
    def index_at(x, y):
        half = width / 2 * (1 + 1.1 * math.exp((y - height) / (width * 0.5)))
        u = (x - width * 1.25 - width * 0.14 * math.sin(y / 27 + seed)) / half
        groove = math.sin(u * 9 + math.sin(y / 9 + u * 5 + seed) * 1.2) > 0.72
        return abs(u) < 1 and ramp[max(0, (u > -0.5) + (u > 0.25) + (u > 0.75) - groove)]
    return painted(width * 5 // 2, height, index_at)


def giants():
    """Trunks that pass the top of the screen, with vines and an undergrowth."""
    chance = random.Random(2)
    image, draw = canvas(640, 280)
    for x, width in ((30, 26), (250, 16), (420, 32)):
        stamp(image, trunk(width, 230, NEAR[:2] + NEAR[1:3], x), x, 0)
        for vine in (x - 14, x + width * 2 + 16, x + width * 2 + 28):
            for y in range(chance.randrange(50, 96)):
                bend = round(1.5 * math.sin(y / 7 + vine))
                draw.line((vine + bend - (y % 8 == 0) * 2, y, vine + bend + (y % 8 == 4) * 2, y), NEAR[2])
        for offset in (-62, 62, -34, 34, 0):
            stamp_around(image, clump(60, 44, NEAR, chance), x + width * 1.25 - 30 + offset, -8 - abs(offset) * 0.36)
    draw.rectangle((0, 225, 640, 280), NEAR[0])
    for x in range(0, 640, 22):
        stamp_around(image, clump(38, 30, NEAR[:1] + NEAR[:3], chance), x, 196 + chance.randrange(16))
    return image


def rays():
    def index_at(x, y):
        along = (x + y * 0.55) * math.tau / 448
        level = int((math.sin(along * 3) + math.sin(along * 7 + 1) * 0.6 + math.sin(along) * 0.7) * (2.4 - y / 95))
        return level > 0 and RAY[min(level, 3) - 1]
    return painted(448, 224, index_at)


def land(solid):
    """Stones and turf for a mask of pixels. The pattern repeats every 32, so that its tiles repeat."""
    chance = random.Random(6)
    centres = np.array([(x + y // 11 % 2 * 7 + chance.uniform(-2, 2), y + chance.uniform(-2, 2))
                        for x in (4, 20) for y in (5, 16, 27)])
    y, x = np.indices(solid.shape)
    dx, dy = ((np.indices((32, 32))[1 - axis, :, :, None] - centres[:, axis] + 16) % 32 - 16 for axis in (0, 1))
    distance = np.hypot(dx * 0.75, dy)
    nearest = np.sort(distance)
    light = np.take_along_axis(dx * 0.4 - dy, distance.argmin(2)[:, :, None], 2)[:, :, 0]
    stones = np.where(nearest[:, :, 1] - nearest[:, :, 0] < 1.3, -1, 1 + (light > 2.6) - (light < -3))[y % 32, x % 32]
    inner, depth = Image.fromarray(solid.astype("u1")), np.zeros(solid.shape, int)
    for _ in range(16):
        depth += np.array(inner)
        inner = inner.filter(ImageFilter.MinFilter(3))
    below = np.zeros(solid.shape, int)
    for row in range(1, len(solid)):
        below[row] = (below[row - 1] + 1) * solid[row]
    turf = np.array([6, 7, 8, 7, 5, 6, 8, 10, 9, 7, 5, 5, 7, 8, 7, 5])[x % 16]
    shade = stones + np.select([depth < 8, depth < 15], [4, 3], 1) - 2 * (below < turf + 3) - 3 * (depth == 1)
    pixels = np.array(STONE)[np.clip(shade, 0, 6)]
    pixels = np.select([below <= 2, below < turf - 3, below < turf - 1, below <= turf], LEAF[::-1], pixels) * solid
    blades = np.array([0, 2, 0, 0, 1, 3, 1, 0, 0, 0, 2, 1, 0, 0, 1, 0])[x % 16]
    for height in (1, 2, 3):
        pixels[np.roll(below == 1, -height, 0) & (blades >= height)] = LEAF[3 if height == 1 else 2]
    return Image.fromarray(pixels.astype("u1"))


def plank(left, right):
    image, draw = canvas(16, 16)
    for y, index in enumerate((OUTLINE, BARK[3], BARK[3], BARK[2], BARK[2], BARK[1], OUTLINE)):
        draw.line((left * (y in (0, 6)), y, 15 - right * (y in (0, 6)), y), index)
    draw.line((4, 3, 9, 3), BARK[1])
    for x, is_end in ((0, left), (15, right)):
        if is_end:
            draw.line((x, 1, x, 5), OUTLINE)
    stamp(image, from_text("uuutu ttstt .s.ts ...s. ...t. ...s.", KEY), 3 if left else 8, 0 if left or right else 16)
    return image


def water(frame, is_surface):
    def index_at(x, y):
        depth = y - 4 - round(1.3 * math.sin((x + frame * 4) * math.tau / 16)) if is_surface else 16
        glint = y % 6 == 3 and (x + y * 3 + frame * 4) % 16 < 4
        return depth >= 0 and WATER[4 if depth == 0 else 3 if depth == 1 else 2 if depth < 5 or glint else 1]
    return painted(16, 16, index_at)


def waterfall(frame):
    return painted(16, 16, lambda x, y: WATER[2 + ((y - frame * 4 + x // 2 * x // 2 * 5) % 16 < 4)])


def brambles():
    image, draw = canvas(14, 14)
    for box, shade in (((0, 3, 9, 22), 1), ((5, 6, 13, 20), 2)):
        draw.ellipse(box, None, VIOLET[shade], 2)
    for x, y in ((4, 0), (9, 3), (0, 4), (13, 6)):
        draw.line((x, y + 1, x, y + 2), PINK[2])
        draw.point((x, y), WHITE)
    return outlined(image)


def cell(art, width=16, height=16):
    """Stands the art at the middle of a cell's foot."""
    image = Image.new("L", (width, height))
    stamp(image, art, (width - art.width) // 2, height - art.height)
    return image


def acorn(frame):
    art = from_text("""....y.... ..xyzzy.. .xyyzyzy. xxyxyyzyy vxxxxxxxx .abccdcb. .abccdcb. .abbcccb. ..abbcb..
                       ...abb... ....a....""", KEY)
    return cell(outlined(art.resize(((9, 7, 3, 7)[frame], 11), Image.NEAREST)))


def beetle(frame):
    image, draw = canvas(14, 11)
    for x in (4, 8, 12):
        draw.line((x, 8, x - 1 + (frame + x // 4) % 2 * 2, 10), STEEL[2])
    stamp(image, ball(11, 15, lambda u, v: RED).crop((0, 0, 11, 8)), 3, frame)
    draw.point([(x + dx, y + frame) for x, y in ((6, 3), (10, 4), (7, 6)) for dx in (0, 1)], OUTLINE)
    stamp(image, from_text("q.... .nnn. wwnnn ownnn nnnnm .mmm.", KEY), 0, 3)
    return cell(outlined(image))


def bee(frame):
    image, _ = canvas(14, 14)
    stamp(image, ball(13, 9, lambda u, v: STEEL if 0 < u < 0.3 or u > 0.6 else GOLD), 0, 5)
    stamp(image, ball(6, 6 - frame * 3, lambda u, v: WATER[1:]), 5 + frame, frame * 3)
    stamp(image, from_text("ww ow ow", KEY), 2, 7)
    return outlined(image)


def toadstool(height):
    image, draw = canvas(14, height)
    draw.rectangle((5, 5, 8, height), CREAM[2])
    draw.line((5, 5, 5, height), CREAM[1])
    stamp(image, ball(14, 13, lambda u, v: PINK).crop((0, 0, 14, 7)), 0, 0)
    for x, y in ((2, 3), (6, 1), (10, 4)):
        draw.rectangle((x, y, x + 1, y + 1), WHITE)
    return cell(outlined(image))


def lantern(is_lit):
    image, draw = canvas(14, 30)
    draw.rectangle((1, 0, 2, 30), BARK[2])
    draw.rectangle((0, 1, 10, 2), BARK[3])
    glass = dict(zip("AB", GOLD[2:] if is_lit else STEEL[1:]))
    stamp(image, from_text("...n... ..nnn.. nnnnnnn .AABAA. .ABBBA. .ABBBA. .AABAA. .nnnnn.", {**KEY, **glass}), 6, 3)
    return outlined(image)


def sign():
    return cell(outlined(from_text("""zzzzzzzzzzz zyyyyyhyyyx zyhhhhhhyyx zyyyyyhyyyx yxxxxxxxxxx
                                      ....xy..... ....yz..... ....yz..... ....yz.....""", KEY)))


def flowers(petal):
    return cell(from_text(""".A......... AcA.....A.. .A.....AcA. .s..u...A.. .st.t...s.. ts..t.u.st.
                             .s.tt.tts.. .s.st.s.s..""", {**KEY, "A": petal}))


def fern():
    image, draw = canvas(32, 18)
    for angle, length in ((-0.55, 22), (0.4, 23), (-1.1, 16), (0.95, 17)):
        x, y = 16, 18
        for step in range(length):
            heading = angle * (0.1 + (step / 9) ** 2)
            x, y = x + math.sin(heading), y - math.cos(heading)
            radius = 1.4 * math.sin(math.pi * step / length)
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), LEAF[1 if step % 2 else 2])
            draw.point((x, y - radius), LEAF[3 if step > 6 else 2])
    return image


def tree(width, height, girth, seed):
    chance = random.Random(seed)
    image, _ = canvas(width, height)
    stamp(image, trunk(girth, height * 2 // 3, BARK, seed), round(width / 2 - girth * 1.25), height - height * 2 // 3)
    for u, v in ((0.5, 0), (0.14, 0.13), (0.86, 0.11), (0, 0.28), (1, 0.26), (0.5, 0.16), (0.28, 0.31), (0.72, 0.33)):
        leaves = clump(width * 2 // 5, width * 3 // 10, LEAF, chance)
        stamp(image, leaves, round(u * (width - leaves.width)), round(v * height * 0.9))
    return image


def home():
    image = tree(176, 176, 48, 4)
    door = ball(24, 50, lambda u, v: RED if int(u * 9 + 9) % 5 else [RED[0]] * 4)
    stamp(image, outlined(door.crop((0, 0, 24, 30))), 75, 145)
    stamp(image, from_text("cd bc", KEY), 94, 162)
    window = ball(11, 11, lambda u, v: [BARK[0]] * 4 if min(abs(u), abs(v)) < 0.05 else GOLD[1:] + [WHITE])
    for x, y in ((70, 122), (94, 116)):
        stamp(image, outlined(window), x, y)
    return image


HEAD = """...fgggggg... ..fghhhhhhg.. .fghhhhhhhhg. .fghhhohhhoh.
          .fghhhohhhoh. .fggQQhhhPhhg ..fggghhhhgg. ...ffggggg..."""
EARS = ("...gh...gh... ..gQh..gQh... ..gPh..gPh... ..gPh..gPh... ..gPh..gPh... ...gg..gg....",
        "............. gh...gh...... gQh..gQh..... .gPh.gPh..... ..gPh.gPh.... ...gg..gg....")


def rabbit(stride, lift, ears, has_leaf=False):
    """`stride` parts its feet, and `lift` raises its body."""
    image, draw = canvas(22, 30)
    if has_leaf:
        draw.line((16, 5, 15, 23), LEAF[1])
        stamp(image, ball(22, 12, lambda u, v: LEAF).crop((0, 0, 22, 6)), 0, 0)
    stamp(image, from_text("fgg", KEY), 10 - stride, 29 - (stride < -1))
    stamp(image, from_text(".h. hhh .g.", KEY), 4, 24 - lift)
    stamp(image, ball(9, 8, lambda u, v: WATER[:4]), 7, 21 - lift)
    stamp(image, from_text("ghhh", KEY), 9 + stride, 29 - (stride > 1))
    stamp(image, from_text(EARS[ears], KEY), 5, 8 - lift)
    stamp(image, from_text(HEAD, KEY), 5, 14 - lift)
    scarf = ("....233333443 ...32.22222.. ...32........", "34..233333443 .3332.22222.. .............")[ears]
    stamp(image, from_text(scarf, KEY), 3, 22 - lift)
    stamp(image, from_text("hh gg", KEY), 14 if has_leaf else 10 - stride // 2, 24 - lift)
    return outlined(image)


def rabbit_poses():
    """Two standing, four running, rising, falling and gliding."""
    return [rabbit(2, 1, 0), rabbit(2, 0, 0), rabbit(4, 2, 1), rabbit(1, 0, 1), rabbit(-4, 2, 1), rabbit(-1, 0, 1),
            rabbit(-3, 2, 1), rabbit(4, 2, 0), rabbit(-1, 1, 1, True)]


def cliff():
    """A mossy crag for a waterfall to pour from."""
    chance = random.Random(9)
    image, _ = canvas(96, 192)
    for y in range(10, 192, 11):
        for x in range(16 - y // 16, 62 + y // 16, 15):
            rock = ball(chance.randrange(20, 28), 18, lambda u, v: NEAR[:2] + MID[::2])
            stamp(image, rock, x + chance.randrange(-3, 3), y + chance.randrange(-3, 3))
    for x, y in ((30, 0), (8, 6), (54, 5)):
        stamp(image, clump(26, 16, NEAR, chance), x, y)
    return image
