-- Loads one file of each kind. The tests add slime.aseprite and rounded.ttf, from the examples.
gfx.bundle()
local map = gfx.map("field.tmx")
local leaf = gfx.image(("ART/%s.png"):format("leaf"))
local slime, shadow = gfx.flipbook("slime.aseprite"), gfx.flipbook("slime.aseprite", "shadow")
local blink, letters = stage.animation("art/blink.xml"), stage.font("art/letters.xml")
local ramp = sound.load("ramp.wav")

local layer = stage.layer()
layer:picture(stage.texture("art/tiles.png")):position(0, 16)
layer:animation(blink):position(0, 32)
layer:text(letters, "xx"):position(0, 48)
layer:text(stage.font("rounded.ttf", 12), require("art.words").sample):position(60, 44)

print(map.properties.gravity, map:object("door").x, blink:names()[1], ramp:seconds(), (letters:measure("xx")))
sound.play(ramp, { loop = true })

function draw()
    gfx.sprite(leaf, 20, 0)
    gfx.sprite(slime:id(game.frame() % 12), 40, 0)
    gfx.sprite(shadow:id(0), 80, 0)
end
