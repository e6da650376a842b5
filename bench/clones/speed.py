"""Times Cognate beside jscpd, on copies of folders that hold only the files that both read."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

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


def measure(folder: Path, name: str, command: list[str | Path]) -> list[str]:
    """Prints one row of the table, and returns the lines of standard error."""
    start = time.monotonic()
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        errors.seek(0)
        lines = errors.read().splitlines()
    # Finding drift gives 1.
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise RuntimeError(f"{command} failed: {lines}")
    cpu = usage.ru_utime + usage.ru_stime
    memory = usage.ru_maxrss / 1024
    print(f"| {folder.name} | {name} | {seconds:.2f} | {cpu:.2f} | {memory:.0f} |", flush=True)
    return lines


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


def time_scans(folder: Path, options: argparse.Namespace, work: Path) -> None:
    scan = [options.cognate, "scan", "--format=json"]
    lines = measure(folder, "scan --no-cache", ["env", "COGNATE_TIMINGS=1", *scan, "--no-cache"])
    for line in lines:
        seconds, found, stage = line.removeprefix("cognate: ").partition(" CPU seconds: ")
        if found:
            print(f"| {folder.name} | - {stage} | | {seconds} | |")
    measure(folder, "scan --no-cache --kind copy", [*scan, "--no-cache", "--kind=copy"])
    measure(folder, "scan, empty cache", scan)
    measure(folder, "scan, full cache", scan)
    if options.jscpd:
        jscpd = [options.jscpd, ".", "-f", JSCPD_FORMATS, "-s", "-r", "json", "-o", work]
        jscpd += ["--max-size=8mb"]
        measure(folder, "jscpd, tokens", jscpd)
        measure(folder, "jscpd, syntax trees", [*jscpd, "--similarity", "--kind", "ast"])


def assignment_in(function: dict[str, Any]) -> int | None:
    """The index of a line in the function's body that can be edited."""
    lines = Path(function["path"]).read_bytes().splitlines()
    body = range(function["start_line"] + 1, function["end_line"] - 1)
    return next((at for at in body if re.match(rb"\s*[\w ]+ = \S", lines[at])), None)


def time_commands(folder: Path, members: list[dict[str, Any]], options: argparse.Namespace) -> None:
    """Runs the other commands on two members of a group, then edits the first."""
    paths = [Path(member["path"]) for member in members[:2]]
    places = [f"{path}:{member['start_line']}" for path, member in zip(paths, members)]
    original = paths[0].read_bytes()
    lines = original.splitlines(keepends=True)
    line = assignment_in(members[0]) or 0
    for arguments in (
        ["--version"],
        ["--help"],
        ["twins", *map(str, paths)],
        ["similar", places[0]],
        ["compare", *places],
        ["classify", places[0]],
        ["doc", places[0]],
        ["fix", f"{paths[0]}:{line + 1}"],
    ):
        measure(folder, arguments[0], [options.cognate, *arguments])

    commit = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-m", "All"]
    for arguments in (["init"], ["add", "--all"], ["-c", "gc.auto=0", *commit]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    lines[line] = lines[line].replace(b" = ", b" = 1 + ", 1)
    for command in ("drift", "scan"):
        # Each command meets an edit that the cache has not seen.
        paths[0].write_bytes(b"".join(lines))
        measure(folder, f"{command}, one file changed", [options.cognate, command])
        lines[line] = lines[line].replace(b" = 1 + ", b" = 2 + ", 1)
    paths[0].write_bytes(original)

    if options.server:
        server = ["node", Path(__file__).parents[1] / "server.ts", "--cognate", options.cognate]
        place = f"{paths[0].relative_to(folder)}:{line + 1}"
        subprocess.run([*map(str, server), folder, place], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument(
        "--copies", nargs="*", type=int, default=[], help="how many of one function"
    )
    parser.add_argument("--server", action="store_true", help="also time the language server")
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
        print("| Folder | Run | Seconds | CPU seconds | MiB |")
        for folder in folders:
            scan = cognate_json(options.cognate, "scan", folder)
            remove_skipped(scan)
            stats = scan["stats"]
            print(f"| {folder.name} | {stats['files']} files, {stats['lines']} lines | | | |")
            time_scans(folder, options, work)
            for members in (group["members"] for group in scan["groups"]):
                if (
                    members[0]["path"] != members[1]["path"]
                    and members[0]["name"]
                    and members[1]["name"]
                    and assignment_in(members[0])
                ):
                    time_commands(folder, members, options)
                    break


if __name__ == "__main__":
    main()
