"""Draws the pictures of examples/gallery. Needs python3-pil."""
import math

from PIL import Image, ImageDraw

import gallery_font

OUT = gallery_font.OUT.parent
FINE = 4  # shapes are drawn this much larger, then shrunk


def blend(stops, t):
    t = min(max(t, 0), 1) * (len(stops) - 1)
    i = min(int(t), len(stops) - 2)
    return tuple(round(a + (b - a) * (t - i)) for a, b in zip(stops[i], stops[i + 1]))


def shaded(width, height, color_at, fine=FINE):
    """`color_at` takes x and y from 0 to 1."""
    image = Image.new("RGBA", (width * fine, height * fine))
    image.putdata([(*color_at((x + 0.5) / image.width, (y + 0.5) / image.height), 255)[:4]
                   for y in range(image.height) for x in range(image.width)])
    return image.resize((width, height), Image.Resampling.BOX)


def drawn(width, height, paint):
    image = Image.new("RGBA", (width * FINE, height * FINE))
    paint(ImageDraw.Draw(image), lambda *numbers: [n * FINE for n in numbers])
    return image.resize((width, height), Image.Resampling.BOX)


def planet(x, y):
    x, y = x * 2 - 1, y * 2 - 1
    along, across = x * 0.93 - y * 0.37, x * 0.37 + y * 0.93
    ring, radius = math.hypot(along, across * 3.4), math.hypot(x, y) / 0.6
    if 0.74 < ring < 0.97 and (across > 0 or radius > 1):
        return blend([(120, 220, 235), (225, 250, 250), (90, 160, 225)], (ring - 0.74) / 0.23)
    if radius > 1:
        return (0, 0, 0, 0)
    height = math.sqrt(1 - radius * radius)
    bands = 0.5 + 0.5 * math.sin((across - 0.12 * height) * 17)
    light = 0.45 + 0.6 * max(0, 0.7 * height - 0.75 * x - 0.8 * y)
    return tuple(min(255, round(c * light)) for c in blend([(240, 95, 90), (255, 190, 110)], bands))


def sunset(x, y):
    if y > 0.8 + 0.05 * math.sin(x * 7 + 2):
        return (35, 30, 75)
    if y > 0.66 + 0.07 * math.sin(x * 9):
        return (95, 50, 110)
    if math.hypot(x - 0.58, y - 0.55) < 0.17:
        return (255, 240, 170)
    return blend([(40, 70, 160), (215, 95, 140), (255, 175, 90)], y / 0.7)


def as_video(r, g, b):
    luma = 0.299 * r + 0.587 * g + 0.114 * b
    return tuple(round(n) for n in (16 + luma * 219 / 255, 128 + (b - luma) / 1.772 * 224 / 255,
                                    128 + (r - luma) / 1.402 * 224 / 255))


def flame(phase):
    def color_at(x, y):
        rise = min(max((0.96 - y) / (0.84 + 0.07 * math.sin(phase * 2 + 1)), 0), 1)
        width = 0.88 * math.sqrt(rise) * (1 - rise) ** 1.1
        heat = 1 - abs(x - 0.5 - 0.1 * rise * math.sin(rise * 6 - phase)) / width if width else -1
        if heat < 0:
            return (0, 0, 0, 0)
        return blend([(235, 40, 15), (255, 130, 10), (255, 215, 60), (255, 250, 200)], heat * (1.2 - rise))
    return color_at


def clouds(x, y):
    waves = [(1, 1, 0.3, 0.22), (2, -1, 1.7, 0.16), (1, 3, 4.1, 0.1), (4, 1, 2.2, 0.07), (-3, 5, 0.9, 0.05)]
    level = sum(size * math.sin(math.tau * (a * x + b * y) + phase) for a, b, phase, size in waves)
    return blend([(30, 70, 190), (110, 205, 235), (255, 255, 255)], 0.55 + level * 1.3)


def star(pen, at):
    corners = [(12 + (11.5 if i % 2 == 0 else 5) * math.sin(i * math.pi / 5),
                12.5 - (11.5 if i % 2 == 0 else 5) * math.cos(i * math.pi / 5)) for i in range(10)]
    pen.polygon([tuple(at(*corner)) for corner in corners], fill="white")


def tower(pen, at):
    pen.ellipse(at(0, 62, 60, 76), fill=(70, 150, 110))
    pen.polygon(at(15, 70, 45, 70, 39, 18, 21, 18), fill=(240, 222, 195))
    pen.polygon(at(36, 70, 45, 70, 39, 18, 34, 18), fill=(205, 180, 160))
    pen.pieslice(at(18, 4, 42, 34), 180, 360, fill=(215, 85, 85))
    pen.rounded_rectangle(at(25, 54, 33, 70), 3 * FINE, fill=(105, 70, 80))


def sails(angle):
    def paint(pen, at):
        for quarter in range(4):
            c, s = math.cos(angle + quarter * math.pi / 2), math.sin(angle + quarter * math.pi / 2)
            turned = lambda *points: [tuple(at(32 + x * c - y * s, 32 + x * s + y * c)) for x, y in points]
            pen.polygon(turned((8, 0), (30, 0), (30, 9), (8, 6)), fill=(170, 215, 245))
            pen.line(turned((0, 0), (31, 0)), fill=(150, 100, 75), width=2 * FINE)
        pen.ellipse(at(29, 29, 35, 35), fill=(255, 210, 110))
    return paint


def digit(character, color):
    def paint(pen, at):
        for width, ink in ((8, (25, 20, 55)), (4.5, color)):
            for stroke in gallery_font.STROKES[character]:
                points = [(4.5 + x * 4.2, 30.5 - y * 4.3) for x, y in stroke]
                pen.line([tuple(at(*point)) for point in points], fill=ink, width=round(width * FINE))
                for x, y in points:
                    pen.ellipse(at(x - width / 2, y - width / 2, x + width / 2, y + width / 2), fill=ink)
    return drawn(26, 36, paint)


def sheet(cells, columns):
    width, height = cells[0].size
    image = Image.new("RGBA", (width * columns, height * math.ceil(len(cells) / columns)))
    for i, cell in enumerate(cells):
        image.paste(cell, (i % columns * width, i // columns * height))
    return image


def main():
    (OUT / "digits").mkdir(parents=True, exist_ok=True)
    gold = [(255, 255, 255), (255, 245, 190), (255, 200, 70), (205, 90, 40), (205, 90, 40)]
    pictures = {
        "planet": shaded(88, 88, planet),
        "sunset": shaded(80, 80, sunset),
        "sunset-yuva": shaded(80, 80, lambda x, y: as_video(*sunset(x, y))),
        "flames": sheet([shaded(64, 88, flame(i * math.tau / 6)) for i in range(6)], 3),
        "clouds": shaded(64, 64, clouds, 1),
        "gold": shaded(4, 32, lambda x, y: blend(gold, y), 1),
        "star": drawn(24, 24, star),
        "tower": drawn(60, 76, tower),
        "sails": sheet([drawn(64, 64, sails(i * math.pi / 16)) for i in range(8)], 4),
    }
    for i in range(10):
        pictures[f"digits/warm{i}"] = digit(str(i), (255, 200, 90))
        pictures[f"digits/cool{i}"] = digit(str(i), (110, 225, 240))
    for name, image in pictures.items():
        image.save(OUT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
