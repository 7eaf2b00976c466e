-- The lake is the shore again, with each line scrolled to its mirror image and shaken by a wave.

local SHORE = 136

local time = 0

---@type Page
return {
    title = "Water: a scroll and a palette a line",
    open = function()
        local shore = gfx.image_layer(0, "shore.png")
        shore:wrap(true, false)

        local colors = gfx.bank("shore.png"):palette()
        local deep, depths = colors:copy(), {}
        for index = 0, 255 do
            deep:set(index, 16, 24, 80)
        end
        for depth = 1, 16 do
            depths[depth] = colors:copy()
            depths[depth]:mix(colors, deep, 0.2 + depth / 40)
        end

        shore:lines(function(y)
            local depth = y - SHORE
            if depth >= 0 then
                local wave = math.sin(260 / (depth + 12) * 4 + time / 14)
                return wave * (0.6 + depth / 18), -2 * depth - 3 + wave * 1.5, depths[depth * 16 // 104 + 1]
            end
        end)
        return { shore }
    end,
    draw = function(now)
        time = now
    end,
}
