local ground = gfx.layer(0, gfx.bank("tiles.png", 8), 40, 23)
ground:fill(0, 19, 40, 1, 2) -- column, row, width, height, tile
ground:fill(0, 20, 40, 3, 3)
gfx.backdrop(90, 160, 235)

ground:fill(26, 15, 8, 1, 2)
phy.tiles(ground)
local hero = phy.actor({ id = gfx.image("hero.png"), x = 150, y = 40, box_x = 3, gravity = 0.25 })
local boing = sound.tone({ frequency = 300, slide = 12, seconds = 0.15 })
local saved = save.read({ jumps = 0 })

function update()
    local x = input.direction()
    hero.vx = x * 1.5
    if x ~= 0 then
        hero.flags = x < 0 and gfx.FLIP_H or 0
    end
    if hero.on_ground and input.pressed("a") then
        hero.vy = -4.5
        sound.play(boing)
        saved.jumps = saved.jumps + 1
        save.write(saved)
    end
    phy.step()
    hero.x = math.max(0, math.min(hero.x, 304))
end

function draw()
    gfx.sprite(phy.sprite(hero))
    gfx.print(8, 8, "Jumps: " .. saved.jumps)
end
