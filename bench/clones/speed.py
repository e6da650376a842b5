"""Times Cognate beside jscpd, on copies of folders that hold only the files that both read."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from costs import PEER, Table
from tools import JSCPD_FORMATS, add_tool_options, cognate_json

SUFFIXES = {
    *(".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx"),
    *(".cs", ".go", ".java", ".js", ".mjs", ".cjs", ".py", ".rs", ".ts"),
}
FUNCTION = """def settle{number}(orders, limit):
    total = 0
    for order in orders:
        amount = order.price * order.count - order.discount
        if amount > limit or order.blocked:
            reject(order.id, amount - limit)
            continue
        total += amount + tax(amount, order.region)
    {extra}
    return round(total / 100, 2)
"""


def write_copies(folder: Path, count: int, varied: bool) -> Path:
    """Varied copies differ in the shape of one statement, so no hash settles them."""
    folder.mkdir()
    for number in range(count):
        operands = ("total" if bit == "1" else "0" for bit in f"{number:b}")
        extra = f"check({', '.join(operands)})" if varied else "check(total)"
        (folder / f"copy{number}.py").write_text(FUNCTION.format(number=number, extra=extra))
    return folder


def mirror(folder: Path, copy: Path) -> Path:
    """Copies the source files, without settings or ignore files that only one tool would obey."""
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        is_hidden = any(part.startswith(".") for part in relative.parts)
        if path.suffix in SUFFIXES and path.is_file() and not is_hidden:
            (copy / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy / relative)
    if not copy.exists():
        raise SystemExit(f"{folder} has no source files")
    return copy


def remove_skipped(scan: dict[str, Any]) -> None:
    for skipped in scan["skipped"]:
        path = Path(skipped["path"])
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


@dataclass(frozen=True)
class Edit:
    """An assignment in a function that has a copy or a twin in another file."""

    members: list[dict[str, Any]]
    line: int  # from 0

    @property
    def path(self) -> Path:
        return Path(self.members[0]["path"])

    @contextmanager
    def made(self, number: int) -> Iterator[None]:
        original = self.path.read_bytes()
        lines = original.splitlines(keepends=True)
        lines[self.line] = lines[self.line].replace(b" = ", b" = %d + " % number, 1)
        self.path.write_bytes(b"".join(lines))
        yield
        self.path.write_bytes(original)


def edit_that_drifts(folder: Path, scan: dict[str, Any], cognate: Path) -> Edit | None:
    commit = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-m", "All"]
    for arguments in (["init"], ["add", "--all"], ["-c", "gc.auto=0", *commit]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    for group in scan["groups"]:
        one, other = group["members"][:2]
        if one["path"] == other["path"] or not one["name"] or not other["name"]:
            continue
        lines = Path(one["path"]).read_bytes().splitlines()
        body = range(one["start_line"] + 1, one["end_line"] - 1)
        line = next((at for at in body if re.match(rb"\s*[\w ]+ = \S", lines[at])), None)
        if line is None:
            continue
        edit = Edit([one, other], line)
        with edit.made(1):
            if subprocess.run([cognate, "drift"], cwd=folder, capture_output=True).returncode == 1:
                return edit
    return None


def time_round(table: Table, edit: Edit | None, options: argparse.Namespace, work: Path) -> None:
    scan = [options.cognate, "scan", "--format=json"]
    table.measure("scan --no-cache", ["env", "COGNATE_TIMINGS=1", *scan, "--no-cache"])
    shutil.rmtree(work / "cache", ignore_errors=True)
    table.measure("scan, empty cache", scan)
    table.measure("scan, full cache", scan)
    if edit:
        # Each command meets an edit that the cache has not seen.
        for number, command in enumerate(([options.cognate, "drift"], scan), 1):
            with edit.made(number):
                table.measure(f"{command[1]}, one file changed", command)
    if options.jscpd:
        jscpd = [options.jscpd, ".", "-f", JSCPD_FORMATS, "-s", "-r", "json", "-o", work]
        jscpd += ["--max-size=8mb"]
        table.measure(PEER, [*jscpd, "--similarity", "--kind", "ast"])
        if "jscpd, tokens" not in table.costs:
            table.measure("jscpd, tokens", jscpd)


def time_commands(table: Table, edit: Edit, options: argparse.Namespace, work: Path) -> None:
    paths = [member["path"] for member in edit.members]
    places = [f"{member['path']}:{member['start_line']}" for member in edit.members]
    for arguments in (
        ["--version"],
        ["--help"],
        ["twins", *paths],
        ["similar", places[0]],
        ["compare", *places],
        ["classify", places[0]],
        ["doc", places[0]],
        ["fix", f"{edit.path}:{edit.line + 1}"],
        ["init"],
        ["doctor"],
        ["index", "--shards", str(work / "shards" / table.folder.parent.name)],
    ):
        table.measure(arguments[0], [options.cognate, *arguments])
    with edit.made(3):
        table.measure("port", [options.cognate, "port"])


def time_servers(folder: Path, edit: Edit, options: argparse.Namespace) -> None:
    here = Path(__file__).parents[1]
    place = f"{edit.path.relative_to(folder)}:{edit.line + 1}"
    peer = ["--jscpd", options.jscpd] if options.jscpd else []
    arguments = [folder, place, "--cognate", options.cognate]
    subprocess.run(["node", here / "server.ts", *arguments, *peer], check=True)
    other = f"--other={edit.members[1]['path']}:{edit.members[1]['start_line']}"
    with edit.made(4):
        subprocess.run([sys.executable, here / "agent_calls.py", *arguments, other], check=True)


def time_folder(folder: Path, options: argparse.Namespace, work: Path) -> None:
    scan = cognate_json(options.cognate, "scan", folder)
    remove_skipped(scan)
    stats = scan["stats"]
    print(f"| {folder.name} | {stats['files']} files, {stats['lines']} lines | | | | |")
    edit = edit_that_drifts(folder, scan, options.cognate)
    table = Table(folder)
    # A machine's speed wanders, so the tools take turns.
    for _ in range(options.rounds):
        time_round(table, edit, options, work)
    if edit:
        time_commands(table, edit, options, work)
    table.show()
    if edit and options.server:
        time_servers(folder, edit, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument(
        "--copies", nargs="*", type=int, default=[], help="how many of one function"
    )
    parser.add_argument("--server", action="store_true", help="also time LSP and MCP requests")
    parser.add_argument("--rounds", type=int, default=3, help="of the scans; medians are shown")
    add_tool_options(parser)
    options = parser.parse_args()
    if not options.folders and not options.copies:
        parser.error("name a folder, or --copies")
    options.cognate = options.cognate.resolve()
    options.jscpd = options.jscpd and options.jscpd.absolute()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        os.environ["XDG_CACHE_HOME"] = str(work / "cache")
        folders = [
            mirror(folder, work / str(number) / folder.resolve().name)
            for number, folder in enumerate(options.folders)
        ] + [
            write_copies(work / f"{count} {kind}", count, kind == "varied")
            for count in options.copies
            for kind in ("renamed", "varied")
        ]
        print("| Folder | Run | Seconds | CPU seconds | MiB | Share of jscpd's time |")
        for folder in folders:
            time_folder(folder, options, work)


if __name__ == "__main__":
    main()
