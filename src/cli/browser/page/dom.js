// Finds and makes elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} id @returns {HTMLElement} */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 * @returns {HTMLButtonElement}
 */
export function button(className, onClick, ...children) {
  return Object.assign(make("button", className, ...children), { type: "button", onclick: onClick });
}

/** A drawing that is only for the eye. @param {string} viewBox @param {string} path @returns {SVGSVGElement} */
export function drawing(viewBox, path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

// Each of these changes the page only if it must, since they run for every frame.

/** @param {string} id @param {string} text @returns {void} */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** A line may break after each comma. @param {string} id @param {string} text @returns {void} */
export function setNumbers(id, text) {
  const element = byId(id);
  if (element.textContent === text) return;
  element.replaceChildren(...text.split(/(?<=,)/).flatMap((part) => [part, make("wbr", "")]));
}

/** @param {string} id @param {unknown} isShown @returns {void} */
export function showIf(id, isShown) {
  byId(id).toggleAttribute("hidden", !isShown);
}

/** @param {Element} element @param {string} name @param {string} value @returns {void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
