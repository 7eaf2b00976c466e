// assemble.mjs ENGINE.js OUT.html: puts the engine and our scripts into page.html. An export fills in the rest.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * @param {string} name
 * @returns {string}
 */
function beside(name) {
    return readFileSync(new URL(name, import.meta.url), "utf8");
}

const [engine, out] = process.argv.slice(2);
const wasm = gzipSync(readFileSync(engine.replace(/\.js$/, ".wasm")), { level: 9 });
const scripts = [readFileSync(engine, "utf8"), ...["saves.js", "input.js", "speaker.js", "player.js"].map(beside)];
const page = beside("page.html")
    .replace("{{engine}}", () => wasm.toString("base64"))
    .replace("{{scripts}}", () => scripts.join("\n"));
writeFileSync(out, page);
