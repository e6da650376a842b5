// A list of rows that open. A row's content is made when it is first opened.
import { openRows, remember, rememberOpen, setting } from "./address.js";
import { byId, make } from "./dom.js";

/**
 * @typedef {{id: string, summary: () => (Node | string)[], body: () => Node[]}} Entry
 * @typedef {{entries: Entry[], count: string, heading?: Node[], startsClosed?: boolean}} View
 */

const ROWS_PER_PAGE = 50;

function noteOpenRows() {
  const rows = byId("list").querySelectorAll("details[open]");
  rememberOpen([...rows].map((row) => row.getAttribute("data-id") ?? ""));
}

/** @param {Entry} entry @param {boolean} byDefault Whether it is open if the address does not say. */
export function rowFor({ id, summary, body }, byDefault) {
  let open = openRows()?.includes(id) ?? byDefault;
  const row = make(
    "details",
    { className: "entry", open },
    make("summary", {}, ...summary().flatMap((part) => [part, " "])),
  );
  row.dataset.id = id;
  if (open) row.append(...body());
  row.ontoggle = () => {
    if (row.open === open) return;
    open = row.open;
    if (row.children.length === 1) row.append(...body());
    noteOpenRows();
  };
  return row;
}

/** @param {View} view */
export function drawList({ entries, count, heading = [], startsClosed }) {
  byId("count").textContent = count;
  byId("heading").replaceChildren(...heading);
  const list = byId("list");
  const open = openRows() ?? [];
  /** @param {number} size */
  const extend = (size) => {
    for (const entry of entries.slice(list.children.length, size))
      list.append(rowFor(entry, entry === entries[0] && !startsClosed));
    byId("more").hidden = entries.length <= size;
  };
  list.replaceChildren();
  extend(
    Math.max(
      ROWS_PER_PAGE,
      Number(setting("shown")) || 0,
      1 + entries.findLastIndex(({ id }) => open.includes(id)),
    ),
  );
  byId("more").onclick = () => {
    const shown = list.children.length;
    extend(shown + ROWS_PER_PAGE);
    remember({ shown: `${list.children.length}` });
    list.children[shown].querySelector("summary")?.focus();
  };
}
