// Changes that have not reached a twin: debts, and the drift of the scanned change with its edits.
import { data, locationOf, nameOf, places } from "./data.js";
import { sideBySide } from "./diff.js";
import { breakable, counted, make } from "./dom.js";
import { currentFilter, fitsLanguages } from "./filter.js";

/** @param {string} patch */
function patchListing(patch) {
  const lines = patch
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => {
      const side = /^(-(?!-- )|\+(?!\+\+ ))/.test(line)
        ? `differs ${line[0] === "-" ? "left" : "right"}`
        : "";
      return make("div", `cell ${side}`, make("code", {}, line));
    });
  return make(
    "div",
    "diff patch",
    make("div", "head", "The edit that cognate port would make"),
    ...lines,
  );
}

/** @returns {import("./list.js").View} */
export function unportedView() {
  const isPicked = currentFilter();
  const entries = data.unported.flatMap(({ changed, stale, debt, reason, lines, patch }) => {
    const pair = [places[changed], places[stale]];
    if (!pair.some(isPicked) || !(fitsLanguages(pair) || fitsLanguages(pair.toReversed())))
      return [];
    const summary = () => [
      make("span", `kind ${debt ? "missing" : "differs"}`, debt ? "put off" : "left behind"),
      make("strong", {}, nameOf(pair[1])),
      make(
        "span",
        "note",
        ...breakable(`${locationOf(pair[1])} lacks the change in ${locationOf(pair[0])}`),
      ),
      make("span", {}, debt || !reason ? reason : `No edit: ${reason}`),
    ];
    const body = () => [
      ...(patch ? [patchListing(patch)] : []),
      sideBySide(pair[0], pair[1], pair[0].file.language !== pair[1].file.language, {
        kind: "change",
        lines,
        code: ["", ""],
      }),
    ];
    return { id: pair.map((each) => locationOf(each)).join(" "), summary, body };
  });
  return { entries, count: `${entries.length} of ${counted(data.unported.length, "change")}` };
}
