// The page in headless Chromium, used as a student would use it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { openSite } from "./site";

const { browser, url, close } = await openSite();
after(close);
const context = await browser.newContext({ reducedMotion: "reduce" });
context.setDefaultTimeout(60_000);

const idle = (page: Page) => page.waitForSelector("#stage[aria-busy=false]");
const textOf = (page: Page, id: string) => page.locator(`#${id}`).innerText();
const says = (page: Page, id: string, hasText: string | RegExp) =>
  page.locator(`#${id}`, { hasText }).waitFor();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, name: string) =>
  new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);
const isOver = async (page: Page) => /win/.test(await textOf(page, "status"));

/** A test of the page at an address. An error in the page fails it. */
function visit(name: string, fields: Record<string, string>, body: (page: Page) => Promise<void>) {
  test(name, async () => {
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`${url}#${new URLSearchParams(fields)}`);
    await idle(page);
    await body(page).finally(() => page.close());
    assert.deepEqual(errors, []);
  });
}

/** Clicks the board at the first spot that fits. */
async function tap(page: Page, spot: string) {
  const box = await page.locator(spot).first().boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

async function move(page: Page, spot = "#active rect") {
  await tap(page, spot);
  if (await page.locator("#chooser").isVisible())
    await page.locator("#chooser button").first().click();
  await idle(page);
}

// The solver has the winning side in each, so it must win whatever is clicked.
const WHOLE_GAMES = [
  ["paintbucket", "BWBW\nWBWB\nBWBW\nWBWB", "second", "Black wins"],
  ["atropos", "G\nRG\nG.B\nR..G\nG...B\nRRBRBB", "first", "Adversary wins"],
  ["flag-coloring", "BRB\nGGB", "second", "First wins"],
  ["avoider-enforcer", "cells: a b c d\na b\nb c", "second", "Avoider wins"],
  ["qbf", "forall x exists y: (x | y) & (!x | !y)", "second", "Exists wins"],
] as const;
for (const [play, position, side, ending] of WHOLE_GAMES) {
  visit(`a whole game of ${play}`, { play, position, side }, async (page) => {
    assert.match(await textOf(page, "status"), /Your move/);
    while (!(await isOver(page))) await move(page);
    assert.equal(await textOf(page, "status"), ending);
  });
}

const WINNERS = {
  atropos: "Hero",
  paintbucket: "Black",
  "flag-coloring": "First",
  "avoider-enforcer": "Avoider",
};
for (const [proof, winner] of Object.entries(WINNERS)) {
  visit(`a typed formula is played as ${proof}`, { proof }, async (page) => {
    await page.fill("#text", "forall p exists q: (p | q) & (!p | !q)");
    await says(page, "parts", "(¬p ∨ ¬q)");
    await says(page, "verdict", `true, so ${winner} wins`);
    await idle(page);
    const gadgets = new Set();
    for (const part of await page.locator(".part").all()) {
      await part.hover();
      gadgets.add(await page.locator("#lit rect").first().getAttribute("data-spot"));
    }
    assert.equal(gadgets.size, 4);

    await press(page, "p is set to false");
    await says(page, "log", "q is set to true");
    await idle(page);
    assert.deepEqual(await page.locator(".part small").allInnerTexts(), [
      "false",
      "true",
      "true",
      "true",
    ]);
    while (!(await isOver(page))) await move(page);
    assert.equal(await textOf(page, "status"), `${winner} wins`);
  });
}

visit("a mistake in a formula is pointed at", { proof: "atropos" }, async (page) => {
  await page.fill("#text", "forall x: (x | y");
  await says(page, "problem", /never closed/);
  assert.equal(await textOf(page, "status"), "No board");
});

const FRIENDS = { play: "paintbucket", position: "BWBWB", side: "both" };

visit("hint, marks, undo and the link", { ...FRIENDS, position: "BWB\nWBW" }, async (page) => {
  await page.check("#marks");
  await says(page, "note", "marked in amber");
  assert.ok((await page.locator('#picture [fill="#f5a800"]').count()) > 0);
  await page.uncheck("#marks");
  await idle(page);
  await press(page, "Hint");
  await says(page, "note", /\d wins/);
  await press(page, "Play the hint");
  await says(page, "status", "White to move");
  const log = await textOf(page, "log");
  await page.reload();
  await says(page, "status", "White to move");
  assert.equal(await textOf(page, "log"), log);
  await press(page, "Undo");
  await says(page, "status", "Black to move");
  assert.equal(field(page, "moves"), null);
});

visit("the keyboard plays", FRIENDS, async (page) => {
  await page.focus("#board");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await says(page, "log", "Black 0,3");
});

visit("a board is painted, saved and opened", FRIENDS, async (page) => {
  await press(page, "Paint");
  await press(page, "W");
  await tap(page, '#active [data-spot="0,0"]');
  await page.waitForURL(/WWBWB/);
  await press(page, "Done");
  const saved = async (name: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    return readFile(await download.path(), "utf8");
  };
  assert.match(await saved("Save position"), /WWBWB/);
  assert.match(await saved("Save picture"), /^<svg/);

  const open = (name: string, buffer: Buffer) =>
    page.setInputFiles("#file", { name, mimeType: "", buffer });
  await open("board.pbm", Buffer.from("P1 3 1\n1 0 0\n"));
  await page.waitForURL(/BWW/);
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4, height: 1 });
    const pixels = Uint8ClampedArray.from(
      [255, 0, 0, 255].flatMap((grey) => [grey, grey, grey, 255]),
    );
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, 4), 0, 0);
    return canvas.toDataURL().replace(/.*,/, "");
  });
  await open("board.png", Buffer.from(png, "base64"));
  await page.waitForURL(/WBBW/);
  await open("bad.txt", Buffer.from("BW\nB\n"));
  await says(page, "problem", "bad.txt: line 2");
});

visit(
  "a hard search can be stopped, and otherwise is unproved",
  { play: "paintbucket" },
  async (page) => {
    await page.selectOption("#size", "12");
    await page.locator('#active [data-spot="11,10"]').waitFor({ state: "attached" });
    await page.selectOption("#side", "second");
    await says(page, "progress", "positions");
    await press(page, "Stop");
    await says(page, "note", "stopped");
    assert.equal(field(page, "moves"), null);
    await press(page, "Continue");
    await says(page, "log", "unproved");
  },
);

const MARKUP = "<b>x&y</b>";
visit(
  "names stay text",
  { play: "avoider-enforcer", position: `cells: ${MARKUP} y\ny`, side: "both" },
  async (page) => {
    await move(page);
    assert.equal(await textOf(page, "log"), `Avoider ${MARKUP}`);
    assert.ok((await page.locator("#picture").textContent())?.includes(MARKUP));
  },
);

visit(
  "a link with an illegal move opens its position",
  { ...FRIENDS, moves: "0,0" },
  async (page) => {
    await says(page, "note", "cannot be played");
    assert.equal(await textOf(page, "status"), "Black to move");
  },
);
