// Patterns that come and go, bad input, and what outlives a tab or the server.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { eventually, view } from "./support.js";

const FORUM_POST = "Look at this!\r\n\r\nCode: Select all\r\nx = 3, y = 1, rule = B36/S23\r\n3o!\r\n\r\nCheers";

test("it opens from the gallery, by name, from a drop, a file and the clipboard", async (t) => {
  const tab = await view(t, "");
  await tab.click("Open");
  await tab.page.getByRole("button", { name: /^pulsar/ }).click();
  await tab.shows({ name: "Pulsar", population: "48", author: /Conway/ });
  for (const [typed, population] of [
    ["pentadec", "12"],
    ["xq4_153", "5"],
    ["copperhead", String(tab.cellsIn("copperhead").length)],
  ]) {
    await tab.press("o");
    await tab.page.keyboard.type(`${typed}\n`);
    await tab.shows({ population });
  }
  await tab.drop("packed.cells.gz", gzipSync("!Name: Two\r\nO..\r\n..O\r\n"));
  await tab.shows({ name: "Two", size: "3 × 2" });
  await tab.paste(FORUM_POST);
  await tab.shows({ population: "3", rule: "B36/S23" });
  await tab.press("Control+o");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("Choose a file…")]);
  await chooser.setFiles({
    name: "golly.rle",
    mimeType: "text/plain",
    buffer: Buffer.from("#CXRLE Pos=-7,9 Gen=12\n2o$2o!"),
  });
  await tab.shows({ name: "golly.rle", generation: "12", corners: "(-7, 9)\n(-6, 10)" });
  await tab.press("z");
  await tab.shows({ population: "3", rule: "B36/S23" });
  await tab.press("Shift+N");
  await tab.shows({ name: "untitled", population: "0" });
});

test("every format, picture and animation is the command's, byte for byte", async (t) => {
  const tab = await view(t, "lwss -g 3");
  await tab.shows({ generation: "3" });
  const isSame = (name, words) => {
    tab.command(`${words} direct-${name}`);
    assert.deepEqual(readFileSync(join(tab.folder, name)), readFileSync(join(tab.folder, `direct-${name}`)), name);
  };
  for (const format of ["rle", "cells", "lif", "life106", "yaml", "json"]) {
    const name = await tab.download("Save", { format });
    assert.equal(name, `lightweight-spaceship-3.${format}`);
    isSame(name, "run lwss -g 3 -o");
  }
  await tab.download("Save", { name: "lossy", format: "cells" });
  await tab.shows({ messages: /this format cannot hold the generation/ });
  assert.equal(await tab.download("Save", { name: "ship.mc", gzip: true }), "ship.mc.gz");
  assert.deepEqual(tab.cellsIn("ship.mc.gz"), tab.cellsIn("lightweight-spaceship-3.rle"));

  const exported = (values) => tab.download("Export a picture or a GIF", values);
  isSame(await exported({ kind: "svg", area: "pattern" }), "render ship.mc.gz -o");
  isSame(
    await exported({ kind: "png", size: "300x200", theme: "dark" }),
    "render ship.mc.gz --size 300x200 --theme dark -o",
  );
  const looks = "--size 300x200 --theme dark --delay 60ms -o";
  isSame(await exported({ kind: "gif", generations: "8", every: "2" }), `render ship.mc.gz -g 8 --every 2 ${looks}`);
  isSame(await exported({ generations: "", every: "1" }), `render ship.mc.gz --loop ${looks}`);
  isSame(await exported({ kind: "plot" }), "plot lwss -g 3 -o");

  await tab.look("1000,1000");
  const { data } = PNG.sync.read(readFileSync(join(tab.folder, await exported({ kind: "png", area: "view" }))));
  assert.ok(!data.includes(Buffer.of(255, 255, 255, 255)), "the ship is out of sight");
});

test("files that are made at the same time keep their own names", async (t) => {
  const tab = await view(t, "glider");
  const names = [];
  tab.page.on("download", (download) => names.push(download.suggestedFilename()));
  await tab.page.evaluate(() => {
    const [save, picture] = ["save-form", "export-form"].map((id) => document.getElementById(id));
    save.elements.namedItem("name").value = "mine";
    for (const form of [save, picture]) form.onsubmit();
  });
  await eventually(() => assert.deepEqual(names.sort(), ["glider.png", "mine.rle"]));
});

test("a bad file, rule or number gives the command's message, and the pattern stays", async (t) => {
  const bad = "x = 3, y = 3\nbo$2b?o$3o!\n";
  const tab = await view(t, "glider", { files: { "bad.rle": bad } });
  await tab.drop("bad.rle", bad);
  await tab.shows({ messages: tab.command("info bad.rle").stderr });
  const endsAs = async (words) => {
    const cause = tab.command(words).stderr.split("': ").at(-1);
    await eventually(async () => assert.ok((await tab.page.textContent("#messages")).endsWith(`: ${cause}`), cause));
  };
  await tab.press("Shift+R");
  await tab.submit({ rule: "B9/S23" });
  await endsAs("run glider --rule B9/S23");
  await tab.press("Shift+R");
  assert.equal(await tab.page.getByLabel("Rule", { exact: true }).inputValue(), "B9/S23");
  await tab.submit({ rule: "Life", grid: "T2,2" });
  await tab.shows({ messages: tab.command("info glider --torus 2x2").stderr });
  for (const number of ["1.5", "1e99999"]) {
    await tab.goTo(number);
    await endsAs(`run glider -g ${number}`);
  }
  await tab.shows({ name: "Glider", generation: "0", population: "5", rule: "B3/S23", unsaved: false });
});

