// Draws the HTML report from the scan's data. Paths and code only ever become text nodes.

/**
 * @typedef {{path: string, language: string, name: string, start_line: number, end_line: number,
 *   code?: string[]}} Member
 * @typedef {{kind: string, score: number, members: Member[], new_members?: number[]}} Group
 * @typedef {{place: Member, line: number, code: string}} Spot
 * @typedef {Spot & {kind: string, against: Spot[]}} Difference
 * @typedef {{path: string, lines: number, duplicated: number}} Area
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {[number, number]} Row Indices into two lists; -1 for none.
 */

/**
 * @type {{groups: Group[], audit: Difference[], files: Area[], languages?: Record<string, string>,
 *   skipped: {path: string, reason: string}[], stats: Record<string, number>}}
 */
const data = JSON.parse(byId("data").textContent);
const titles = data.languages ?? {};
const GROUPS_PER_PAGE = 50;
const view = { folder: "", shown: GROUPS_PER_PAGE };

/** @param {string} id @returns {HTMLInputElement} */
function byId(id) {
  return document.getElementById(id);
}

/** @param {string} tag @param {object} properties @param {...(Node | string)} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} part @param {number} whole */
function percent(part, whole) {
  return `${((100 * part) / Math.max(whole, 1)).toFixed(1)}%`;
}

/** @param {Group} group */
function isTwins(group) {
  return group.kind === "cross-language";
}

// The map

/** The deepest folder that holds every file, with its final slash. */
function commonFolder() {
  let folder = data.files[0]?.path.replace(/[^/]*$/, "") ?? "";
  for (const { path } of data.files) {
    while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  }
  return folder;
}

/** The files and folders directly in a folder, largest first. @param {string} folder */
function areasIn(folder) {
  /** @type {Map<string, Area>} */
  const areas = new Map();
  for (const file of data.files.filter(({ path, lines }) => lines > 0 && path.startsWith(folder))) {
    const path = file.path.slice(0, file.path.indexOf("/", folder.length) + 1 || undefined);
    const area = areas.get(path) ?? { path, lines: 0, duplicated: 0 };
    area.lines += file.lines;
    area.duplicated += file.duplicated;
    areas.set(path, area);
  }
  return [...areas.values()].sort((a, b) => b.lines - a.lines);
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
  const [start, size] = box.width * aspect > box.height ? ["x", "width"] : ["y", "height"];
  const cut = (box[size] * lines) / total;
  const rest = { ...box, [start]: box[start] + cut, [size]: box[size] - cut };
  return [
    ...tile(areas.slice(0, count), { ...box, [size]: cut }, aspect),
    ...tile(areas.slice(count), rest, aspect),
  ];
}

/** Goes into a folder, or narrows the list to a file. @param {string} path */
function visit(path) {
  const isFolder = path === "" || path.endsWith("/");
  if (isFolder) view.folder = path;
  byId("search").value = isFolder ? "" : path;
  drawMap();
  drawGroups();
}

