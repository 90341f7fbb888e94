// The built site, served from a folder as a plain host would, and a browser that has it open.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const FOLDER = "/some/class/";
/** Not every host knows .wasm, so this one does not. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
  if (!path) throw new Error("chromium is not on the PATH; set CHROMIUM to the browser's path");
  return path;
}

export async function openSite() {
  const server = createServer(async ({ url = "" }, response) => {
    const file = join("dist", url === FOLDER ? "index.html" : basename(url));
    if (!url.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
    response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream");
    return response.end(await readFile(file));
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, url, close };
}
