return { console = "open", width = 240, height = 104, title = "Slimes" }
