// The camera, what is asked about a pattern, and the page's looks.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { eventually, view } from "./support.js";

const GLIDER = [".....", "..o..", "...o.", ".ooo.", "....."];

test("the mouse, a trackpad and the keys pan and zoom", async (t) => {
  const tab = await view(t, "glider", { reducedMotion: "no-preference" });
  await tab.look();
  await tab.drag([5, 5], [7, 6], [8, 3]);
  await tab.draws([2, -3], GLIDER);
  await tab.page.mouse.wheel(48, -32);
  await tab.draws([-1, -1], GLIDER);
  await tab.press("ArrowLeft", "ArrowUp");
  await eventually(async () => assert.ok(Object.values(await tab.ink()).every((side) => side > 70)));
  await tab.press("ArrowRight", "ArrowDown");
  await tab.draws([-1, -1], GLIDER);

  await tab.page.mouse.move(...tab.spot([2, 2]));
  await tab.page.keyboard.down("Shift");
  for (const [turn, scale] of [
    [120, "1:2^96"],
    [-120, "16:1"],
  ]) {
    await tab.page.mouse.wheel(0, 25 * turn);
    await tab.shows({ scale });
  }
  await tab.page.keyboard.up("Shift");
  await tab.draws([-1, -1], GLIDER);
  await tab.press("[", "[", "]");
  await tab.shows({ scale: "8:1" });
});

