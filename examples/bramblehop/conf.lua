return { console = "open", width = 400, height = 224, title = "Bramblehop", id = "bramblehop" }
