"""Indexes the clones in a folder, and compares a scan of the shards with one of the folder."""

import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from costs import Table

Group = dict[str, Any]


def path_of(member: dict[str, Any]) -> str:
    return f"{member['repository']}/{member['path']}" if "repository" in member else member["path"]


def class_of(group: Group) -> str:
    repositories = {path_of(member).split("/")[0] for member in group["members"]}
    kind = "twins" if group["kind"] == "cross-language" else "copies"
    return f"{kind} {'across repositories' if len(repositories) > 1 else 'within one'}"


class Coverage:
    """Which groups of one scan hold the members of another's."""

    def __init__(self, groups: list[Group]) -> None:
        self.by_path: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self.groups = groups
        for number, group in enumerate(groups):
            for member in group["members"]:
                span = (member["start_line"], member["end_line"], number)
                self.by_path[path_of(member)].append(span)

    def holders(self, member: dict[str, Any], of_twins: bool) -> Iterator[int]:
        """The groups with a member that covers at least half of this one."""
        first, last = member["start_line"], member["end_line"]
        for start, end, number in self.by_path[path_of(member)]:
            is_alike = (self.groups[number]["kind"] == "cross-language") == of_twins
            if is_alike and 2 * (min(last, end) - max(first, start) + 1) >= last - first + 1:
                yield number

    def most_held(self, group: Group) -> int:
        of_twins = group["kind"] == "cross-language"
        held = Counter(
            number for member in group["members"] for number in set(self.holders(member, of_twins))
        )
        return max(held.values(), default=0)


def show_recall(expected: list[Group], found: list[Group]) -> None:
    coverage = Coverage(found)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for group in expected:
        held = coverage.most_held(group)
        for name in (class_of(group), "all"):
            counts[name].update(groups=1, whole=held == len(group["members"]), part=held > 1)
    sharded = Counter(name for group in found for name in (class_of(group), "all"))
    print("| Groups | In one scan | Found whole | At least two members | In the shards' scan |")
    for name, count in sorted(counts.items()):
        whole, part = (f"{count[key] / count['groups']:.1%}" for key in ("whole", "part"))
        print(f"| {name} | {count['groups']} | {whole} | {part} | {sharded[name]} |")


def time_similar(table: Table, groups: list[Group], cognate: Path, shards: Path) -> None:
    members = [group["members"][0] for group in groups if group["members"][0]["kind"] == "function"]
    for member in random.Random(21).sample(members, min(20, len(members))):
        place = f"{path_of(member)}:{member['start_line']}"
        table.measure("similar", [cognate, "similar", place, "--shards", shards, "--no-cache"])
    costs = table.costs.get("similar", [])
    if costs:
        slowest, largest = max(c.seconds for c in costs), max(c.mebibytes for c in costs)
        print(f"The worst `similar`: {slowest:.2f} s, {largest:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one clone in each of its folders")
    parser.add_argument("--cognate", type=Path, default=Path("build/bin/cognate"))
    parser.add_argument("--keep", type=Path, help="a folder for the shards and the results")
    parser.add_argument("--alone", action="store_true", help="skip the one scan")
    options = parser.parse_args()
    cognate = options.cognate.resolve()
    with tempfile.TemporaryDirectory() as name:
        kept = (options.keep or Path(name)).resolve()
        kept.mkdir(parents=True, exist_ok=True)
        shards, work = kept / "shards", kept / "work"
        table = Table(options.folder)
        for clone in sorted(options.folder.iterdir()):
            index = ["index", clone.name, f"--name={clone.name}", f"--shards={shards}"]
            table.measure("index", [cognate, *index])
        table.add_up("index")

        def groups_of(name: str, *arguments: str) -> Any:
            table.measure(name, [cognate, "scan", "--format=json", *arguments], kept / "scan.json")
            scan = json.loads((kept / "scan.json").read_bytes())
            print(f"{name}: {scan['stats']}")
            return scan["groups"]

        found = groups_of("scan --shards", f"--shards={shards}", f"--work={work}")
        time_similar(table, found, cognate, shards)
        subprocess.run(["du", "--summarize", "--block-size=M", shards, work], check=True)
        if not options.alone:
            show_recall(groups_of("one scan", "--no-cache"), found)
        table.show()


if __name__ == "__main__":
    main()
