import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { testDesktop } from "./desktop.mjs";
import * as t from "./support.mjs";

testDesktop({
    target: "linux",
    extension: "",
    env: { XDG_DATA_HOME: t.folder, SDL_VIDEODRIVER: "x11" },
    savePath: () => join(t.folder, "tilebeam/saves/game-player-probe.save"),
});

test("it links only the C library", () => {
    const libraries = t.run("ldd", [t.exported(t.probe, "linux")]).trim().split("\n");
    assert.deepEqual(libraries.filter((line) => !/linux-vdso|ld-linux|lib[cm]\.so/.test(line)), []);
});
