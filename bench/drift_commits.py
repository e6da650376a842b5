"""Runs any release of Cognate on the trials of `cognate eval commits --format json`.

Each trial is checked out in a scratch clone, so that an earlier release can be scored on the very
same commits and labels.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def git(folder: Path, *arguments: str) -> None:
    """A clone may lack some large files, which a checkout then complains of."""
    subprocess.run(["git", "-C", str(folder), *arguments], check=False, capture_output=True)


def overlap(one: Json, other: Json) -> bool:
    return bool(
        one["path"] == other["path"]
        and one["start_line"] <= other["end_line"]
        and other["start_line"] <= one["end_line"]
    )


def drift_of(trial: Json, program: str, clone: Path, folder: str) -> list[Json]:
    git(clone, "reset", "--quiet", trial["commit"] + "^")
    git(clone, "clean", "--force", "-d", "--", folder)
    git(clone, "checkout", "--", folder)
    git(clone, "checkout", trial["commit"], "--", *trial["applied"])
    result = subprocess.run(
        [program, "drift", "--format=json"], cwd=clone, check=False, capture_output=True
    )
    if not result.stdout:
        print(f"{trial['commit']} counts as no drift: {result.stderr.decode().strip()}")
        return []
    found: list[Json] = json.loads(result.stdout)["drift"]
    return found


def score(trial: Json, found: list[Json], counts: Counter[str]) -> None:
    pairs = [(each["changed"], stale) for each in found for stale in each["stale"]]
    for mirror in trial["mirrors"]:
        counts["mirrored changes"] += 1
        counts["named"] += any(
            overlap(changed, mirror["changed"]) and overlap(stale, mirror["mirror"])
            for changed, stale in pairs
        )
    if trial["kind"] == "whole":
        pairs = [pair for pair in pairs if pair[1]["language"] in trial["languages"]]
    if trial["kind"] != "half":
        counts[f"{trial['kind']} commits"] += 1
        counts[f"{trial['kind']} commits that pass"] += not pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", type=Path, help="made at the top of the repository")
    parser.add_argument("repository", type=Path)
    parser.add_argument("--program", default="cognate")
    parser.add_argument("--folder", help="the one that was replayed, if not all")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch)
        git(Path(), "clone", "--shared", "--no-checkout", str(options.repository), scratch)
        if options.folder:
            (clone / ".cognate.toml").write_text(f'exclude = ["/*", "!/{options.folder}"]\n')
        for trial in json.loads(options.trials.read_text())["trials"]:
            score(trial, drift_of(trial, options.program, clone, options.folder or "."), counts)
    for name, count in sorted(counts.items()):
        print(f"{count:6} {name}")


if __name__ == "__main__":
    main()
