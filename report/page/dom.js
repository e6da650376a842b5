// Elements and words. Paths and code only ever become text nodes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties Or just its class.
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...children);
  return element;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** It reads as none or all only when it is. @param {number} part @param {number} whole */
export function percent(part, whole, digits = 1) {
  const step = 10 ** -digits;
  const share = (100 * part) / Math.max(whole, 1);
  const shown = part === 0 || part >= whole ? share : Math.min(Math.max(share, step), 100 - step);
  return `${shown.toFixed(digits)}%`;
}

/** A path that breaks after its slashes. @param {string} path */
export function breakable(path) {
  return path.split(/(?<=\/)/).flatMap((part) => [part, make("wbr", {})]);
}
