-- An island with a road round it, seen from above. Several pages show it.

local GRASS, MEADOW, ROAD, KERB, LINE, SAND, SEA = 1, 2, 3, 4, 5, 6, 7
local CELLS = 128

local island = { MIDDLE = CELLS * 8 }

---The middle of the road, at an angle about the island's.
---@param angle number
---@param aside? number pixels toward the sea
---@return number x
---@return number y
function island.road(angle, aside)
    local radius = 560 + 90 * math.sin(3 * angle) + (aside or 0)
    return island.MIDDLE + radius * math.cos(angle), island.MIDDLE + radius * math.sin(angle)
end

---@param slot integer
---@return Layer
function island.layer(slot)
    local layer = gfx.layer(slot, gfx.bank("ground.png", 16), CELLS, CELLS)
    for row = 0, CELLS - 1 do
        for column = 0, CELLS - 1 do
            local x, y = column * 16 + 8 - island.MIDDLE, row * 16 + 8 - island.MIDDLE
            local aside = math.sqrt(x * x + y * y) - 560 - 90 * math.sin(3 * math.atan(y, x))
            local tile = (column // 2 + row // 2) % 2 == 0 and GRASS or MEADOW
            if math.abs(aside) < 40 then
                tile = row == CELLS // 2 and x > 0 and LINE or ROAD
            elseif math.abs(aside) < 56 then
                tile = KERB
            elseif aside > 130 or aside < -330 then
                tile = (aside > 170 or aside < -370) and SEA or SAND
            end
            layer:set(column, row, tile)
        end
    end
    layer:wrap()
    layer:animate(SEA, { SEA, SEA + 1, SEA + 2, SEA + 3 }, 10)
    return layer
end

return island
