// The groups of copies and of twins. Each opens on the members that the filters picked.
import { chosenPair, rememberPair, setting } from "./address.js";
import { data, locationOf, nameOf, places } from "./data.js";
import { sideBySide } from "./diff.js";
import { breakable, counted, make } from "./dom.js";
import { currentFilter, fitsLanguages, isIn } from "./filter.js";

/** @import {Group, Place} from "./data.js" */

// Twins are meant to exist, so they follow the copies.
const groups = data.groups.toSorted(
  (a, b) => Number(a.kind === "cross-language") - Number(b.kind === "cross-language"),
);

/**
 * Two members in the chosen languages, both picked if they can be, and else one.
 * @param {Place[]} members @param {(place: Place) => boolean} isPicked
 */
function pairToShow(members, isPicked) {
  const picked = members.filter(isPicked);
  for (const [lefts, rights] of [
    [picked, picked],
    [picked, members],
    [members, picked],
  ]) {
    // If the first is also the only one for the right, the second will do.
    for (const left of lefts.filter((each) => isIn(each, setting("language"))).slice(0, 2)) {
      const right = rights.find((each) => each !== left && fitsLanguages([left, each]));
      if (right) return [left, right];
    }
  }
}

/** @param {Group} group @param {Place[]} members @param {Place[]} pair */
function groupBody(group, members, pair) {
  const remembered = chosenPair(group.id);
  const shown = pair.map((member, side) => members[remembered?.[side] ?? -1] ?? member);
  const code = make("div", {});
  const draw = () =>
    code.replaceChildren(sideBySide(shown[0], shown[1], group.kind === "cross-language"));
  const pickers = shown.map((chosen, side) => {
    const picker = make("select", { ariaLabel: "Member to show" });
    // What tells them apart comes first, since a narrow picker cuts off the rest.
    for (const [index, member] of members.entries()) {
      const [, folder, file] = /^(.*\/)?(.*)$/s.exec(locationOf(member)) ?? [];
      picker.add(
        make(
          "option",
          { selected: member === chosen },
          `${index + 1}. ${file}${folder ? ` in ${folder}` : ""}`,
        ),
      );
    }
    picker.onchange = () => {
      shown[side] = members[picker.selectedIndex];
      rememberPair(
        group.id,
        shown.map((member) => members.indexOf(member)),
      );
      draw();
    };
    return picker;
  });
  draw();
  const list = make("ol", "members");
  const isPicked = currentFilter();
  for (const [index, member] of members.entries()) {
    list.append(
      make(
        "li",
        isPicked(member) ? "" : "note",
        ...breakable(`${locationOf(member)}-${member.end} ${nameOf(member)}`),
        group.newMembers?.includes(index) ? " (new)" : "",
      ),
    );
  }
  return [list, make("div", "sides", ...pickers), code];
}

/** @returns {import("./list.js").View} */
export function groupsView() {
  const isPicked = currentFilter();
  const entries = groups.flatMap((group) => {
    const members = group.members.map((id) => places[id]);
    const pair = ["", group.kind].includes(setting("kind")) && pairToShow(members, isPicked);
    if (!pair) return [];
    const named = pair.find(isPicked) ?? pair[0];
    const summary = () => [
      make("span", `kind ${group.kind}`, group.kind),
      make("strong", {}, nameOf(named)),
      make(
        "span",
        {},
        `${counted(members.length, "place")}, ${counted(named.end - named.start + 1, "line")}, score ${group.score.toFixed(2)}${group.tests ? ", in tests" : ""}`,
      ),
      make("span", "note", ...breakable(locationOf(named))),
    ];
    return { id: group.id, summary, body: () => groupBody(group, members, pair) };
  });
  return {
    entries,
    count: `${entries.length.toLocaleString("en")} of ${counted(data.groups.length, "group")}`,
  };
}
