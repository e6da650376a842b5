// The differences in meaning between twins, the likeliest mistakes first.
import { data, locationOf, nameOf, places } from "./data.js";
import { sideBySide } from "./diff.js";
import { breakable, counted, make } from "./dom.js";
import { currentFilter, fitsLanguages } from "./filter.js";

/** @import {Spot} from "./data.js" */

/** @param {Spot} spot @param {boolean} standsOut */
function spotLine({ place, line, code }, standsOut) {
  return make(
    "span",
    standsOut ? "spot odd" : "spot",
    make("code", {}, code || "(no such check)"),
    make(
      "span",
      "note",
      ...breakable(locationOf(places[place], line)),
      standsOut ? " stands out" : "",
    ),
  );
}

/** @returns {import("./list.js").View} */
export function auditView() {
  const isPicked = currentFilter();
  const entries = data.audit.flatMap(({ kind, standsOut, spots: [first, ...others] }) => {
    const suspect = places[first.place];
    const against = others.filter(({ place }) => {
      const pair = [suspect, places[place]];
      return pair.some(isPicked) && (fitsLanguages(pair) || fitsLanguages(pair.toReversed()));
    });
    if (against.length === 0) return [];
    const summary = () => [
      make("span", "kind", kind),
      make("strong", {}, nameOf(suspect)),
      spotLine(first, standsOut),
      ...against.map((spot) => spotLine(spot, false)),
    ];
    const id = `${locationOf(suspect, first.line)} ${kind}`;
    return { id, summary, body: () => [sideBySide(suspect, places[against[0].place], true)] };
  });
  return {
    entries,
    count: `${entries.length.toLocaleString("en")} of ${counted(data.audit.length, "difference")}`,
    heading: [
      make(
        "p",
        "note",
        "The likeliest mistakes come first. Very short functions are compared only under Port.",
      ),
    ],
  };
}
