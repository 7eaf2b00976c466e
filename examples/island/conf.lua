return { console = "open", width = 384, height = 216, title = "Island" }
