// One port against another: each file's coverage, and in it each definition beside its twin.
import { setting } from "./address.js";
import { data, differencesOf, directionsOf, locationOf, nameOf, places } from "./data.js";
import { listing, sideBySide } from "./diff.js";
import { breakable, counted, make, percent } from "./dom.js";
import { currentFilter } from "./filter.js";
import { rowFor } from "./list.js";

/**
 * @import {Direction, Place, Side, SourceFile} from "./data.js"
 * @typedef {{own: Place, twin?: Place}} Definition
 */

// With more, an open one would push the others out of sight.
const FEW_FILES = 5;

/** @param {Definition} definition */
function differenceCount({ own, twin }) {
  return twin ? differencesOf(own, twin).length : 0;
}

/** @param {number} ported @param {number} total */
function coverageBar(ported, total) {
  const bar = make("span", "bar", `${ported} of ${total}`);
  bar.style.setProperty("--share", percent(ported, total));
  return bar;
}

/** @param {Definition} definition @returns {import("./list.js").Entry} */
function definitionEntry(definition) {
  const { own, twin } = definition;
  const count = differenceCount(definition);
  const state = !twin ? "missing" : count > 0 ? "differs" : "ported";
  const summary = () => [
    make("span", `kind ${state}`, twin ? state : "no twin"),
    make("strong", {}, nameOf(own)),
    make(
      "span",
      "note",
      twin
        ? `${nameOf(twin)} in ${locationOf(twin).replace(/.*\//, "")}`
        : `line\u00a0${own.start}`,
    ),
  ];
  return {
    id: `${locationOf(own)} ${own.name}`,
    summary,
    body: () => [twin ? sideBySide(own, twin, true) : listing(own)],
  };
}

/** What differs comes first, and then what is missing. @param {Definition[]} definitions */
function definitionRows(definitions) {
  const rank = (/** @type {Definition} */ each) =>
    differenceCount(each) > 0 ? 0 : each.twin ? 2 : 1;
  return definitions
    .toSorted((a, b) => rank(a) - rank(b) || a.own.start - b.own.start)
    .map((each, index) =>
      rowFor(definitionEntry(each), index === 0 && (rank(each) === 0 || definitions.length === 1)),
    );
}

/** @param {Side} from @param {Side} to */
function portHeading(from, to) {
  const [source, target] = [from, to].map(({ language }) => data.languages[language]);
  return [
    make("h2", {}, `${target} has ${percent(from.ported, from.total)} of ${source}`),
    make(
      "p",
      "note",
      `${from.ported.toLocaleString("en")} of ${counted(from.total, "definition")} in `,
      ...breakable(`${from.folder}/`),
      " have a twin in ",
      ...breakable(`${to.folder}/`),
      `; of the public ones, ${percent(from.publicPorted, from.publicTotal)}. Tests and examples are not counted.`,
    ),
  ];
}

/** @param {Direction} direction @returns {import("./list.js").View} */
function filesView({ from, to, pairs, own }) {
  /** @type {Map<SourceFile, Definition[]>} */
  const byFile = new Map(
    from.files.map(({ file, missing }) => [
      data.files[file],
      missing.map((id) => ({ own: places[id] })),
    ]),
  );
  for (const pair of pairs)
    byFile
      .get(places[pair[own]].file)
      ?.push({ own: places[pair[own]], twin: places[pair[1 - own]] });

  const isPicked = currentFilter();
  const files = from.files.flatMap(({ file: number, total, missing }) => {
    const file = data.files[number];
    const all = byFile.get(file) ?? [];
    const picked = all.filter((each) => isPicked(each.own) || (each.twin && isPicked(each.twin)));
    const differing = all.filter(differenceCount).length;
    const summary = () => [
      coverageBar(total - missing.length, total),
      make(
        "strong",
        {},
        ...breakable(
          file.path.startsWith(`${from.folder}/`)
            ? file.path.slice(from.folder.length + 1)
            : file.path,
        ),
      ),
      differing > 0
        ? make("span", "kind differs", `${differing} ${differing === 1 ? "differs" : "differ"}`)
        : "",
    ];
    return picked.length > 0
      ? { id: file.path, summary, body: () => definitionRows(picked), differing }
      : [];
  });
  // Within those, the files that lack the most are first already.
  const entries = files.sort((a, b) => Math.sign(b.differing) - Math.sign(a.differing));
  return {
    entries,
    count: `${entries.length} of ${counted(from.files.length, "file")}`,
    heading: portHeading(from, to),
    startsClosed: entries.length > FEW_FILES,
  };
}

/** Of the ports that the languages allow, the largest that has what the filters pick. */
export function portView() {
  const note =
    "These languages share too little to be ports. Groups lists any twins that they have.";
  let first;
  for (const direction of directionsOf(setting("language"), setting("other"))) {
    const view = filesView(direction);
    if (view.entries.length > 0) return view;
    first ??= view;
  }
  return first ?? { entries: [], count: "", heading: [make("p", "note", note)] };
}
