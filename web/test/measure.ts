// Prints the size of the first load, and the time of the 7×7 checkerboard beside the native time.
// Usage: npm run measure -- PATH_TO_PSPACE

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Request } from "../src/protocol";
import { openSite } from "./site";

const RUNS = 9;
const program = process.argv[2] ?? "../target/release/pspace";
const median = (times: number[]) =>
  times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
console.log(`First load: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB with gzip`);

const text = execFileSync(program, ["generate", "checkerboard", "7x7"], { encoding: "utf8" });
const solve = ["solve", "paintbucket", "-", "--json", "--threads", "1", "--memory", "64"];
const native = () =>
  1000 * JSON.parse(execFileSync(program, solve, { input: text, encoding: "utf8" })).seconds;

const { browser, url, close } = await openSite();
const page = await browser.newPage();
// A page of the site that runs nothing, so that the first solve is the worker's first request.
await page.goto(`${url}style.css`);
const worker = await page.evaluateHandle(async () => {
  const module = await WebAssembly.compile(await (await fetch("pspace_bg.wasm")).arrayBuffer());
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage({ module, mib: 64 });
  return worker;
});
const time = (request: Request) =>
  worker.evaluate(async (worker, request) => {
    const started = performance.now();
    worker.postMessage(request);
    await new Promise<void>((resolve, reject) => {
      worker.onmessage = ({ data }) =>
        data.error ? reject(new Error(data.error)) : data.value && resolve();
    });
    return performance.now() - started;
  }, request);

// A person takes at least this long to choose a board.
await page.waitForTimeout(2000);
const [ours, theirs] = [[] as number[], [] as number[]];
for (let run = 0; run <= RUNS; run++) {
  // Another text is another game, with an empty table.
  const line = { source: { game: "paintbucket", text: `${text}# run ${run}\n` }, moves: [] };
  await time(["text", line]);
  ours.push(await time(["hint", line]));
  theirs.push(native());
}
await close();
const [first = Number.NaN, ...later] = ours;
const show = (ms: number) =>
  `${ms.toFixed(1)} ms, ${(ms / median(theirs)).toFixed(1)} times native`;
console.log(`7×7 checkerboard, native: ${median(theirs).toFixed(1)} ms`);
console.log(`In the browser, the first solve: ${show(first)}`);
console.log(`In the browser, median of ${RUNS} more: ${show(median(later))}`);
