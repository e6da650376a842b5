// What the scan found, as scan_html.cpp writes it. Files and places are referred to by number.
import { byId } from "./dom.js";

/**
 * @typedef {{path: string, language: string, lines: number, copied: number,
 *   code: [number, string][]}} SourceFile The code is in runs, each with its first line.
 * @typedef {{id: number, file: SourceFile, start: number, end: number, name: string,
 *   owner: string}} Place
 * @typedef {{id: string, kind: string, score: number, tests: boolean, members: number[],
 *   newMembers?: number[]}} Group
 * @typedef {{place: number, line: number, code: string}} Spot
 * @typedef {{kind: string, standsOut: boolean, spots: Spot[]}} Finding The first is against the rest.
 * @typedef {{file: number, total: number, missing: number[]}} FileCoverage
 * @typedef {{language: string, folder: string, total: number, ported: number, publicTotal: number,
 *   publicPorted: number, files: FileCoverage[]}} Side How much of it the other side has.
 * @typedef {{from: Side, to: Side, pairs: number[][], own: number}} Direction `own` is the index
 *   of `from` in each pair.
 * @typedef {{changed: number, stale: number, debt: boolean, reason: string, lines: number[],
 *   patch: string}} Unported
 * @typedef {{kind: string, lines: number[], code: string[]}} Difference
 */

/**
 * @type {{
 *   totals: Record<"files" | "lines" | "functions" | "groups" | "twins" | "repeated" | "known" |
 *     "audit", number> & {repeatedWithKnown: number | null},
 *   files: SourceFile[], places: [number, number, number, string, string][], groups: Group[],
 *   twinCounts: Record<string, number>, audit: Finding[], unported: Unported[],
 *   ports: {sides: Side[], pairs: number[][]}[], languages: Record<string, string>,
 *   differences: [number, number, number, number, string, string, string][],
 *   skipped: {path: string, reason: string}[]}}
 */
export const data = JSON.parse(byId("data").textContent);

/** @type {Place[]} */
export const places = data.places.map(([file, start, end, name, owner], id) => ({
  id,
  file: data.files[file],
  start,
  end,
  name,
  owner,
}));

/** @type {Map<string, Difference[]>} */
const differences = new Map();
for (const [one, other, line, otherLine, kind, code, otherCode] of data.differences) {
  const add = (/** @type {string} */ key, /** @type {Difference} */ difference) =>
    differences.set(key, [...(differences.get(key) ?? []), difference]);
  add(`${one} ${other}`, { kind, lines: [line, otherLine], code: [code, otherCode] });
  add(`${other} ${one}`, { kind, lines: [otherLine, line], code: [otherCode, code] });
}

/** Where two twins differ in meaning. @param {Place} left @param {Place} right */
export function differencesOf(left, right) {
  return differences.get(`${left.id} ${right.id}`) ?? [];
}

/** @param {Place} place */
export function codeOf({ file, start, end }) {
  const [first, text] = file.code.findLast(([line]) => line <= start) ?? [start, ""];
  return text.split(/\r\n|\r|\n/).slice(start - first, end - first + 1);
}

/** @param {Place} place */
export function nameOf({ name, owner }) {
  return [owner, name].filter(Boolean).join(".") || "top level";
}

/** @param {Place} place */
export function locationOf({ file, start }, line = start) {
  return `${file.path}:${line}`;
}

/** Each port from either side, the most shared code first. @type {Direction[]} */
export const directions = data.ports
  .flatMap(({ sides, pairs }) =>
    [0, 1].map((own) => ({ from: sides[own], to: sides[1 - own], pairs, own })),
  )
  .sort((a, b) => b.pairs.length - a.pairs.length || b.from.total - a.from.total);

/** An empty language stands for any. @param {string} from @param {string} to */
export function directionsOf(from, to) {
  return directions.filter(
    (each) => ["", each.from.language].includes(from) && ["", each.to.language].includes(to),
  );
}
