// A viewer in a folder of its own with a page on it, and ways to see what the page shows.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { BINARY, launchChromium, startViewer } from "./launch.js";

const PATIENCE = 30_000;

/** Of the classic theme. */
const COLOURS = { "255,255,255": ".", "0,0,0": "o", "0,0,255": "+", "224,224,224": "#", "232,89,12": "h" };

let browser;
after(async () => (await browser)?.close());

/** Tries again until the check passes. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(15)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Live cells as `x,y`. It shares nothing with the product. */
export function stepped(cells) {
  const neighbours = new Map();
  for (const [x, y] of cells.map((cell) => cell.split(",").map(Number))) {
    for (let at = 0; at < 9; at++) {
      const cell = `${x + (at % 3) - 1},${y + Math.floor(at / 3) - 1}`;
      neighbours.set(cell, (neighbours.get(cell) ?? 0) + (at === 4 ? 0 : 1));
    }
  }
  return [...neighbours]
    .filter(([cell, count]) => count === 3 || (count === 2 && cells.includes(cell)))
    .map(([cell]) => cell);
}

/** The cells of Life 1.06. */
export const cellsOf = (text) => (text.match(/^-?\d+ -?\d+$/gm) ?? []).map((line) => line.replace(" ", ",")).sort();

export function newFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sparselife-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** The page must end with no error, and must have asked no other host for anything. */
export async function view(t, words, { files, before, ...options } = {}) {
  browser ??= launchChromium();
  const folder = newFolder(t, files);
  const server = await startViewer(words.split(" ").filter(Boolean), folder);
  const permissions = ["clipboard-read", "clipboard-write"];
  const usual = { viewport: { width: 1200, height: 760 }, reducedMotion: "reduce", permissions };
  const context = await (await browser).newContext({ ...usual, ...options });
  const faults = [];
  t.after(async () => {
    await context.close();
    await server.stop();
    assert.deepEqual(faults, []);
  });
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (line) => /Content.Security|Trusted|status of/i.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => request.url().startsWith(server.address) || faults.push(request.url()));
  await before?.(context);
  const tab = new Tab(await context.newPage(), server, folder);
  await tab.load();
  return tab;
}

export class Tab {
  constructor(page, server, folder) {
    Object.assign(this, { page, server, folder });
  }

  async load() {
    await this.page.goto(this.server.address);
    await this.shows({ generation: /\d/ });
  }

  async another() {
    const tab = new Tab(await this.page.context().newPage(), this.server, this.folder);
    await tab.load();
    return tab;
  }

  /** The command's own output, in the same folder. */
  command(words) {
    const { stdout, stderr } = spawnSync(BINARY, words.split(" "), { cwd: this.folder, encoding: "utf8" });
    return { stdout, stderr: stderr.trimEnd() };
  }

  cellsIn(pattern, options = "") {
    return cellsOf(this.command(`convert ${pattern} - --to life106 ${options}`.trim()).stdout);
  }

  /** Waits until each element, by its id, is in sight and has this text. `false` is for one that is hidden. */
  shows(texts) {
    return eventually(async () => {
      const read = (ids) =>
        ids.map((id) => document.getElementById(id)).map((at) => at.checkVisibility() && at.textContent);
      const found = await this.page.evaluate(read, Object.keys(texts));
      Object.entries(texts).forEach(([id, text], at) => {
        if (text instanceof RegExp) assert.match(String(found[at]), text, `#${id} is ${found[at]}, not ${text}`);
        else assert.equal(found[at], text, `#${id} is ${found[at]}, not ${text}`);
      });
    });
  }

  async number(id) {
    return BigInt((await this.page.textContent(`#${id}`)).replaceAll(",", ""));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).filter({ visible: true }).first().click();
  }

  async goTo(generation) {
    await this.page.getByLabel("Generation", { exact: true }).fill(generation);
    await this.press("Enter");
  }

  /** Fills in the dialog that is open, by its labels, and submits it. */
  async submit(values) {
    const dialog = this.page.locator("dialog[open]");
    for (const [name, value] of Object.entries(values)) {
      const field = dialog.locator(`[name=${name}]`);
      if (value === true) await field.check();
      else if (await field.evaluate((at) => at.tagName === "SELECT")) await field.selectOption(value);
      else await field.fill(value);
    }
    await dialog.locator("[type=submit]").click();
  }

  /** Gives the name of the file, which is then in the folder. */
  async download(button, values) {
    await this.click(button);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.submit(values)]);
    await download.saveAs(join(this.folder, download.suggestedFilename()));
    return download.suggestedFilename();
  }

  async savedCells() {
    return this.cellsIn(await this.download("Save", { name: "cells", format: "rle" }));
  }

  async drop(name, bytes) {
    const make = ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(make, [name, [...Buffer.from(bytes)]]);
    await this.page.dispatchEvent("#board", "drop", { dataTransfer });
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** In the classic theme, with cell (0, 0) or another in the middle, and 16 pixels to a cell. */
  async look(cell = "0,0") {
    await this.page.getByLabel("Theme").selectOption("classic");
    await this.click("Go to a cell");
    await this.submit({ cell });
    await this.press("6");
    await this.shows({ scale: "16:1", messages: /in the middle/ });
    await this.press("Escape");
    const { x, y, width, height } = await this.page.locator("#board").boundingBox();
    this.middle = { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
  }

  /** After `look`, the place of a cell that is so far from that one. */
  spot([x, y]) {
    return [this.middle.x + 16 * x, this.middle.y + 16 * y];
  }

  async drag(from, ...path) {
    await this.page.mouse.move(...this.spot(from));
    await this.page.mouse.down();
    for (const cell of path) await this.page.mouse.move(...this.spot(cell));
    await this.page.mouse.up();
  }

  /** The colour at each place of the page, as the user sees it. */
  async screen() {
    const { data, width } = PNG.sync.read(await this.page.screenshot());
    return (x, y) => data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3).join();
  }

  /** After `look`, waits for these rows from a cell on: `o` lives, `+` is born, `h` is held and `#` is outside. */
  draws([left, top], rows) {
    return eventually(async () => {
      const colourAt = await this.screen();
      const sign = (x, y) => COLOURS[colourAt(...this.spot([left + x, top + y]))] ?? "?";
      assert.deepEqual(
        rows.map((row, y) => [...row].map((_, x) => sign(x, y)).join("")),
        rows,
      );
    });
  }

  /** The box round the board's pixels that are darker than a grid line, from the board's middle. */
  async ink() {
    await this.page.$$eval("#stage > :not(#board)", (all) => all.map((over) => over.style.setProperty("opacity", "0")));
    const { data, width, height } = PNG.sync.read(await this.page.locator("#board").screenshot());
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at] > 180) continue;
      const [x, y] = [(at % width) - (width >> 1), Math.floor(at / width) - (height >> 1)];
      [box.left, box.top] = [Math.min(box.left, x), Math.min(box.top, y)];
      [box.right, box.bottom] = [Math.max(box.right, x), Math.max(box.bottom, y)];
    }
    return box;
  }
}