function drawMap() {
  const top = commonFolder();
  const trail = [make("button", { onclick: () => visit(top) }, top || "all files")];
  let walked = top;
  for (const name of view.folder.slice(top.length).match(/[^/]*\//g) ?? []) {
    const path = (walked += name);
    trail.push(make("button", { onclick: () => visit(path) }, name));
  }
  byId("trail").replaceChildren(...trail);

  const map = byId("map");
  const whole = { x: 0, y: 0, width: 100, height: 100 };
  map.replaceChildren();
  for (const [area, box] of tile(areasIn(view.folder), whole, map.clientWidth / map.clientHeight)) {
    const share = percent(area.duplicated, area.lines);
    const title = `${area.path}\n${share} of ${counted(area.lines, "line")} copied`;
    const label =
      box.width > 5 && box.height > 12 ? `${area.path.slice(view.folder.length)}\n${share}` : "";
    const button = make("button", { title, onclick: () => visit(area.path) }, label);
    button.style.cssText = `left:${box.x}%; top:${box.y}%; width:${box.width}%; height:${box.height}%;
      --heat:${100 * Math.sqrt(Math.min(1, (2 * area.duplicated) / area.lines))}%`;
    map.append(button);
  }
}

// The matrix

/** @param {Group} group @param {string} language An empty one stands for any. */
function hasLanguage(group, language) {
  return language === "" || group.members.some((member) => member.language === language);
}

function drawMatrix() {
  const twins = data.groups.filter(isTwins);
  byId("matrix-section").hidden = twins.length === 0;
  const languages = Object.keys(titles)
    .filter((name) => twins.some((group) => hasLanguage(group, name)))
    .sort();
  /** @param {string} row @param {string} column */
  const cell = (row, column) => {
    if (row === column) return make("td", {});
    const count = twins.filter(
      (group) => hasLanguage(group, row) && hasLanguage(group, column),
    ).length;
    const onclick = () => {
      byId("kind").value = "cross-language";
      byId("language").value = row;
      byId("other-language").value = column;
      drawGroups();
    };
    const button = make(
      "button",
      { onclick, title: `${titles[row]} and ${titles[column]}` },
      `${count}`,
    );
    button.style.setProperty("--heat", percent(count, twins.length));
    return make("td", {}, button);
  };
  /** @param {string} name */
  const head = (name) => make("th", {}, titles[name]);
  byId("matrix").append(
    make("tr", {}, make("td", {}), ...languages.map(head)),
    ...languages.map((row) =>
      make("tr", {}, head(row), ...languages.map((column) => cell(row, column))),
    ),
  );
}

// Side by side

/**
 * Pairs items in order, for the greatest total likeness.
 * @template T
 * @param {T[]} left @param {T[]} right @param {(a: T, b: T) => number} likeness @returns {Row[]}
 */
function align(left, right, likeness) {
  const best = Array.from({ length: left.length + 1 }, () => new Float64Array(right.length + 1));
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(
        best[i + 1][j],
        best[i][j + 1],
        best[i + 1][j + 1] + likeness(left[i], right[j]),
      );
    }
  }
  const rows = [];
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    const both = i < left.length && j < right.length;
    if (both && best[i][j] === best[i + 1][j + 1] + likeness(left[i], right[j]))
      rows.push([i++, j++]);
    else if (j === right.length || (both && best[i][j] === best[i + 1][j])) rows.push([i++, -1]);
    else rows.push([-1, j++]);
  }
  return rows;
}

/** Words, marks and spaces, which join to give the line again. @param {string} line */
function piecesOf(line) {
  return line.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [];
}

/** Case and underscores are dropped, since ports change them. @param {string} line */
function wordsOf(line) {
  return new Set(piecesOf(line.toLowerCase().replaceAll("_", "")).filter((piece) => piece.trim()));
}

/** @param {Set<string>} left @param {Set<string>} right */
function lineLikeness(left, right) {
  if (left.size === 0 || right.size === 0) return left.size === right.size ? 0.1 : -1;
  let shared = 0;
  for (const word of left) shared += right.has(word) ? 1 : 0;
  return ((2 * shared) / (left.size + right.size)) ** 2;
}

/** Both lines, with what the other lacks marked. @param {string} left @param {string} right */
function markWords(left, right) {
  const pieces = [piecesOf(left), piecesOf(right)];
  const rows = align(pieces[0], pieces[1], (a, b) => (a === b ? 1 : -1));
  return pieces.map((own, side) =>
    rows
      .filter((row) => row[side] >= 0)
      .map((row) => {
        const piece = own[row[side]];
        return row[1 - side] < 0 && piece.trim() ? make("mark", {}, piece) : piece;
      }),
  );
}