test("no name and no text from the page opens a file", async (t) => {
  const tab = await view(t, "glider", { files: { "private.rle": "7o!", block: "9o!" } });
  for (const name of ["private.rle", join(tab.folder, "private.rle")]) {
    await tab.press("Escape");
    await tab.paste(`patterns:\n  - pattern: ${name}\n`);
    await tab.shows({ messages: /opens no file by its name/, population: "5" });
    await tab.press("Escape", "o");
    await tab.page.keyboard.type(`${name}\n`);
    await tab.shows({ messages: /opens no file by its name/, population: "5" });
  }
  await tab.paste("patterns:\n  - pattern: block\n");
  await tab.shows({ population: "4" });
  await tab.download("Save", { name: "../escaped" });
  assert.equal(readdirSync(tab.folder).length, 3);
});

test("text from a file stays text", async (t) => {
  const markup = `<img src=x onerror="document.title='run'"><b>&amp;</b>`;
  const tab = await view(t, "");
  await tab.drop("a.rle", `#N ${markup}\n#O ${markup}\n#C ${markup}\u202e\n3o!`);
  await tab.shows({ name: markup, author: markup, comments: `${markup}\\u{202e}` });
  await tab.drop("<b>bad.rle", "x = 1, y = 1\no<b>!");
  await tab.shows({ messages: /^error: <b>bad.rle: line 2.*o<b>!/s });
  assert.equal(await tab.page.locator("b, img[onerror]").count(), 0);
  assert.equal(await tab.page.title(), `${markup} – sparselife`);
});

test("a reload, a second tab and a broken connection come back to the edits", async (t) => {
  const keepSockets = () => {
    window.sockets = [];
    window.WebSocket = new Proxy(WebSocket, {
      construct: (Kind, words) => window.sockets[window.sockets.push(new Kind(...words)) - 1],
    });
  };
  const tab = await view(t, "block", { before: (context) => context.addInitScript(keepSockets) });
  await tab.look();
  await tab.press("d");
  await tab.drag([3, 0], [5, 0]);
  await tab.shows({ population: "7" });
  await tab.load();
  await tab.draws([0, 0], ["oo.ooo", "oo...."]);

  const second = Object.assign(await tab.another(), { middle: tab.middle });
  await second.draws([0, 0], ["oo.ooo", "oo...."]);
  await second.press("Space", "8");
  await second.shows({ generation: "1", scale: "8:1" });
  await tab.shows({ generation: "1", scale: "16:1" });
  await second.page.close();

  await tab.page.evaluate(() => window.sockets[0].close());
  await eventually(async () =>
    assert.deepEqual(await tab.page.evaluate(() => window.sockets.map((at) => at.readyState)), [3, 1]),
  );
  await tab.shows({ offline: false });
  await tab.draws([0, -1], ["....+.", "oo+.o.", "oo+.+."]);
  await tab.press("z", "z");
  await tab.shows({ generation: "0", population: "4" });
});

test("unsaved edits outlive Ctrl-C, and replace no file", async (t) => {
  const tab = await view(t, "block", { files: { "unsaved-edits.mc": "older" } });
  await tab.look();
  await tab.press("d");
  await tab.drag([5, 0], [7, 0]);
  await tab.press("Space", "Space");
  await tab.shows({ generation: "2" });
  await tab.drag([-5, 0]);
  await tab.shows({ population: "8" });
  const { code, stderr } = await tab.server.stop("SIGINT");
  assert.equal(code, 130);
  assert.match(stderr, /generation 2 are in .*unsaved-edits\.2\.mc\n.*generation 0 are in .*unsaved-edits\.3\.mc\n$/);
  await tab.shows({ "offline-words": /has ended.*unsaved-edits\.2\.mc/s });
  const first = ["0,0", "0,1", "1,0", "1,1", "5,0", "6,0", "7,0"];
  assert.deepEqual([tab.cellsIn("unsaved-edits.2.mc"), tab.cellsIn("unsaved-edits.3.mc")], [["-5,0", ...first], first]);
  assert.equal(readFileSync(join(tab.folder, "unsaved-edits.mc"), "utf8"), "older");
});

test("what was saved leaves no file behind, and a killed server is noticed", async (t) => {
  const tab = await view(t, "block");
  await tab.press("a", "Delete");
  const name = await tab.download("Save", {});
  assert.equal((await tab.server.stop("SIGTERM")).code, 143);
  assert.deepEqual(readdirSync(tab.folder), [name]);

  const other = await view(t, "block");
  await other.server.stop("SIGKILL");
  await other.shows({ "offline-words": /connection to sparselife is lost/ });
});
