// The population of the generations that were shown. A dotted line crosses those that were jumped.

import { find, setText } from "./dom.js";

/** @import { Plot } from "./protocol.d.ts" */

const WIDTH = 300;
const HEIGHT = 80;

/** @param {Plot} plot @returns {void} */
export function drawPlot({ first, last, most, columns }) {
  const point = (/** @type {number} */ time, /** @type {number} */ share) =>
    `${Math.round(time * WIDTH)} ${((1 - share) * HEIGHT).toFixed(1)}`;
  const paths = { area: `M0 ${HEIGHT}`, line: "", gaps: "", last: "" };
  let before = "";
  for (const { time, least, most, followsAJump } of columns) {
    const [low, high] = [point(time, least), point(time, most)];
    paths.area += `L${high}`;
    paths.line += `${followsAJump || !before ? "M" : "L"}${low}L${high}`;
    if (followsAJump && before) paths.gaps += `M${before}L${low}`;
    paths.last = `M${high}h0`;
    before = high;
  }
  paths.area += `V${HEIGHT}z`;
  for (const [name, path] of Object.entries(paths)) find(`plot-${name}`, SVGPathElement).setAttribute("d", path);
  setText("plot-most", `at most ${most}`);
  setText("plot-first", first);
  setText("plot-end", last);
}
