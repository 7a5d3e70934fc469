// The fate, the identity and the objects, with a way to each thing that they name.

import { on, send } from "./connection.js";
import { button, byId, find, make, setAttribute, showIf } from "./dom.js";

/** @import { Section } from "./protocol.d.ts" */

const answer = byId("answer");
const hint = [...answer.children];

/** @param {"fate" | "identify" | "objects"} question @returns {void} */
export function ask(question) {
  const typed = (/** @type {string} */ id) => find(id, HTMLInputElement).value;
  if (question === "objects") send({ do: question, only: typed("only"), generation: null });
  else send({ do: question, generations: typed("search-generations") });
}

/** @param {boolean} isShown @returns {void} */
export function showPanel(isShown) {
  showIf("panel", isShown);
  for (const toggle of document.querySelectorAll("[aria-controls=panel]"))
    setAttribute(toggle, "aria-expanded", String(isShown));
}

/** @param {string} title @param {Node[]} parts @returns {void} */
function show(title, ...parts) {
  const heading = make("h3", "", title);
  answer.replaceChildren(heading, ...parts);
  showPanel(true);
  // On a tablet the panel is low.
  if (heading.getBoundingClientRect().bottom > byId("panel").getBoundingClientRect().bottom - 100)
    heading.scrollIntoView();
}

/** @param {() => void} onClick @param {string} name @param {string} aside @param {string} details @returns {HTMLLIElement} */
function row(onClick, name, aside, details) {
  const parts = [make("span", "", name), make("span", "quiet number", aside), make("small", "quiet", details)];
  return make("li", "", button("", onClick, ...parts));
}

/** @param {Section} section @param {string | null} settlesAt @returns {HTMLElement[]} */
function partsOf(section, settlesAt) {
  if ("fields" in section) {
    const value = (/** @type {string} */ name, /** @type {string} */ text) => {
      if (name !== "settles at" || text !== settlesAt) return text;
      const link = button("link", () => send({ do: "goTo", generation: text }), text);
      return Object.assign(link, { ariaLabel: `Go to generation ${text}`, title: "Go there" });
    };
    return [
      make(
        "dl",
        "",
        ...section.fields.flatMap(([name, text]) => [make("dt", "", name), make("dd", "", value(name, text))]),
      ),
    ];
  }
  const isCensus = section.counts.heading[0] === "count";
  const rows = section.counts.rows.map(([count = "", name = "", code = "", ways = ""]) => {
    const list = () => send({ do: "objects", only: code, generation: isCensus ? settlesAt : null });
    return row(list, `${count} × ${name || code}`, name && code, ways);
  });
  return [make("h3", "", isCensus ? "What is left" : "What it emits"), make("ul", "", ...rows)];
}

on("facts", ({ title, sections, settlesAt }) =>
  show(title, ...sections.flatMap((section) => partsOf(section, settlesAt))),
);

on("objects", ({ title, objects }) => {
  const rows = objects.map(({ name, place, details }, index) =>
    row(() => send({ do: "visit", index }), name, place, details),
  );
  show(title, make("ul", "", ...rows));
});

// The server has forgotten the list by then.
on("about", () => answer.replaceChildren(...hint));
