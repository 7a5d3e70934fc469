// Times the browser viewer as a user meets it: the first picture, the frames a second, and the cost of doing nothing.
//
//   cargo build --release && SPARSELIFE=target/release/sparselife node benches/view.mjs gemini.mc.gz
//
// `tests/browser/run` installs what it needs. Each argument is a pattern to pan over. Processor times need Linux.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startViewer } from "../tests/browser/launch.js";
import { closeBrowser, openPage } from "./devtools.mjs";

/** @import { Viewer } from "../tests/browser/launch.js" */
/** @import { Page } from "./devtools.mjs" */
/** @typedef {{ pictures: number[] }} Counted */

const SOUP = "soup:4096x4096";
const SECONDS = 4;
const STARTS = 5;

/** Notes when the page takes new dots from the server. A picture that is only moved does not count. @returns {void} */
function countPictures() {
  const { pictures } = Object.assign(window, /** @type {Counted} */ ({ pictures: [] }));
  const { prototype } = CanvasRenderingContext2D;
  prototype.putImageData = new Proxy(prototype.putImageData, {
    apply(put, context, values) {
      pictures.push(Date.now());
      return Reflect.apply(put, context, values);
    },
  });
}

/** @param {Page} page @returns {Promise<number[]>} */
const takePictures = (page) => page.evaluate(() => Reflect.get(window, "pictures").splice(0));

/**
 * The browser is running already, as a user's is.
 * @template T
 * @param {string[]} words
 * @param {(page: Page, viewer: Viewer, firstPicture: number) => Promise<T>} measure
 * @returns {Promise<T>}
 */
async function viewing(words, measure) {
  const page = await openPage(1920, 1080);
  await page.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${countPictures})()` });
  await sleep(300);
  const started = Date.now();
  const viewer = await startViewer(words);
  try {
    await page.send("Page.navigate", { url: viewer.address });
    await sleep(1500);
    return await measure(page, viewer, ((await takePictures(page))[0] ?? Number.NaN) - started);
  } finally {
    await viewer.stop();
    await page.close();
  }
}

/** In milliseconds. @param {number | undefined} id @returns {number} */
function processorTime(id) {
  const [user, system] = readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return 10 * (Number(user) + Number(system));
}

/** @param {string} name @param {Page} page @param {Viewer} viewer @returns {Promise<void>} */
async function reportFrames(name, page, viewer) {
  await sleep(500);
  await takePictures(page);
  const before = processorTime(viewer.child.pid);
  await sleep(1000 * SECONDS);
  const [times, spent] = [await takePictures(page), processorTime(viewer.child.pid) - before];
  const gaps = times.slice(1).map((time, at) => time - (times[at] ?? 0));
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap, 0);
  const slow = gaps.sort((a, b) => a - b)[Math.floor(0.99 * gaps.length)];
  const scale = await page.evaluate(() => document.getElementById("scale")?.textContent);
  console.log(`| ${name} | ${scale} | ${rate.toFixed(1)} | ${slow} ms | ${(spent / times.length).toFixed(1)} ms |`);
}

/** Swings to and fro along the diagonal as two fingers would, a step for each frame of the screen. @returns {void} */
function swipe() {
  let frame = 0;
  const step = () => {
    const by = Math.floor(frame++ / 30 + 0.5) % 2 ? 7 : -7;
    document.getElementById("board")?.dispatchEvent(new WheelEvent("wheel", { deltaX: by, deltaY: by }));
    requestAnimationFrame(step);
  };
  step();
}

/** With the panel hidden, the cells have the whole width. @param {Page} page @param {string[]} keys @returns {Promise<void>} */
async function press(page, keys) {
  for (const key of ["i", "f", ...keys]) {
    await page.send("Input.dispatchKeyEvent", { type: "keyDown", key });
    await sleep(400);
  }
}

const large = process.argv.slice(2);

console.log(`| Pattern | First picture, median of ${STARTS} |\n|---|--:|`);
for (const pattern of ["gosper-glider-gun", SOUP, ...large]) {
  const times = [];
  for (let start = 0; start < STARTS; start++) times.push(await viewing([pattern], async (_, __, time) => time));
  console.log(`| ${basename(pattern)} | ${times.sort((a, b) => a - b)[STARTS >> 1]} ms |`);
}

console.log("\n| Work | Scale | Frames a second | 99% within | Server's time a frame |\n|---|---|--:|--:|--:|");
for (const words of [...large.map((pattern) => [pattern]), ["gosper-glider-gun", "-g", "1e30"], [SOUP]]) {
  for (const keys of large.includes(words[0] ?? "") ? [[], ["}"]] : [[]]) {
    await viewing(words, async (page, viewer) => {
      await press(page, keys);
      await page.evaluate(swipe);
      await reportFrames(`Panning ${basename(words.join(" "))}`, page, viewer);
    });
  }
}
for (const keys of [[], ["8"], ["1"], ["1", "["]]) {
  await viewing([SOUP], async (page, viewer) => {
    await press(page, [...keys, "Enter"]);
    await reportFrames(`Playing ${SOUP}`, page, viewer);
  });
}

await viewing([SOUP], async (page, viewer) => {
  await press(page, ["Enter", "Enter"]);
  await page.send("Performance.enable");
  const pageTime = async () => {
    /** @type {{ metrics: { name: string, value: number }[] }} */
    const { metrics } = await page.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  const [server, own] = [processorTime(viewer.child.pid), await pageTime()];
  await sleep(10_000);
  const spent = `the server ${processorTime(viewer.child.pid) - server} ms, the page ${((await pageTime()) - own).toFixed(1)} ms`;
  console.log(`\nIdle for 10 s: ${spent}`);
});

await closeBrowser();
