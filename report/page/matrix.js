// The table of languages: how much of each the others have.
import { go, setting } from "./address.js";
import { data, directionsOf } from "./data.js";
import { byId, counted, make, percent } from "./dom.js";

/** @param {string} language @param {string} other */
function matrixCell(language, other) {
  const twins = language === other ? 0 : data.twinCounts[`${language} ${other}`];
  if (!twins) return make("td", {});
  const side = directionsOf(language, other).at(0)?.from;
  const onclick = () => {
    go({ view: side ? "port" : "groups", language, other, kind: "", folder: "", search: "" });
    byId("language").focus({ preventScroll: true });
    byId("results").scrollIntoView();
  };
  const title = `${data.languages[language]} and ${data.languages[other]}`;
  // Two languages that share a few functions are not ports.
  const label = side ? percent(side.ported, side.total, 0) : counted(twins, "twin");
  const ariaCurrent =
    language === setting("language") && other === setting("other") ? "true" : null;
  const button = make(
    "button",
    { onclick, title, ariaCurrent, className: side ? "" : "few" },
    label,
  );
  button.style.setProperty("--heat", side ? percent(side.ported, side.total) : "0%");
  return make("td", {}, button);
}

export function drawMatrix() {
  const languages = Object.keys(data.languages)
    .filter((name) => data.twinCounts[`${name} ${name}`])
    .sort();
  const head = (/** @type {string} */ name) => make("th", {}, data.languages[name]);
  byId("matrix-section").hidden = languages.length === 0;
  byId("matrix").replaceChildren(
    make("tr", {}, make("td", {}), ...languages.map(head)),
    ...languages.map((row) =>
      make("tr", {}, head(row), ...languages.map((column) => matrixCell(row, column))),
    ),
  );
}
