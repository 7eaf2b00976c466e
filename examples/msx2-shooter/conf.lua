-- Try order = "call" to see the tanks flicker in the lower half, or redraw = "flip" to see them crawl.
return { console = "msx2", title = "Skerry Raid", lines = 240, split = true, order = "planned" }
