-- A hero who walks with left and right, and jumps with A (Z or Space on a keyboard).
local hero = { x = 0, y = 0, speed_y = 0, flags = 0 }

local WALK, JUMP, GRAVITY = 1.5, 4.5, 0.25
local id, floor, right_edge, pace

---@param sprite integer
---@param ground integer the screen line that the hero stands on
function hero.start(sprite, ground)
    local width, height = gfx.size(sprite)
    id, floor, right_edge, pace = sprite, ground - height, gfx.screen() - width, height / 16
    hero.x, hero.y = right_edge / 2, floor / 2
end

function hero.update()
    if input.down("left") then
        hero.x, hero.flags = math.max(hero.x - WALK * pace, 0), gfx.FLIP_H
    elseif input.down("right") then
        hero.x, hero.flags = math.min(hero.x + WALK * pace, right_edge), 0
    end
    if hero.y == floor and input.pressed("a") then
        hero.speed_y = -JUMP
    end
    hero.speed_y = hero.speed_y + GRAVITY
    hero.y = hero.y + hero.speed_y * pace
    if hero.y >= floor then
        hero.y, hero.speed_y = floor, 0
    end
end

function hero.draw()
    gfx.sprite(id, hero.x, hero.y, hero.flags)
end

return hero
