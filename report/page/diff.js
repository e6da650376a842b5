// Two places side by side. Copies have each differing word marked; twins, where nearly every word
// differs, only what differs in meaning.
import { align, lineLikeness, piecesOf, wordsOf } from "./align.js";
import { codeOf, differencesOf, locationOf, nameOf } from "./data.js";
import { breakable, make } from "./dom.js";

/**
 * @import {Difference, Place} from "./data.js"
 * @typedef {{number: number, indent: string, depth: number, text: string}} Line Its depth is how
 *   many lines it is indented under, which is the same for tabs and spaces.
 * @typedef {(Node | string)[]} Parts
 */

/** @param {Place} place @returns {Line[]} */
function linesOf(place) {
  const code = codeOf(place);
  const margin = code.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  /** @type {number[]} */
  let above = [];
  return code.map((line, index) => {
    const width = line.search(/\S/);
    if (width >= 0) above = [...above.filter((each) => each < width), width];
    const depth = width < 0 ? 0 : above.length;
    return {
      number: place.start + index,
      indent: line.slice(margin, width),
      depth,
      text: line.trim(),
    };
  });
}

/** Both lines, with what the other lacks marked. @param {Line[]} lines @returns {Parts[]} */
function markWords(lines) {
  const pieces = lines.map(({ text }) => piecesOf(text));
  const rows = align(pieces[0].length, pieces[1].length, (i, j) =>
    pieces[0][i] === pieces[1][j] ? 1 : -1,
  );
  return lines.map(({ indent, depth }, side) => [
    depth > lines[1 - side].depth ? make("mark", {}, indent) : indent,
    ...rows
      .filter((row) => row[side] >= 0)
      .map((row) =>
        row[1 - side] < 0 ? make("mark", {}, pieces[side][row[side]]) : pieces[side][row[side]],
      ),
  ]);
}

/** @param {Line} line @param {string} code @returns {Parts} */
function markCode({ indent, text }, code) {
  const at = code ? text.indexOf(code) : -1;
  if (at < 0) return [indent + text];
  return [indent + text.slice(0, at), make("mark", {}, code), text.slice(at + code.length)];
}

/** @param {Line | undefined} line @param {number} side @param {Parts} [marked] */
function cell(line, side, marked) {
  const name = side === 0 ? "left" : "right";
  if (!line) return make("div", `cell ${name} none`);
  return make(
    "div",
    `cell ${name} ${marked ? "differs" : ""}`,
    make("span", "number", `${line.number}`),
    make("code", {}, ...(marked ?? [line.indent + line.text])),
  );
}

/** @param {(Line | undefined)[]} lines */
function copiesRow([left, right]) {
  if (!left || !right) {
    return make(
      "div",
      "row",
      ...[left, right].map((line, side) =>
        cell(line, side, line?.text ? markCode(line, "") : undefined),
      ),
    );
  }
  const same = left.text === right.text && left.depth === right.depth;
  const marked = same ? [] : markWords([left, right]);
  return make(
    "div",
    same ? "row same" : "row",
    cell(left, 0, marked[0]),
    cell(right, 1, marked[1]),
  );
}

/** @param {(Line | undefined)[]} lines @param {Difference[]} differences */
function twinsRow(lines, differences) {
  const at = (/** @type {number} */ side) =>
    differences.filter((each) => each.lines[side] === lines[side]?.number);
  const cells = lines.map((line, side) =>
    cell(line, side, line && at(side)[0] && markCode(line, at(side)[0].code[side])),
  );
  const notes = at(0)
    .filter(({ code }) => code.some(Boolean))
    .map(({ kind, code }) =>
      make(
        "div",
        "remark",
        `${kind}: `,
        make("code", {}, code[0] || "no such check"),
        " against ",
        make("code", {}, code[1] || "no such check"),
      ),
    );
  return make("div", "row", ...cells, ...notes);
}

/** @param {Place} place @param {string} side */
function headOf(place, side) {
  return make(
    "div",
    `head ${side}`,
    make("strong", {}, nameOf(place)),
    " ",
    ...breakable(locationOf(place)),
  );
}

/** @param {Place} place */
export function listing(place) {
  const box = make("div", "diff alone", headOf(place, "left"));
  for (const line of linesOf(place)) box.append(cell(line, 0));
  return box;
}

/**
 * @param {Place} left @param {Place} right @param {boolean} areTwins
 * @param {Difference} [change] One that the right is known to lack.
 */
export function sideBySide(left, right, areTwins, change) {
  const code = [linesOf(left), linesOf(right)];
  const words = code.map((lines) => lines.map(({ text }) => wordsOf(text)));
  const differences = [...differencesOf(left, right), ...(change ? [change] : [])];
  // The lines of a difference belong together, however unlike they look.
  const likeness = (/** @type {number} */ i, /** @type {number} */ j) =>
    differences.some(({ lines }) => lines[0] === left.start + i && lines[1] === right.start + j)
      ? 3
      : lineLikeness(words[0][i], words[1][j]);
  const box = make(
    "div",
    `diff ${areTwins ? "twins" : "copies"}`,
    make("div", "row", headOf(left, "left"), headOf(right, "right")),
  );
  for (const [i, j] of align(code[0].length, code[1].length, likeness)) {
    const lines = [code[0][i], code[1][j]];
    box.append(areTwins ? twinsRow(lines, differences) : copiesRow(lines));
  }
  if (areTwins && differences.length === 0)
    box.append(
      make(
        "p",
        "note",
        "No unintended difference found in operators, constants, bounds, guards or argument order.",
      ),
    );
  return box;
}
