#!/usr/bin/env python3
"""Draws the art of examples/bramblehop, and lays out its Tiled map. It needs Pillow and NumPy."""
import random
from xml.etree import ElementTree as xml

import numpy as np
from PIL import Image

import woods
from dusk import KEY, PINK, ROOT, WHITE, from_text, logo, outlined, palettes

GAME, ROWS, COLUMNS, SEA = ROOT / "examples/bramblehop", 20, 272, 2


class Level:
    """Built from left to right. Heights count cells from the bottom, and `ahead` counts from the next column."""

    def __init__(self):
        self.height, self.ground, self.things, self.planks, self.brambles, self.falls = 4, [], [], set(), [], []

    def flat(self, count, step=0):
        self.height += step
        self.ground += [(self.height * 16, self.height * 16)] * count

    def slope(self, count, rise):
        for place in range(count):
            self.ground.append(tuple(self.height * 16 + rise * 16 * side // count for side in (place, place + 1)))
        self.height += rise

    def water(self, count):
        self.ground += [(0, 0)] * count

    def place(self, ahead, up):
        return len(self.ground) + ahead, ROWS - 1 - self.height - up

    def put(self, name, ahead, up=0, **properties):
        self.things.append((name, *self.place(ahead, up), properties))

    def acorns(self, ahead, *ups):
        for offset, up in enumerate(ups):
            self.put("acorn", ahead + offset, up)

    def plank(self, ahead, up, count):
        self.planks |= {self.place(ahead + offset, up) for offset in range(count)}

    def thorns(self, ahead, count):
        self.brambles += [self.place(ahead + offset, 0) for offset in range(count)]

    def cascade(self, ahead, up):
        self.falls.append(self.place(ahead, up))


def design():
    at = Level()
    at.put("start", 5), at.put("tree", 0), at.put("sign", 9, text="Home is east.\nHold Z to jump higher.")
    at.acorns(12, 1, 2, 2, 1), at.flat(17), at.slope(4, 2), at.put("tree", 1), at.acorns(1, 0, 0, 0), at.flat(6)
    at.slope(2, -2), at.put("beetle", 6, range=3), at.plank(3, 2, 4), at.acorns(3, 3, 3, 3, 3), at.flat(11)
    at.flat(4, 2), at.acorns(0, 2, 3, 2), at.cascade(0, 3), at.water(3), at.flat(5), at.slope(4, -2)
    at.thorns(4, 2), at.acorns(3, 2, 3, 3, 2), at.put("tree", 8), at.put("lantern", 12), at.flat(14)
    # Up the planks, to the first glide.
    at.plank(1, 2, 3), at.plank(3, 5, 4), at.acorns(1, 3, 3), at.acorns(4, 6, 6), at.put("beetle", 4, range=2)
    at.flat(7), at.flat(0, 6), at.put("sign", 3, text="In the air, press Z again\nand hold it to glide."), at.flat(7)
    at.acorns(2, 2, 2, 2, 1, 1, 1, 0, 0), at.cascade(4, 1), at.water(11), at.flat(0, -5), at.put("tree", 0)
    at.put("lantern", 6), at.put("beetle", 11, range=2), at.flat(15), at.slope(1, -1)
    # Toadstools, with a high road for those who glide.
    at.put("toadstool", 4), at.acorns(4, 4), at.acorns(4, 6), at.acorns(4, 8), at.flat(7), at.flat(0, 6)
    at.put("tree", 1), at.plank(7, 2, 3), at.plank(15, 3, 3), at.plank(23, 3, 3), at.acorns(7, 3, 3, 3)
    at.acorns(15, 4, 4, 4), at.acorns(23, 4, 4, 4), at.flat(5), at.slope(3, -3), at.slope(6, -3)
    at.thorns(3, 2), at.put("bee", 9, 2, range=2), at.put("beetle", 13, range=2), at.put("lantern", 18), at.flat(21)
    # Across the lake.
    at.plank(2, 0, 3), at.plank(8, 1, 3), at.plank(14, 0, 3), at.acorns(5, 3, 4, 3), at.acorns(11, 4, 4, 3)
    at.put("bee", 12, 5, range=2), at.cascade(6, 5), at.water(20), at.put("tree", 2), at.put("lantern", 2), at.flat(6)
    at.slope(6, 3), at.put("beetle", 4, range=3), at.acorns(2, 3, 3, 3, 3), at.flat(9), at.water(3)
    at.flat(0, -2), at.put("toadstool", 2), at.flat(4), at.acorns(0, 8, 8, 8, 7, 7, 7), at.put("bee", 4, 2, range=2)
    at.cascade(2, 4), at.water(8), at.flat(0, 3), at.put("lantern", 2), at.put("tree", 4), at.flat(8), at.slope(4, -2)
    at.thorns(3, 2), at.put("beetle", 9, range=2), at.acorns(8, 3, 3, 3), at.flat(14), at.slope(4, 2)
    at.acorns(0, 0, 0, 0), at.put("home", 6), at.put("door", 11), at.flat(COLUMNS - len(at.ground))
    return at


def save(name, art):
    art = art.copy()
    art.putpalette([channel for color in palettes[0] for channel in color])
    art.save(GAME / f"art/{name}.png", transparency=0, optimize=True)
    return {"source": f"art/{name}.png", "width": art.width, "height": art.height}


def sheet(cells, columns):
    width, height = cells[0].size
    image = Image.new("L", (columns * width, -(-len(cells) // columns) * height))
    for number, art in enumerate(cells):
        image.paste(art, (number % columns * width, number // columns * height))
    return image


def add(parent, tag, **attributes):
    return xml.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def add_properties(parent, properties):
    holder = add(parent, "properties") if properties else None
    for name, value in properties.items():
        add(holder, "property", name=name, type={int: "int", str: "string"}[type(value)], value=value)


class Tileset:
    """Cells of 16x16. Equal ones share a tile."""

    def __init__(self, name, first):
        self.name, self.first, self.cells, self.numbers, self.notes = name, first, [], {}, {}

    def tile(self, frames, kind="", pace=0, **properties):
        key = (frames[0].tobytes(), kind, str(properties))
        if key not in self.numbers:
            self.numbers[key] = self.first + len(self.cells)
            self.notes[len(self.cells)] = (kind, properties, len(frames), pace)
            self.cells += frames
        return self.numbers[key]

    def write(self, root):
        image = sheet(self.cells, 16)
        element = add(root, "tileset", firstgid=self.first, name=self.name, tilewidth=16, tileheight=16,
                      tilecount=image.height, columns=16)
        add(element, "image", **save(self.name, image))
        for number, (kind, properties, frames, pace) in self.notes.items():
            if kind or properties or pace:
                tile = add(element, "tile", id=number, **{"type": kind} if kind else {})
                add_properties(tile, properties)
                animation = add(tile, "animation") if pace else None
                for frame in range(frames if pace else 0):
                    add(animation, "frame", tileid=number + frame, duration=pace)


def paint_cells(level, tiles):
    """The layers behind the rabbit, under its feet and in front of it."""
    falls, ground, water = np.zeros((3, ROWS, COLUMNS), int)
    tops = np.concatenate([np.linspace(left, right, 33)[1::2] for left, right in level.ground])
    land = woods.land(np.arange(ROWS * 16, 0, -1)[:, None] - 0.5 <= tops)
    for (row, column), _ in np.ndenumerate(ground):
        art = land.crop((column * 16, row * 16, column * 16 + 16, row * 16 + 16))
        left, right = (min(16, side - (ROWS - 1 - row) * 16) for side in level.ground[column])
        if min(left, right) == 16:
            ground[row, column] = tiles.tile([art], "solid")
        elif max(left, right) > 0:
            ground[row, column] = tiles.tile([art], slope_left=left, slope_right=right)
        elif art.getbbox():
            ground[row, column] = tiles.tile([art])
        if level.ground[column] == (0, 0) and row >= ROWS - SEA - 1:
            water[row, column] = tiles.tile([woods.water(n, row < ROWS - SEA) for n in range(4)], pace=160)
    for column, row in sorted(level.planks):
        ends = ((column + side, row) not in level.planks for side in (-1, 1))
        ground[row, column] = tiles.tile([woods.plank(*ends)], "one_way")
    for column, row in level.brambles:
        falls[row, column] = tiles.tile([woods.brambles()], "brambles")
    for column, row in level.falls:
        falls[row:, column:column + 2] = tiles.tile([woods.waterfall(n) for n in range(4)], pace=70)
    return falls, ground, water


def write_map(level):
    root = xml.Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", width=str(COLUMNS),
                       height=str(ROWS), tilewidth="16", tileheight="16", parallaxoriginx="200", parallaxoriginy="112")
    props = {"tree": woods.tree(96, 112, 12, 1), "home": woods.home(), "cliff": woods.cliff(),
             "lantern": woods.lantern(False), "lit": woods.lantern(True), "fern": woods.fern(),
             "bush": woods.clump(34, 30, woods.LEAF, random.Random(1)).crop((0, 0, 40, 22))}
    collection = add(root, "tileset", firstgid=1, name="props", tilewidth=176, tileheight=176,
                     tilecount=len(props), columns=0)
    for number, (name, art) in enumerate(props.items()):
        add(add(collection, "tile", id=number), "image", **save(name, art))
    things, tiles = Tileset("things", 17), Tileset("land", 49)
    numbers = {name: number for number, name in enumerate(props, 1)} | {
        "acorn": things.tile([woods.acorn(n) for n in range(4)], pace=130), "sign": things.tile([woods.sign()]),
        "beetle": things.tile([woods.beetle(n) for n in range(2)], pace=150),
        "bee": things.tile([woods.bee(n) for n in range(2)], pace=60),
        "toadstool": things.tile([woods.toadstool(13), woods.toadstool(9)]),
        "daisies": things.tile([woods.flowers(WHITE)]), "pinks": things.tile([woods.flowers(PINK[2])])}
    falls, ground, water = paint_cells(level, tiles)
    things.write(root), tiles.write(root)

    for name, art, top, across, down in (
            ("sky", woods.sky(), 0, 0.04, 0), ("peaks", woods.peaks(), 58, 0.1, 0.04),
            ("far", woods.forest(130, woods.FAR, 24, 1), 106, 0.2, 0.12),
            ("woods", woods.forest(150, woods.MID, 36, 2), 136, 0.34, 0.22),
            ("giants", woods.giants(), 0, 0.55, 0.36), ("rays", woods.rays(), 0, 0.7, 0)):
        layer = add(root, "imagelayer", name=name, offsetx=0, offsety=top, parallaxx=across, parallaxy=down,
                    repeatx=1, visible=int(name != "rays"))
        add(layer, "image", **save(name, art))

    def add_cells(name, cells, **attributes):
        data = add(add(root, "layer", name=name, width=COLUMNS, height=ROWS, **attributes), "data", encoding="csv")
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in cells) + "\n"

    def add_objects(layer_name, objects):
        layer = add(root, "objectgroup", name=layer_name, draworder="index")
        for name, column, row, properties in objects:
            width, height = props[name].size if name in props else (16, 16)
            look = {"gid": numbers[name], "y": row * 16 + 16} if name in numbers else {"y": row * 16}
            element = add(layer, "object", type=name, x=column * 16, width=width, height=height, **look)
            add_properties(element, properties)

    chance = random.Random(5)
    kept_clear = [column for column, _ in level.brambles]
    kept_clear += [column for name, column, *_ in level.things if name in ("toadstool", "sign", "door", "lantern")]
    plants = [(chance.choice(("fern", "fern", "bush", "daisies", "pinks")), column, ROWS - 1 - sides[0] // 16, {})
              for column, sides in enumerate(level.ground)
              if sides[0] and level.ground[column:column + 3] == [(sides[0],) * 2] * 3 and chance.random() < 0.4
              and not any(abs(column + 1 - near) < 3 for near in kept_clear)]
    cliffs = [("cliff", column - 2, row + 10, {}) for column, row in level.falls]
    add_objects("cliffs", cliffs)
    add_cells("behind", falls)
    add_objects("scenery", [thing for thing in level.things if thing[0] in ("tree", "home")] + plants)
    add_cells("ground", ground)
    add_objects("things", [thing for thing in level.things if thing[0] not in ("tree", "home")])
    add_cells("water", water, opacity=0.85)
    for tags, counter in ((("imagelayer", "layer", "objectgroup"), "nextlayerid"), (("object",), "nextobjectid")):
        elements = [element for element in root.iter() if element.tag in tags]
        for number, element in enumerate(elements, 1):
            element.set("id", str(number))
        root.set(counter, str(len(elements) + 1))
    xml.indent(root, " ")
    xml.ElementTree(root).write(GAME / "woods.tmx", "UTF-8", xml_declaration=True)


(GAME / "art").mkdir(exist_ok=True)
write_map(design())
save("rabbit", sheet(woods.rabbit_poses(), 9))
save("logo", logo("BRAMBLEHOP"))
save("icons", sheet([woods.cell(art) for art in (
    woods.acorn(0), outlined(from_text(".43.33. 4w33332 4333332 .33332. ..332.. ...2...", KEY)))], 2))
