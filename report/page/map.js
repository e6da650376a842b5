// The map of folders and files, and the trail that leads to the one shown.
import { go, setting } from "./address.js";
import { data } from "./data.js";
import { breakable, byId, counted, make, percent } from "./dom.js";

/**
 * @typedef {{path: string, lines: number, copied: number}} Area
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

const MOST_NAMED = 4;
const mapped = data.files.filter(({ lines }) => lines > 0);

/** The one file, or the deepest folder that holds them all. @param {Area[]} files */
function commonPath(files) {
  let common = files[0]?.path ?? "";
  if (files.length > 1) common = common.replace(/[^/]*$/, "");
  for (const { path } of files) {
    while (!path.startsWith(common)) common = common.replace(/[^/]*\/$/, "");
  }
  return common;
}

const root = commonPath(mapped).replace(/[^/]*$/, "");

/**
 * What lies directly in a folder, largest first. A folder with one child stands for that child.
 * @param {string} folder @returns {Area[]}
 */
function areasIn(folder) {
  /** @type {Map<string, Area[]>} */
  const children = new Map();
  for (const file of mapped.filter(({ path }) => path.startsWith(folder))) {
    const child = file.path.slice(0, file.path.indexOf("/", folder.length) + 1 || undefined);
    if (!children.get(child)?.push(file)) children.set(child, [file]);
  }
  const areas = [...children.values()].map((files) => ({
    path: commonPath(files),
    lines: files.reduce((sum, file) => sum + file.lines, 0),
    copied: files.reduce((sum, file) => sum + file.copied, 0),
  }));
  return areas.sort((a, b) => b.lines - a.lines);
}

/**
 * Halves the areas by size, and the box along its longer side, until each area has a box.
 * @param {Area[]} areas @param {Box} box @param {number} aspect @returns {[Area, Box][]}
 */
function tile(areas, box, aspect) {
  if (areas.length <= 1) return areas.map((area) => [area, box]);
  const total = areas.reduce((sum, area) => sum + area.lines, 0);
  let count = 1;
  let lines = areas[0].lines;
  while (count < areas.length - 1 && lines + areas[count].lines / 2 < total / 2) {
    lines += areas[count++].lines;
  }
  /** @type {(keyof Box)[]} */
  const [start, size] = box.width * aspect > box.height ? ["x", "width"] : ["y", "height"];
  const cut = (box[size] * lines) / total;
  const rest = { ...box, [start]: box[start] + cut, [size]: box[size] - cut };
  return [
    ...tile(areas.slice(0, count), { ...box, [size]: cut }, aspect),
    ...tile(areas.slice(count), rest, aspect),
  ];
}

/** Goes into a folder, or picks a file, and lists its copies. @param {string} path */
function visit(path) {
  go({ folder: path === root ? "" : path, view: "groups" });
  const chosen = document.querySelector("#map [aria-current]") ?? byId("trail").lastElementChild;
  if (chosen instanceof HTMLElement) chosen.focus();
}

/** @param {string} folder */
function drawTrail(folder) {
  const steps = [root];
  for (let last = root; last !== folder;) {
    last =
      areasIn(last).find(({ path }) => path.endsWith("/") && folder.startsWith(path))?.path ??
      folder;
    steps.push(last);
  }
  byId("trail").replaceChildren(
    ...steps.map((path, index) =>
      make(
        "button",
        { onclick: () => visit(path) },
        path.slice(steps[index - 1]?.length) || "all files",
      ),
    ),
  );
}

/** A label that does not fit loses its subfolders, its name, and then its share. @param {HTMLElement[]} tiles */
function fitLabels(tiles) {
  const overflowing = () =>
    tiles.filter(
      (each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth,
    );
  for (const excess of [/(?<=\/).+/, /^.*\n/, /.+/]) {
    for (const each of overflowing()) each.textContent = each.textContent.replace(excess, "");
  }
}

export function drawMap() {
  const folder = setting("folder").replace(/[^/]*$/, "") || root;
  drawTrail(folder);
  const map = byId("map");
  const areas = areasIn(folder);
  const whole = { x: 0, y: 0, width: 100, height: 100 };
  /** @param {Area} area @param {string} gap */
  const buttonFor = ({ path, lines, copied }, gap) => {
    const title = `${path}: ${percent(copied, lines)} of ${counted(lines, "line")} have a copy`;
    const ariaCurrent = path === setting("folder") ? "true" : null;
    return make(
      "button",
      { title, ariaCurrent, onclick: () => visit(path) },
      ...breakable(path.slice(folder.length)),
      gap + percent(copied, lines),
    );
  };
  const tiles = tile(areas, whole, map.clientWidth / map.clientHeight).map(([area, box]) => {
    const button = buttonFor(area, "\n");
    button.style.cssText = `left:${box.x}%; top:${box.y}%; width:${box.width}%; height:${box.height}%;
      --heat:${100 * Math.sqrt(area.copied / area.lines)}%`;
    return button;
  });
  map.replaceChildren(...tiles);
  fitLabels(tiles);
  // The hottest are often too small for a label.
  const hottest = areas
    .filter(({ copied }) => copied > 0)
    .sort((a, b) => b.copied / b.lines - a.copied / a.lines)
    .slice(0, MOST_NAMED);
  byId("hottest").replaceChildren(
    hottest.length > 0 ? "Most copied: " : "Nothing here has a copy.",
    ...hottest.map((area) => buttonFor(area, " ")),
  );
}
