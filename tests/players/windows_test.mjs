import assert from "node:assert/strict";
import { mkdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { testDesktop } from "./desktop.mjs";
import * as t from "./support.mjs";

// The prefix is slow to make, so it is kept with the build.
const WINEPREFIX = join(t.build, "wine-players");
const env = { WINEPREFIX, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=", LC_ALL: "C.UTF-8" };
const data = join(WINEPREFIX, "drive_c/users", userInfo().username, "AppData/Roaming/tilebeam");

before(() => {
    mkdirSync(WINEPREFIX, { recursive: true });
    rmSync(data, { recursive: true, force: true });
    // Wine's services would otherwise start for each game, and hold its output open.
    t.run("sh", ["-c", "(wineserver -p60; wine wineboot) </dev/null >/dev/null 2>&1"], env);
});
after(() => t.run("sh", ["-c", "wineserver -k; wineserver -w"], env));

testDesktop({
    target: "windows",
    extension: ".exe",
    prefix: "wine",
    env,
    savePath: () => join(data, "saves/game-player-probe.save"),
});

test("it needs only Windows' own libraries", () => {
    const headers = t.run("x86_64-w64-mingw32-objdump", ["-p", t.exported(t.probe, "windows", ".exe")]);
    const own = /^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm)\.dll$/i;
    const names = [...headers.matchAll(/DLL Name: (\S+)/g)].map((match) => match[1]);
    assert.ok(names.length);
    assert.deepEqual(names.filter((name) => !own.test(name)), []);
});
