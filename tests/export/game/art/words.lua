return { sample = "AVATAR" }
