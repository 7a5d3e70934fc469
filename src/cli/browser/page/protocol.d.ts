// What the page and the server say to each other. `../protocol.rs` and `../frame.rs` have the same.

export type Spot = { x: number; y: number };
export type Outline = { left: number; top: number; right: number; bottom: number };
export type Tool = "pan" | "draw" | "erase" | "select";
export type Purpose = "open" | "paste" | "stamp";
export type Tone = "note" | "warning" | "error";

/** The digits of x and y, or of a width and a height. */
export type Pair = [string, string];

export type Order =
  | { do: "drawn" | "fit" | "fitTheSelection" | "follow" | "leave" | "release" | "letGo" }
  | { do: "play" | "restart" | "cancel" | "undo" | "redo" | "selectAll" | "deselect" }
  | { do: "clear" | "clearOutside" | "new" | "gallery" | "copy" | "core" }
  | { do: "hidden"; isHidden: boolean }
  | { do: "resize"; width: number; height: number }
  | { do: "pan"; by: Spot }
  | { do: "zoomBy"; doublings: number; about: Spot }
  | { do: "zoomTo"; zoom: number }
  | { do: "look"; cell: string }
  | { do: "point"; at: Spot }
  | { do: "press" | "click"; tool: Tool; extends: boolean }
  | { do: "nudge"; x: number; y: number; movesTheSelection: boolean }
  | { do: "step" | "back"; byStride: boolean }
  | { do: "goTo"; generation: string }
  | { do: "speed"; notch: number }
  | { do: "turn"; clockwise: boolean }
  | { do: "flip"; leftAndRight: boolean }
  | { do: "rule"; rule: string; grid: string }
  | { do: "take"; name: string; seed: number; purpose: Purpose }
  | { do: "read"; name: string; purpose: Purpose }
  | { do: "save"; stem: string; format: string; isGzipped: boolean }
  | ({ do: "export" } & Record<"stem" | "kind" | "area" | "size" | "theme" | "generations" | "every" | "delay", string>)
  | { do: "fate" | "identify"; generations: string }
  | { do: "objects"; only: string; generation: string | null }
  | { do: "visit"; index: number };

export type Plot = {
  first: string;
  last: string;
  most: string;
  /** Each from 0 to 1. */
  columns: { time: number; least: number; most: number; followsAJump: boolean }[];
};

export type Frame = {
  type: "frame";
  moves: number;
  dots: { left: number; top: number; size: number; level: number };
  hasDots: boolean;
  /** A cell is 2 to this power pixels wide. */
  zoom: { now: number; least: number; most: number };
  grid: Outline | null;
  selection: Outline | null;
  held: Outline | null;
  marked: Outline | null;
  cursor: Outline | null;
  pointer: Pair | null;
  selectionSize: Pair | null;
  isPlacing: boolean;
  following: string | null;
  generation: string;
  population: string;
  bounds: { min: Pair; max: Pair; size: Pair } | null;
  rule: string;
  topology: string;
  isBackgroundAlive: boolean;
  plot: Plot | null;
  isPlaying: boolean;
  notch: number;
  work: { label: string; progress: string | null; percent: number | null } | null;
  canUndo: boolean;
  canRedo: boolean;
  isSaved: boolean;
};

export type Section = { fields: [string, string][] } | { counts: { heading: string[]; rows: string[][] } };

export type Messages = {
  frame: Frame;
  welcome: { mostFileBytes: number };
  about: { name: string; author: string | null; comments: string };
  said: { tone: Tone; text: string };
  file: { name: string };
  copied: object;
  gallery: { patterns: { name: string; description: string; cells: Spot[] }[] };
  facts: { title: string; sections: Section[]; settlesAt: string | null };
  objects: { title: string; objects: { name: string; place: string; details: string }[] };
  ended: { text: string };
};

export type Bytes = Uint8Array<ArrayBuffer>;
