// Line drawings on a square of 24.

import { button, drawing } from "./dom.js";

const PATHS = {
  open: "M3 18V6a1 1 0 0 1 1-1h5l2 2.5h8a1 1 0 0 1 1 1V11M3 19l3-8h16l-3 8z",
  save: "M12 4v11M7.5 10.5 12 15l4.5-4.5M4 16v3a1 1 0 0 0 1 1h14a1 1 0 0 0 1-1v-3",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.01",
  copy: "M9 9h11v11H9zM15 6V4H4v11h2",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4",
  cut: "M8 16 18 4M16 16 6 4M8.5 18a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M20.5 18a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0",
  crop: "M7 3v14h14M3 7h14v14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  help: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 16.7h.01",
  panel: "M3 5h18v14H3zM15 5v14",
  pan: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  eraser: "M8 20l-4.5-4.5L14 5l6.5 6.5L12 20zM8.5 10.5 15 17M12 20h8",
  select: "M4 7V4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3",
  stamp: "M5 21h14M4 17v-4h6V9a3.2 3.2 0 1 1 4 0v4h6v4z",
  turnLeft: "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
  turnRight: "M20 4v5h-5M19.5 9A8 8 0 1 0 19.5 15",
  flipAcross: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  flipDown: "M3 12h18M7 8.5h10V3zM7 15.5h10V21z",
  close: "M6 6l12 12M18 6 6 18",
  restart: "M4 5v14M13 7l-6 5 6 5zM20 7l-6 5 6 5z",
  back: "M18 6v12M14 6l-8 6 8 6z",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  step: "M6 6v12M10 6l8 6-8 6z",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  core: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9.5 9.5h5v5h-5z",
  follow: "M19 12a7 7 0 1 1-14 0 7 7 0 0 1 14 0M12 2v5M12 17v5M2 12h5M17 12h5M12 12h.01",
  pin: "M12 21c-4-4.5-6.5-8-6.5-11a6.5 6.5 0 0 1 13 0c0 3-2.5 6.5-6.5 11zM14 10a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  lines: "M9 4v16M15 4v16M4 9h16M4 15h16",
  zoomIn: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  zoomOut: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20M8 10.5h5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name @returns {SVGSVGElement} */
export function icon(name) {
  const svg = drawing("0 0 24 24", PATHS[name]);
  svg.classList.add("icon");
  return svg;
}

/** @param {string} name @param {() => void} onClick @returns {HTMLButtonElement} */
export function closeButton(name, onClick) {
  return Object.assign(button("close", onClick, icon("close")), { ariaLabel: name, title: name });
}
