// What is shown lives in the address, so that it can be linked to, and lasts through reload and Back.

/** @typedef {"view" | "folder" | "search" | "language" | "other" | "kind" | "shown"} Setting */

let address = new URLSearchParams(location.hash.slice(1));
/** @type {() => void} */
let redraw;

/** @param {() => void} draw Called now, and whenever the address changes. */
export function followAddress(draw) {
  redraw = draw;
  addEventListener("hashchange", () => {
    address = new URLSearchParams(location.hash.slice(1));
    draw();
  });
  draw();
}

/** @param {Setting} name */
export function setting(name) {
  return address.get(name) ?? "";
}

/** @param {"pushState" | "replaceState"} how */
function writeAddress(how) {
  const hash = `#${address}`.replace(/%2F|%3A/g, decodeURIComponent);
  if (hash !== location.hash) history[how](null, "", hash);
}

/** Changes the address alone. @param {Partial<Record<Setting, string>>} changes */
export function remember(changes, isStep = false) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.set(name, value);
    else address.delete(name);
  }
  writeAddress(isStep ? "pushState" : "replaceState");
}

/**
 * Shows another list, from its start.
 * @param {Partial<Record<Setting, string>>} changes @param {boolean} isStep Whether Back undoes it.
 */
export function go(changes, isStep = true) {
  for (const name of ["open", "pair", "shown"]) address.delete(name);
  remember(changes, isStep);
  redraw();
}

/** The rows that are open; nothing until the user has opened or closed one. */
export function openRows() {
  return address.has("open") ? address.getAll("open") : undefined;
}

/** @param {string[]} rows */
export function rememberOpen(rows) {
  address.delete("open");
  for (const row of rows.length > 0 ? rows : [""]) address.append("open", row);
  writeAddress("replaceState");
}

/** The members that a group shows, if the user chose them. @param {string} group */
export function chosenPair(group) {
  const entry = address.getAll("pair").find((each) => each.startsWith(`${group}.`));
  return entry?.split(".").slice(1).map(Number);
}

/** @param {string} group @param {number[]} pair */
export function rememberPair(group, pair) {
  const earlier = chosenPair(group);
  if (earlier) address.delete("pair", [group, ...earlier].join("."));
  address.append("pair", [group, ...pair].join("."));
  writeAddress("replaceState");
}