test("fingers pan, pinch and draw at a tablet's width", async (t) => {
  const tab = await view(t, "glider", { viewport: { width: 768, height: 1024 }, hasTouch: true });
  const session = await tab.page.context().newCDPSession(tab.page);
  const touch = async (...steps) => {
    for (const [at, cells] of [...steps, []].entries()) {
      const touchPoints = cells.map((cell, id) => ({ x: tab.spot(cell)[0], y: tab.spot(cell)[1], id }));
      const type = at === 0 ? "touchStart" : cells.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await tab.look();
  await touch([[0, 0]], [[4, 3]]);
  await tab.draws([3, 2], GLIDER);
  await tab.click("Draw");
  await touch([[-6, -4]], [[-3, -4]]);
  await touch([[-6, -2]]);
  await tab.draws([-7, -4], [".oooo.", "......", ".o...."]);
  await touch(
    [
      [-4, 0],
      [4, 0],
    ],
    [
      [-8, 0],
      [8, 0],
    ],
  );
  await tab.shows({ scale: "32:1", population: "10" });

  for (const control of await tab.page.locator(".bar :is(button, input, select)").all()) {
    const { x, y, width, height } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 768 && y + height <= 1024 && height >= 34);
  }
});

test("cells keep to the grid lines at any zoom, on a screen of any density", async (t) => {
  const row = { "row.rle": "200o!" };
  const tab = await view(t, "row.rle", { files: row, deviceScaleFactor: 1.5 });
  await tab.look("100,0");
  await tab.press("d");
  await tab.page.mouse.move(...tab.spot([0, 0]));
  await tab.page.mouse.wheel(0, 120);
  await tab.shows({ scale: "11:1" });
  for (const cell of [-20, 0, 24]) await tab.drag([cell, 0]);
  await tab.shows({ population: "197" });
  await tab.page.mouse.move(0, 0);
  await eventually(async () => {
    const colourAt = await tab.screen();
    const pixels = Array.from({ length: 1150 }, (_, x) => colourAt(120 + x, Math.round(1.5 * tab.middle.y)));
    const cells = pixels
      .map((pixel) => ({ "0,0,0": "o", "255,255,255": "." })[pixel] ?? "|")
      .join("")
      .split("|")
      .slice(1, -1);
    assert.deepEqual(
      cells.filter((cell) => !/^o{15,16}$/.test(cell)).map((cell) => /^\.{15,16}$/.test(cell)),
      [true, true, true],
    );
  });
});

test("it fits a pattern that is 10^29 wide, and then its core", async (t) => {
  const tab = await view(t, "gosper-glider-gun -g 1e30");
  await tab.shows({ scale: /^1:2\^8[89]$/, population: `166${",666".repeat(8)},713` });
  const { left, top, right, bottom } = await tab.ink();
  assert.ok(
    right > 220 && [-left, -top, bottom].every((side) => Math.abs(side - right) < 5),
    `${[left, top, right, bottom]}`,
  );
  await tab.click("Fit the core");
  await tab.shows({ scale: "19:1", messages: "the core is 36x9" });
});

test("the edge of a finite grid shows, and the rule and the grid can be changed", async (t) => {
  const tab = await view(t, "blinker");
  await tab.look();
  await tab.press("Shift+R");
  await tab.submit({ rule: "HighLife", kind: "T#,#" });
  await tab.shows({ rule: "B36/S23:T100,100" });
  await tab.page.locator("#rule").click();
  await tab.submit({ grid: "P4,2" });
  await tab.shows({ rule: "B36/S23:P4,2" });
  await tab.look();
  await tab.draws([-1, -1], ["######", "#ooo.#", "#....#", "######"]);
  await tab.press("Space");
  await tab.draws([-1, -1], ["######", "#.o..#", "#.+..#", "######"]);
  await tab.press("z", "z", "z");
  await tab.shows({ rule: "B3/S23", generation: "0" });
});

test("a click on a ship follows it, until it has gone", async (t) => {
  const config = "patterns:\n  - pattern: glider\n  - {pattern: block, at: [20, -10]}\n";
  const tab = await view(t, "two.yaml", { files: { "two.yaml": config } });
  await tab.look();
  await tab.page.mouse.click(...tab.spot([20, -10]));
  await tab.shows({ messages: "block at (20, -10)", following: false });
  await tab.page.mouse.click(...tab.spot([1, 1]));
  await tab.shows({ "following-words": "Following the glider" });
  await tab.goTo("4e20");
  await tab.shows({ generation: /^400(,000){6}$/ });
  await tab.draws([-2, -2], [".....", "..+..", "...o.", ".oo+.", "....."]);
  await tab.press("a", "Delete");
  await tab.shows({ messages: "the glider has gone", following: false });
});

test("the fate, the identity and the objects are the command's, and lead to their places", async (t) => {
  const tab = await view(t, "r-pentomino");
  await tab.click("Fate");
  await tab.shows({ answer: /stabilises.*settles at1103.*population116.*8 × block.*6 × glider.*1 × ship/ });
  await tab.page.getByRole("button", { name: "1 × ship" }).click();
  await tab.shows({ generation: "1,103", answer: /^Objects of generation 1103: 1ship/ });
  const { x, y } = JSON.parse(tab.command("objects r-pentomino -g 1103 --only ship --json").stdout);
  await tab.page.getByRole("button", { name: `ship (${x}, ${y})` }).click();
  await tab.shows({ scale: "32:1" });
  await tab.press(",");
  await tab.page.locator("#board").hover();
  await tab.shows({ pointer: `(${x + 1}, ${y + 1})` });

  await tab.press("k", "F8");
  await tab.shows({ answer: /^Objects of generation 1103: 25/ });
  await tab.page
    .getByRole("button", { name: /^glider/ })
    .first()
    .click();
  await tab.shows({ "following-words": "Following the glider" });
  await tab.press("s");
  const { x: left, y: top, width, height } = await tab.page.locator("#board").boundingBox();
  tab.middle = { x: left + width / 2, y: top + height / 2 };
  await tab.drag([-6, -6], [6, 6]);
  await tab.press("F6");
  await tab.shows({ answer: /^Identity of the selection.*c\/4 diagonal.*xq4_153.*heat4/ });
});

test("each theme has its colours, is remembered, and passes the checks of accessibility", async (t) => {
  const tab = await view(t, "blinker -g 1", { colorScheme: "dark" });
  const check = async () => {
    await tab.page.evaluate(axe.source);
    const { violations } = await tab.page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
  };
  assert.equal(await tab.page.getByLabel("Theme").inputValue(), "dark");
  await tab.look();
  await tab.press("F7");
  await tab.shows({ answer: /oscillator/ });
  for (const [dead, born, survivor] of [
    ["248,247,243", "13,148,136", "36,48,64"],
    ["13,17,23", "45,212,191", "230,237,243"],
    ["255,255,255", "0,0,255", "0,0,0"],
  ]) {
    await tab.press("c");
    await eventually(async () => {
      const colourAt = await tab.screen();
      assert.deepEqual(
        [-2, -1, 0].map((y) => colourAt(...tab.spot([1, y]))),
        [dead, born, survivor],
      );
    });
    await check();
  }
  await tab.press("a");
  for (const key of ["o", "?", "Shift+E"]) {
    await tab.press(key);
    await check();
    await tab.press("Escape");
  }
  await tab.load();
  assert.equal(await tab.page.getByLabel("Theme").inputValue(), "classic");
});

test("the keyboard alone reaches every control, and draws", async (t) => {
  const tab = await view(t, "block");
  const controls = tab.page.locator("button:enabled, input, select, summary, #board").filter({ visible: true });
  const count = await controls.count();
  await tab.page.evaluate(() =>
    addEventListener("focusin", ({ target }) => target.toggleAttribute("data-reached", true)),
  );
  await tab.press(...Array(count + 3).fill("Tab"));
  assert.equal(await tab.page.locator("[data-reached]").count(), count);

  await tab.page.getByRole("button", { name: "Next generation" }).focus();
  await tab.press("Enter", "Space");
  await tab.shows({ generation: "2" });
  await tab.press("m", "d", "Shift+ArrowUp", "Shift+ArrowUp", ".", "Shift+ArrowLeft", ".");
  await tab.shows({ population: "6", corners: "(-1, -2)\n(1, 1)" });
  await tab.press("s", ".", "Shift+ArrowRight", ",", "Control+Shift+ArrowUp");
  await tab.shows({ corners: "(-1, -3)\n(1, 1)" });
  await tab.press("?");
  await tab.shows({ help: /Play or pauseEnter.*Next frameTabN.*Fit the patternF/ });
});

test("Tab steps once the cells have been clicked", async (t) => {
  const tab = await view(t, "glider");
  await tab.page.locator("#board").click({ position: { x: 200, y: 20 } });
  await tab.press("+", "+", "Tab", "Tab");
  await tab.shows({ generation: "8" });
  await tab.press("Escape", "Tab");
  assert.equal(await tab.page.evaluate(() => document.activeElement.ariaLabel), "Pan and ask");
});
