// Which places the folder, the search and the languages pick.
import { setting } from "./address.js";
import { nameOf } from "./data.js";

/** @import {Place} from "./data.js" */

/** A word is part of a path or a name, or `path:line` as tools print it. @param {string} word */
function testOf(word) {
  const [, path, line] = /^(.*?):(\d+)(?:[-:]\d+)?:?$/.exec(word) ?? [];
  /** @type {(place: Place) => boolean} */
  const isAtLine = ({ file, start, end }) => {
    const own = file.path.toLowerCase();
    return (
      start <= Number(line) &&
      Number(line) <= end &&
      (own.includes(path) || path.endsWith(`/${own}`))
    );
  };
  /** @type {(place: Place) => boolean} */
  const hasWord = (place) => `${place.file.path} ${nameOf(place)}`.toLowerCase().includes(word);
  return line ? isAtLine : hasWord;
}

/** @returns {(place: Place) => boolean} Whether it is in the folder or file, and fits the search. */
export function currentFilter() {
  const folder = setting("folder");
  const words = setting("search").toLowerCase().match(/\S+/g) ?? [];
  const tests = words.map((word) => testOf(word.replace(/^\.\//, "")));
  const isFile = /[^/]$/.test(folder);
  return (place) =>
    (isFile ? place.file.path === folder : place.file.path.startsWith(folder)) &&
    tests.every((test) => test(place));
}

/** @param {Place} place @param {string} language An empty one stands for any. */
export function isIn(place, language) {
  return language === "" || place.file.language === language;
}

/** Whether they are in the two chosen languages, in that order. @param {Place[]} pair */
export function fitsLanguages([left, right]) {
  return isIn(left, setting("language")) && isIn(right, setting("other"));
}
