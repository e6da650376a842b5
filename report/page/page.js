// The report's headline, tabs and filters.
import { followAddress, go, openRows, setting } from "./address.js";
import { auditView } from "./audit.js";
import { data, directions } from "./data.js";
import { byId, counted, make, percent } from "./dom.js";
import { groupsView } from "./groups.js";
import { drawList } from "./list.js";
import { drawMap } from "./map.js";
import { drawMatrix } from "./matrix.js";
import { portView } from "./port.js";
import { unportedView } from "./unported.js";

const views = [
  { name: "port", title: "Port", list: portView, exists: directions.length > 0 },
  { name: "differences", title: "Differences", list: auditView, exists: data.audit.length > 0 },
  { name: "unported", title: "To port", list: unportedView, exists: data.unported.length > 0 },
  { name: "groups", title: "Groups", list: groupsView, exists: true },
].filter(({ exists }) => exists);
const FIELDS = /** @type {const} */ (["search", "language", "other", "kind"]);

/** What is new comes first, and a port only if it is a good part of the project. */
function firstView() {
  const { known, groups, twins } = data.totals;
  if (data.unported.some(({ debt }) => !debt)) return "unported";
  if (known > 0) return groups === 0 && directions.length > 0 ? "port" : "groups";
  return directions.length > 0 && 3 * twins >= groups ? "port" : "groups";
}

function drawSummary() {
  const { files, lines, functions, groups, twins, repeated, known, repeatedWithKnown, audit } =
    data.totals;
  const noun = known > 0 ? "new group" : "group";
  const sentences = [
    `${counted(groups - twins, noun)} of copies (${percent(repeated, lines)} of lines) and ${counted(twins, noun)} of twins in ${counted(files, "file")}, ${counted(lines, "line")} and ${counted(functions, "function")}.`,
    known > 0 &&
      `Not listed: ${counted(known, "known group")}, which a baseline accepts or the change did not add. With those, copies are ${percent(repeatedWithKnown ?? repeated, lines)} of lines.`,
    data.groups.length < groups &&
      `--top lists only ${data.groups.length} of ${counted(groups, "group")}.`,
    data.audit.length < audit &&
      `--top lists only ${data.audit.length} of ${counted(audit, "difference")}.`,
    data.skipped.length > 0 &&
      `${counted(data.skipped.length, "path")} not read in full, listed at the end.`,
  ];
  byId("summary").textContent =
    files === 0 ? "No source file was read." : sentences.filter(Boolean).join(" ");
  const [summary, list] = byId("skipped").children;
  byId("skipped").hidden = data.skipped.length === 0;
  summary.textContent = `${counted(data.skipped.length, "path")} not read, or only in part`;
  for (const { path, reason } of data.skipped) list.append(make("li", {}, `${path}: ${reason}`));
}

function setUpControls() {
  /** @param {string} id @param {string} any @param {string[][]} choices Values with their labels. */
  const offer = (id, any, choices) =>
    byId(id).append(
      ...[["", any], ...choices].map(([value, label]) => make("option", { value }, label)),
    );
  offer(
    "kind",
    "Any kind",
    ["exact", "renamed", "near-miss", "cross-language"].map((kind) => [kind, kind]),
  );
  offer("language", "Any language", Object.entries(data.languages).sort());
  offer("other", "and any other", Object.entries(data.languages).sort());
  for (const name of FIELDS) {
    // Back undoes a whole search, not each letter.
    byId(name).oninput = () =>
      go({ [name]: byId(name).value }, name !== "search" || !setting(name));
  }
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("filters").onreset = (event) => {
    event.preventDefault();
    go({ search: "", language: "", other: "", kind: "", folder: "" });
  };
  byId("folder").onclick = () => {
    go({ folder: "" });
    byId("search").focus();
  };
  byId("tabs").append(
    ...views.map(({ name, title }) =>
      make("button", { name, onclick: () => go({ view: name }) }, title),
    ),
  );
}

function drawPage() {
  const chosen = views.some(({ name }) => name === setting("view")) ? setting("view") : firstView();
  for (const name of FIELDS) byId(name).value = setting(name);
  byId("kind").hidden = chosen !== "groups";
  byId("folder").hidden = !setting("folder");
  byId("folder").textContent = `In ${setting("folder")} ×`;
  for (const [index, { name, title, list }] of views.entries()) {
    const view = list();
    const tab = byId("tabs").children[index];
    tab.ariaCurrent = name === chosen ? "true" : null;
    tab.textContent =
      name === "port" ? title : `${title} (${view.entries.length.toLocaleString("en")})`;
    if (name === chosen) drawList(view);
  }
  drawMatrix();
  drawMap();
}

drawSummary();
setUpControls();
followAddress(drawPage);
addEventListener("resize", drawMap);
if (openRows()) [...document.querySelectorAll("#list details[open]")].at(-1)?.scrollIntoView();