/** @param {string[]} code */
function dedent(code) {
  const indent = Math.min(...code.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return code.map((line) => line.slice(indent));
}

/** @param {Member[]} pair @param {boolean} marked Between languages nearly every line differs. */
function diffTable(pair, marked) {
  const code = pair.map((member) => dedent(member.code));
  const table = make("table", { className: "diff" });
  for (const row of align(code[0].map(wordsOf), code[1].map(wordsOf), lineLikeness)) {
    const lines = row.map((index, side) => code[side][index] ?? "");
    const differs = marked && lines[0].replace(/\s/g, "") !== lines[1].replace(/\s/g, "");
    const parts =
      differs && !row.includes(-1) ? markWords(lines[0], lines[1]) : lines.map((line) => [line]);
    const cells = ["left", "right"].flatMap((name, side) => [
      make(
        "td",
        { className: "number" },
        row[side] < 0 ? "" : `${pair[side].start_line + row[side]}`,
      ),
      make("td", { className: differs && row[side] >= 0 ? name : "" }, ...parts[side]),
    ]);
    table.append(make("tr", {}, ...cells));
  }
  if (pair.some((member) => member.start_line + member.code.length <= member.end_line)) {
    table.append(make("caption", { className: "note" }, "Only the start is shown."));
  }
  return table;
}

// The groups

/** @param {Member} member */
function describe(member) {
  return `${member.path}:${member.start_line}-${member.end_line} ${member.name}`;
}

/** @param {Group} group */
function groupBody(group) {
  const choices = group.members.filter((member) => member.code);
  /** @param {string} id @param {number} other The member that the other side shows. */
  const choose = (id, other) => {
    const free = choices.filter((_, index) => index !== other);
    return choices.indexOf(free.find((member) => member.language === byId(id).value) ?? free[0]);
  };
  const first = choose("language", -1);
  const table = make("div", {});
  const draw = () =>
    table.replaceChildren(
      diffTable(
        sides.map((side) => choices[side.selectedIndex]),
        !isTwins(group),
      ),
    );
  const sides = [first, choose("other-language", first)].map((chosen) =>
    make(
      "select",
      { onchange: draw, ariaLabel: "Member to show" },
      ...choices.map((member, index) =>
        make("option", { selected: index === chosen }, describe(member)),
      ),
    ),
  );
  draw();
  const members = group.members.map((member, index) =>
    make("li", {}, describe(member), group.new_members?.includes(index) ? " (new)" : ""),
  );
  return [
    make("ul", { className: "members" }, ...members),
    make("div", { className: "sides" }, ...sides),
    table,
  ];
}

/** @param {Group} group @param {boolean} open */
function groupElement(group, open) {
  const [first] = group.members;
  const size = `${counted(group.members.length, "place")}, ${counted(first.end_line - first.start_line + 1, "line")}`;
  const summary = make(
    "summary",
    {},
    make("span", { className: `kind ${group.kind}` }, group.kind),
    make("strong", {}, first.name || "top level"),
    make("span", {}, `${size}, score ${group.score.toFixed(2)}`),
    make("span", { className: "note" }, first.path),
  );
  const details = make("details", { className: "group", open }, summary);
  const fill = () => details.children.length === 1 && details.append(...groupBody(group));
  details.addEventListener("toggle", fill);
  if (open) fill();
  return details;
}

/** @param {Group} group */
function passesFilters(group) {
  const search = byId("search").value.toLowerCase();
  return (
    ["", group.kind].includes(byId("kind").value) &&
    hasLanguage(group, byId("language").value) &&
    hasLanguage(group, byId("other-language").value) &&
    group.members.some(
      ({ path, name }) =>
        path.startsWith(view.folder) && `${path} ${name}`.toLowerCase().includes(search),
    )
  );
}

/** @param {number} from How many groups are drawn already. */
function drawGroups(from = 0) {
  const groups = data.groups.filter(passesFilters);
  view.shown = from + GROUPS_PER_PAGE;
  if (from === 0) byId("groups").replaceChildren();
  byId("groups").append(
    ...groups
      .slice(from, view.shown)
      .map((group, index) => groupElement(group, from + index === 0)),
  );
  byId("count").textContent =
    `${groups.length.toLocaleString("en")} of ${counted(data.groups.length, "group")}`;
  byId("more").hidden = groups.length <= view.shown;
}

function setUpFilters() {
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
  offer("language", "Any language", Object.entries(titles).sort());
  offer("other-language", "and any other", Object.entries(titles).sort());
  byId("filters").oninput = () => drawGroups();
  byId("filters").onsubmit = (event) => event.preventDefault();
  // The form is still filled in while it announces its reset.
  byId("filters").onreset = () => setTimeout(() => visit(commonFolder()));
  byId("more").onclick = () => drawGroups(view.shown);
}

function drawAudit() {
  /** @param {Spot} spot @param {string} className */
  const row = ({ place, line, code }, className) =>
    make(
      "tr",
      {},
      make("td", {}, `${place.path}:${line}`),
      make("td", { className }, code || "(no such check)"),
    );
  byId("audit-section").hidden = data.audit.length === 0;
  for (const difference of data.audit) {
    const title = make(
      "caption",
      {},
      make("strong", {}, difference.place.name),
      ` ${difference.kind}`,
    );
    const others = difference.against.map((spot) => row(spot, ""));
    byId("audit").append(
      make("table", { className: "diff" }, title, row(difference, "left"), ...others),
    );
  }
}

function drawSummary() {
  const { files, lines, functions, duplicated_lines: duplicated } = data.stats;
  const twins = data.groups.filter(isTwins).length;
  byId("summary").textContent =
    `${counted(data.groups.length - twins, "group")} of copies (${percent(duplicated, lines)} of lines) ` +
    `and ${counted(twins, "group")} of twins in ${counted(files, "file")}, ` +
    `${counted(lines, "line")} and ${counted(functions, "function")}.`;
  const skipped = byId("skipped");
  skipped.hidden = data.skipped.length === 0;
  skipped.firstElementChild.textContent = `${counted(data.skipped.length, "path")} skipped`;
  for (const { path, reason } of data.skipped)
    skipped.lastElementChild.append(make("li", {}, `${path}: ${reason}`));
}

drawSummary();
setUpFilters();
drawMatrix();
drawAudit();
visit(commonFolder());
