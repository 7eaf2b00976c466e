return {
    console = "open",
    width = 128,
    height = 64,
    title = "</title><b>Tom & Jerry</b> {{game}} é",
    id = "export-test",
}
