return { console = "open", width = 16, height = 16 }
