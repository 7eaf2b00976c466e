"""Draws examples/gallery/art/rounded.ttf: capitals of even strokes with round ends. Needs python3-fonttools."""
import math
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

OUT = Path(__file__).resolve().parents[2] / "examples/gallery/art/rounded.ttf"
UNIT, RADIUS, BEARING = 96, 68, 48


def arc(x, y, rx, ry, start, end):
    steps = max(2, abs(end - start) // 10)
    angles = (math.radians(start + (end - start) * i / steps) for i in range(steps + 1))
    return [(x + rx * math.cos(a), y + ry * math.sin(a)) for a in angles]


def path(*numbers):
    return list(zip(numbers[::2], numbers[1::2]))


# The middle of each stroke, on a grid 6 high.
BOWL = path(0, 0, 0, 6) + arc(2, 4.3, 1.7, 1.7, 90, -90) + path(0, 2.6)
RING = arc(2.6, 3, 2.6, 3, 0, 360)
SIX = [arc(1.8, 1.9, 1.8, 1.9, 0, 360), arc(3, 2, 3, 4, 180, 95)]
STROKES = {
    "A": [path(0, 0, 2.3, 6, 4.6, 0), path(0.8, 1.7, 3.8, 1.7)],
    "B": [path(0, 3.2) + arc(2.1, 1.6, 1.6, 1.6, 90, -90) + path(0, 0, 0, 6) + arc(1.9, 4.6, 1.4, 1.4, 90, -90)],
    "C": [arc(2.7, 3, 2.7, 3, 50, 310)],
    "D": [path(0, 0, 0, 6) + arc(1.4, 3, 2.8, 3, 90, -90) + path(0, 0)],
    "E": [path(3.2, 6, 0, 6, 0, 0, 3.2, 0), path(0, 3.1, 2.7, 3.1)],
    "F": [path(3.2, 6, 0, 6, 0, 0), path(0, 3, 2.7, 3)],
    "G": [arc(2.6, 3, 2.6, 3, 52, 355) + path(3, 2.74)],
    "H": [path(0, 0, 0, 6), path(4, 0, 4, 6), path(0, 3, 4, 3)],
    "I": [path(0, 0, 0, 6)],
    "J": [path(2.8, 6) + arc(1.3, 1.6, 1.5, 1.6, 0, -150)],
    "K": [path(0, 0, 0, 6), path(3.5, 6, 0, 2.4), path(1.2, 3.5, 3.8, 0)],
    "L": [path(0, 6, 0, 0, 3, 0)],
    "M": [path(0, 0, 0.3, 6, 2.7, 1.6, 5.1, 6, 5.4, 0)],
    "N": [path(0, 0, 0, 6, 4.1, 0, 4.1, 6)],
    "O": [RING],
    "P": [BOWL],
    "Q": [RING, path(3.2, 1.7, 5.1, -0.2)],
    "R": [BOWL, path(1.9, 2.6, 3.7, 0)],
    "S": [arc(1.85, 4.55, 1.7, 1.45, 35, 265) + arc(1.8, 1.55, 1.85, 1.55, 85, -150)],
    "T": [path(0, 6, 4, 6), path(2, 6, 2, 0)],
    "U": [path(0, 6) + arc(2, 2, 2, 2, 180, 360) + path(4, 6)],
    "V": [path(0, 6, 2.2, 0, 4.4, 6)],
    "W": [path(0, 6, 1.6, 0, 3.3, 4.6, 5, 0, 6.6, 6)],
    "X": [path(0, 0, 4, 6), path(0, 6, 4, 0)],
    "Y": [path(0, 6, 2, 2.7, 4, 6), path(2, 2.7, 2, 0)],
    "Z": [path(0, 6, 3.7, 6, 0, 0, 3.8, 0)],
    "0": [arc(1.9, 3, 1.9, 3, 0, 360)],
    "1": [path(0, 4.8, 1.5, 6, 1.5, 0)],
    "2": [arc(1.7, 4.35, 1.7, 1.65, 155, -40) + path(0, 0, 3.5, 0)],
    "3": [arc(1.6, 4.6, 1.55, 1.4, 150, -90) + arc(1.6, 1.6, 1.8, 1.6, 90, -150)],
    "4": [path(3, 0, 3, 6, 0, 1.7, 4, 1.7)],
    "5": [path(3.2, 6, 0.6, 6) + arc(1.6, 1.9, 1.9, 1.9, 128, -145)],
    "6": SIX,
    "7": [path(0, 6, 3.5, 6, 1.1, 0)],
    "8": [arc(1.8, 4.6, 1.5, 1.4, 0, 360), arc(1.8, 1.6, 1.8, 1.6, 0, 360)],
    "9": [[(3.6 - x, 6 - y) for x, y in stroke] for stroke in SIX],
    ".": [path(0, 0, 0, 0.1)],
    ",": [path(0.4, 0.2, 0, -1)],
    "-": [path(0, 2.6, 1.8, 2.6)],
    "_": [path(0, -0.6, 2.8, -0.6)],
}
KERNING = {"AV": -90, "VA": -90, "AY": -90, "YA": -90, "AT": -80, "TA": -80, "LT": -80, "PA": -70, "WA": -60, "AW": -60}


def capsule(pen, a, b):
    """One piece of a stroke, clockwise, so that overlapping pieces add up."""
    heading = math.atan2(b[1] - a[1], b[0] - a[0])
    rim = [(round(x * UNIT + RADIUS + BEARING + RADIUS * math.cos(turn - math.pi * i / 8)),
            round(y * UNIT + RADIUS + RADIUS * math.sin(turn - math.pi * i / 8)))
           for (x, y), turn in ((b, heading + math.pi / 2), (a, heading - math.pi / 2)) for i in range(9)]
    pen.moveTo(rim[0])
    for point in rim[1:]:
        pen.lineTo(point)
    pen.closePath()


def main():
    names = {letter: f"uni{ord(letter):04X}" for letter in [" ", *STROKES]}
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", names[" "])}
    metrics = {name: (370, 0) for name in glyphs}
    for letter, strokes in STROKES.items():
        pen = TTGlyphPen(None)
        for stroke in strokes:
            for a, b in zip(stroke, stroke[1:]):
                capsule(pen, a, b)
        glyph = glyphs[names[letter]] = pen.glyph()
        glyph.flags[0] |= 0x40  # its contours overlap
        xs = [x for x, _ in glyph.coordinates]
        metrics[names[letter]] = (max(xs) + BEARING, min(xs))
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(case): name for letter, name in names.items() for case in (letter, letter.lower())})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=900, descent=-250)
    font.setupNameTable({"familyName": "Tilebeam Rounded", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=900, sTypoDescender=-250, usWinAscent=900, usWinDescent=250)
    font.setupPost()
    pairs = "".join(f"pos {names[a]} {names[b]} {amount};" for (a, b), amount in KERNING.items())
    font.addOpenTypeFeatures(f"feature kern {{{pairs}}} kern;")
    font.updateHead(created=3786912000, modified=3786912000)
    font.font.recalcTimestamp = False
    font.save(OUT)


if __name__ == "__main__":
    main()
