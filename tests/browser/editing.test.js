// Drawing, selections, stamps, and undoing them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, stepped, view } from "./support.js";

test("a stroke draws or erases a line, and is undone whole", async (t) => {
  const tab = await view(t, "block");
  await tab.look();
  await tab.click("Draw");
  await tab.drag([3, 0], [7, 0], [7, 2]);
  const drawn = ["oo.ooooo", "oo.....o", ".......o"];
  await tab.draws([0, 0], drawn);
  await tab.drag([4, 0], [5, 0], [5, 1]);
  await tab.press("F3");
  await tab.drag([-2, 1], [0, 1]);
  await tab.draws([0, 0], ["oo.o..oo", ".o.....o", ".......o"]);
  await tab.shows({ population: "8", unsaved: "edited" });
  await tab.press("Control+z", "z");
  await tab.draws([0, 0], drawn);
  await tab.click("Undo");
  await tab.shows({ population: "4", unsaved: false });
  await tab.click("Redo");
  await tab.draws([0, 0], drawn);
  assert.deepEqual(await tab.savedCells(), [
    "0,0",
    "0,1",
    "1,0",
    "1,1",
    "3,0",
    "4,0",
    "5,0",
    "6,0",
    "7,0",
    "7,1",
    "7,2",
  ]);
  await tab.shows({ unsaved: false });

  await tab.press("{");
  await tab.shows({ scale: "1:16" });
  await tab.drag([0, 0]);
  await tab.shows({ messages: /too small to draw on/, population: "11" });
});

test("a selection moves, turns and flips, and leaves what it passes over", async (t) => {
  const tab = await view(t, "shapes.rle", { files: { "shapes.rle": "3o3bo$o!" } });
  await tab.look();
  await tab.click("Select and move");
  await tab.drag([0, 0], [2, 1]);
  await tab.shows({ "editing-words": "3 × 2" });
  await tab.drag([1, 1], [3, 1], [6, 1]);
  await tab.shows({ population: "4" });
  await tab.drag([6, 1], [6, 4]);
  await tab.shows({ population: "5" });
  assert.deepEqual(await tab.savedCells(), ["5,3", "5,4", "6,0", "6,3", "7,3"]);
  for (const [keys, cells] of [
    [["x"], ["5,3", "6,3", "7,3", "7,4"]],
    [["y"], ["5,4", "6,4", "7,3", "7,4"]],
    [[">"], ["5,3", "5,4", "5,5", "6,5"]],
    [
      [">", ">", ">", "<", "<", "<", "<"],
      ["5,4", "6,4", "7,3", "7,4"],
    ],
    [["Delete"], []],
  ]) {
    await tab.press(...keys);
    assert.deepEqual(await tab.savedCells(), [...cells, "6,0"].sort(), `${keys}`);
  }
  await tab.press("z", "Shift+Delete", "k");
  await tab.shows({ editing: false });
  await tab.draws([5, 0], ["...", "...", "...", "..o", "ooo"]);
});

test("cells are copied, cut and pasted through the clipboard", async (t) => {
  const tab = await view(t, "glider");
  await tab.look();
  await tab.press("a", "Control+c");
  await tab.shows({ messages: "copied" });
  assert.match(
    await tab.page.evaluate(() => navigator.clipboard.readText()),
    /^x = 3, y = 3, rule = B3\/S23\nbo\$2bo\$3o!$/m,
  );
  await tab.press("Control+x", "Control+v");
  await tab.shows({ population: "0", "editing-words": "Click to put it down" });
  await tab.press("k");
  await tab.shows({ "editing-words": "3 × 3" });
  await tab.press("v");
  await tab.page.mouse.move(...tab.spot([9, 5]));
  await tab.draws([8, 4], [".h.", "..h", "hhh"]);
  await tab.press("y");
  await tab.draws([8, 4], ["hhh", "..h", ".h."]);
  await tab.page.mouse.click(...tab.spot([9, 5]));
  await tab.shows({ population: "5", corners: "(8, 4)\n(10, 6)" });

  await tab.press("d");
  await tab.paste("x = 2, y = 1, rule = B36/S23\n2o!");
  await tab.shows({ messages: "the pasted text is for B36/S23, and the rule here stays B3/S23" });
  await tab.page.mouse.click(...tab.spot([-4, 0]));
  await tab.shows({ population: "7", corners: "(-5, 0)\n(10, 6)", rule: "B3/S23" });
});

test("a built-in pattern is stamped again and again, but not over a wall", async (t) => {
  const tab = await view(t, "block --bounded 20x20");
  await tab.look();
  await tab.click("Stamp a pattern");
  await tab.page.getByRole("button", { name: /^blinker/ }).click();
  await tab.shows({ "editing-words": "Click to put it down" });
  await tab.page.mouse.click(...tab.spot([5, 0]));
  await tab.press(">");
  await tab.page.mouse.click(...tab.spot([9, 1]));
  await tab.page.mouse.click(...tab.spot([12, 0]));
  await tab.shows({ messages: "error: a cell would lie outside the grid" });
  await tab.press("Escape");
  await tab.draws([0, 0], ["oo..ooo..o...", "oo.......o...", ".........o..."]);
});

test("going back passes through every edit, and undo brings back what is left", async (t) => {
  const tab = await view(t, "glider");
  await tab.look();
  let cells = tab.cellsIn("glider");
  const seen = [];
  await tab.press("d");
  for (const [generation, y] of [
    [2, 10],
    [4, -10],
  ]) {
    await tab.press("Space", "Space");
    await tab.shows({ generation: String(generation) });
    await tab.drag([-9, y], [-7, y]);
    seen.push(cells, stepped(cells));
    cells = [...stepped(stepped(cells)), `-9,${y}`, `-8,${y}`, `-7,${y}`];
  }
  await tab.press("b");
  await tab.shows({ generation: "3", messages: /Undo brings them back/ });
  assert.deepEqual(await tab.savedCells(), seen[3].sort());
  await tab.press("r");
  await tab.shows({ generation: "0", population: "5" });
  await tab.press("z", "z", "z");
  await tab.shows({ generation: "4" });
  await eventually(async () => assert.deepEqual(await tab.savedCells(), cells.sort()));
});
