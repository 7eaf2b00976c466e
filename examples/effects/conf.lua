return { console = "open", width = 400, height = 240, title = "Effects" }
