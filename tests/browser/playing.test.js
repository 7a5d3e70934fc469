// Time: playing, stepping both ways, jumping, and work that is long or too large.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, stepped, view } from "./support.js";

test("each generation is drawn as a naive stepper has it, forwards and back", async (t) => {
  const tab = await view(t, "soup:12x12 --seed 5");
  const generations = [tab.cellsIn("soup:12x12", "--seed 5")];
  for (let step = 0; step < 4; step++) generations.push(stepped(generations.at(-1)));
  const rows = (generation) => {
    const [now, before = now] = [generations[generation], generations[generation - 1]];
    const sign = (cell) => (now.includes(cell) ? (before.includes(cell) ? "o" : "+") : ".");
    return Array.from({ length: 22 }, (_, y) =>
      Array.from({ length: 22 }, (_, x) => sign(`${x - 5},${y - 5}`)).join(""),
    );
  };
  await tab.look("6,6");
  for (const [keys, generation] of [
    [[], 0],
    [["Space"], 1],
    [["Space", "Space", "n"], 4],
    [["b"], 3],
    [["b", "b"], 1],
    [["r", "b"], 0],
  ]) {
    await tab.press(...keys);
    await tab.shows({ generation: String(generation), population: String(generations[generation].length) });
    await tab.draws([-11, -11], rows(generation));
  }
});

test("it plays and pauses, at any speed, and plots the population", async (t) => {
  const tab = await view(t, "");
  await tab.click("Play");
  await tab.shows({ generation: /\d\d/, "speed-words": "1 a frame" });
  await tab.click("Pause");
  await tab.page.getByRole("button", { name: "Play" }).waitFor();
  await tab.press("r", ...Array(7).fill("-"));
  await tab.shows({ generation: "0", "speed-words": "1 a second" });
  await tab.page.getByLabel("Speed").fill("26");
  await tab.page.locator("#board").focus();
  await tab.press("Enter");
  await tab.shows({ "speed-words": "2^20 a frame", generation: /^\d\d+,\d+,\d+$/ });
  await tab.press("Enter");
  await eventually(async () => {
    const generation = await tab.number("generation");
    const { population } = JSON.parse(tab.command(`run gosper-glider-gun -g ${generation} --json`).stdout);
    assert.deepEqual([generation % 2n ** 20n, await tab.number("population")], [0n, BigInt(population)]);
    assert.equal(await tab.page.textContent("#plot-end"), String(generation));
  });
  const { width, height } = await tab.page.locator("#plot-line").evaluate((line) => {
    const { width, height } = line.getBBox();
    return { width, height };
  });
  assert.deepEqual([width, height], [300, 80]);
});

test("it goes to generation 1e30, shows the last glider there, and steps back", async (t) => {
  const tab = await view(t, "glider");
  await tab.goTo("1e30");
  await tab.shows({ generation: `1${",000".repeat(10)}`, corners: /^\(250(,000){9}, 250(,000){9}\)/ });
  await tab.look("2.5e29,2.5e29");
  await tab.draws([-1, -1], [".....", "..+..", "...o.", ".oo+.", "....."]);
  await tab.page.mouse.move(...tab.spot([2, 1]));
  await tab.shows({ pointer: `(250${",000".repeat(8)},002, 250${",000".repeat(8)},001)` });
  await tab.press("b");
  await tab.shows({ generation: `999${",999".repeat(9)}` });
  await tab.goTo("+2");
  await tab.shows({ generation: /^1(,000){9},001$/ });
});

test("a stale pattern ends the playing, and says so", async (t) => {
  const tab = await view(t, "diehard");
  await tab.press("+", "+", "+", "+", "+", "Enter");
  await tab.shows({ generation: "130", size: "none", messages: /^stale at generation 130/ });
});

test("long work shows its progress, leaves the page alive, and can be cancelled", async (t) => {
  const tab = await view(t, "soup:300x300 --rule B2/S --torus 300x300");
  await tab.goTo("1e15");
  await tab.shows({ "work-label": "Going to generation 1.00e15", "work-progress": /generation \d+/, generation: "0" });
  await tab.press("8");
  await tab.shows({ scale: "8:1" });
  await tab.click("Cancel");
  await tab.shows({ work: false, generation: /^[1-9]/ });
  const stopped = await tab.number("generation");
  await tab.press("b");
  await eventually(async () => assert.equal(await tab.number("generation"), stopped - 1n));
  await tab.download("Save", { name: "back" });
  tab.command(`run soup:300x300 --rule B2/S --torus 300x300 -g ${stopped - 1n} -o direct.rle`);
  assert.deepEqual(tab.cellsIn("back.rle"), tab.cellsIn("direct.rle"));

  await tab.page.getByText("Options").click();
  await tab.page.getByLabel("Generations to search").fill("1e15");
  await tab.click("Fate");
  await tab.shows({ "work-label": "Finding the fate", "work-progress": /generation \d+/ });
  await tab.press("Escape");
  await tab.shows({ work: false, answer: /Ask about/ });
});

test("running out of memory pauses, says so, and keeps the pattern", async (t) => {
  const tab = await view(t, "soup:16x16 --rule B2/S --max-memory 2M");
  await tab.press(...Array(7).fill("+"), "Enter");
  await tab.shows({ messages: /^error: stopped at generation \d+.* needs more memory than --max-memory allows$/ });
  await tab.page.getByRole("button", { name: "Play" }).waitFor();
  const generation = await tab.number("generation");
  await sleep(200);
  const direct = JSON.parse(tab.command(`run soup:16x16 --rule B2/S -g ${generation} --json`).stdout);
  assert.deepEqual(
    [await tab.number("generation"), await tab.number("population")],
    [generation, BigInt(direct.population)],
  );
});

test("a paused viewer sends nothing, and asks for no frame of the screen", async (t) => {
  const count = () => {
    const ask = window.requestAnimationFrame;
    window.asked = 0;
    window.requestAnimationFrame = (draw) => ++window.asked && ask(draw);
  };
  const tab = await view(t, "pulsar", { before: (context) => context.addInitScript(count) });
  await tab.press("Enter");
  await tab.shows({ generation: /\d\d/ });
  await tab.press("Enter");
  await eventually(async () => {
    const before = await tab.page.evaluate(() => window.asked);
    await sleep(600);
    assert.equal(await tab.page.evaluate(() => window.asked), before);
  });
});
