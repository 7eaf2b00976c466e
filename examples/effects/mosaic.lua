-- The island turns and zooms, and breaks up into blocks.

local island = require("island")

local ground ---@type Layer

---@type Page
return {
    title = "Mosaic, on a turning layer",
    open = function()
        ground = island.layer(0)
        ground:scroll(island.MIDDLE + 120, island.MIDDLE - 120)
        ground:smooth()
        return { ground }
    end,
    draw = function(time)
        ground:transform({ angle = time / 200, scale = 0.55 + 0.25 * math.cos(time / 70) })
        ground:mosaic(math.floor(math.max(1, 3 - 9 * math.cos(time / 40))))
    end,
}
