return { console = "open", width = 320, height = 176, title = "Slopes" }
