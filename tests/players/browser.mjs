// A headless Chromium, driven over its DevTools pipe.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as t from "./support.mjs";

export async function openBrowser() {
    const flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"];
    flags.push("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND");
    flags.push("--remote-debugging-pipe", `--user-data-dir=${join(t.folder, "profile")}`);
    if (process.getuid?.() === 0) flags.push("--no-sandbox");
    const { child, status } = t.start(process.env.CHROMIUM ?? "chromium", flags, {}, ["ignore", ...Array(4).fill("pipe")]);
    const waiting = [];
    const log = [];
    let unread = "";
    child.stdio[4].setEncoding("utf8").on("data", (text) => {
        const messages = (unread + text).split("\0");
        unread = messages.pop();
        for (const { id, result, error, method, params } of messages.map((message) => JSON.parse(message))) {
            if (id) waiting[id - 1](result, error);
            if (method === "Runtime.consoleAPICalled") log.push(params.args[0].value);
        }
    });
    let sessionId;
    const call = (method, params) =>
        new Promise((resolve, reject) => {
            const id = waiting.push((result, error) => (error ? reject(new Error(error.message)) : resolve(result)));
            child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
        });
    const { targetId } = await call("Target.createTarget", { url: "about:blank" });
    ({ sessionId } = await call("Target.attachToTarget", { targetId, flatten: true }));
    await call("Runtime.enable");
    await call("Page.enable");
    await call("Emulation.setFocusEmulationEnabled", { enabled: true });

    async function evaluate(expression) {
        const answer = await call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
        if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.exception.description);
        return answer.result.value;
    }
    const screenshot = async () => (await call("Page.captureScreenshot")).data;
    return {
        call,
        evaluate,
        screenshot,
        printed: (text) => t.until(() => `'${text}' in ${log}`, () => log.includes(text)),
        async open(path) {
            await evaluate("window.stale = true");
            log.length = 0;
            await call("Page.navigate", { url: pathToFileURL(path).href });
            await t.until("the page", () => evaluate("!window.stale && typeof tilebeam === 'object'"));
            await evaluate("tilebeam.then(() => {})");
        },
        /** From a screenshot, so that the page's layout counts. */
        pixel: async (x, y) =>
            evaluate(`(async () => {
                const image = new Image();
                image.src = "data:image/png;base64,${await screenshot()}";
                await image.decode();
                const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
                context.drawImage(image, 0, 0);
                const [r, g, b] = context.getImageData(${x}, ${y}, 1, 1).data;
                return (r << 16) | (g << 8) | b;
            })()`),
        key: (type, code) => call("Input.dispatchKeyEvent", { type, code, key: code }),
        async close() {
            sessionId = undefined;
            call("Browser.close").catch(() => {});
            await status();
        },
    };
}
