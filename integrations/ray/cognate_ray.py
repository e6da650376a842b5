#!/usr/bin/env python3
"""Indexes many repositories and scans their shards on a Ray cluster.

It only hands out the commands that `cognate` would run on one machine. Every node needs the
program, the repositories and the two folders at the same paths. A second run skips what is done.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import ray

# For a task whose worker or node is lost.
RETRIES = 3


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    complaint: str


class KilledError(Exception):
    """A signal ended the program, so another try may succeed."""


def run(command: list[str]) -> Outcome:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode < 0:
        raise KilledError(f"signal {-done.returncode} ended it")
    return Outcome(done.returncode, done.stdout, done.stderr.strip().removeprefix("cognate: "))


def run_all(commands: dict[str, list[str]], cores: int) -> dict[str, Outcome]:
    """Runs the commands on the cluster, and names each one that fails on standard error."""
    task = ray.remote(run).options(
        num_cpus=cores, max_retries=RETRIES, retry_exceptions=[KilledError]
    )
    pending = {name: task.remote([*line, f"--jobs={cores}"]) for name, line in commands.items()}
    outcomes = {}
    for name, future in pending.items():
        try:
            outcomes[name] = ray.get(future)
        except ray.exceptions.RayError as error:
            outcomes[name] = Outcome(2, "", str(error).strip().splitlines()[-1])
        if outcomes[name].status != 0:
            print(f"failed: {name}: {outcomes[name].complaint}", file=sys.stderr)
    return outcomes


def index(options: argparse.Namespace) -> bool:
    """Returns whether every repository has its own shard."""
    command = [options.cognate, "index", f"--shards={options.shards}", "--format=json"]
    outcomes = run_all({path: [*command, path] for path in options.repositories}, options.cores)
    results = {path: json.loads(each.out) for path, each in outcomes.items() if each.status == 0}
    paths_by_name: dict[str, str] = {}
    for path, result in results.items():
        first = paths_by_name.setdefault(result["repository"], path)
        if first != path:
            print(f"failed: {path}: {first} is {result['repository']} too", file=sys.stderr)
    written = sum(result["written"] for result in results.values())
    print(f"{written} indexed, {len(results) - written} unchanged", file=sys.stderr)
    return len(paths_by_name) == len(outcomes)


def scan(options: argparse.Namespace, scan_options: list[str]) -> int:
    command = [options.cognate, "scan", f"--shards={options.shards}", f"--work={options.work}"]
    command += scan_options
    listing = run([*command, "--list-steps"])
    if listing.status != 0:
        print(f"failed: {listing.complaint}", file=sys.stderr)
        return listing.status
    for stage in json.loads(listing.out)["stages"]:
        outcomes = run_all({step: [*command, f"--step={step}"] for step in stage}, options.cores)
        if any(outcome.status != 0 for outcome in outcomes.values()):
            return 2
    return subprocess.run(command, check=False).returncode


def absolute(path: str) -> str:
    return str(Path(path).absolute())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="What follows `--` is passed to `cognate scan`."
    )
    parser.add_argument("repositories", nargs="*", type=absolute, metavar="REPOSITORY")
    parser.add_argument("--shards", required=True, type=absolute, metavar="FOLDER")
    parser.add_argument("--work", required=True, type=absolute, metavar="FOLDER")
    parser.add_argument("--address", default="auto", help="the cluster's, as for ray.init")
    parser.add_argument("--cores", type=int, default=1, help="for each task")
    parser.add_argument(
        "--cognate", default="cognate", type=lambda name: absolute(name) if "/" in name else name
    )
    arguments = sys.argv[1:]
    own = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:own])
    # Else a node's own working directory would choose the settings.
    settings = Path(options.work) / "defaults.toml"
    scan_options = arguments[own + 1 :]
    if not any(each.startswith("--config") for each in scan_options):
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.touch()
        scan_options.append(f"--config={settings}")
    # Ray prints its warnings, and standard output is for the scan's report.
    sys.stdout = sys.stderr
    ray.init(options.address, log_to_driver=False, logging_level="error")
    is_whole = index(options)
    return scan(options, scan_options) or (0 if is_whole else 1)


if __name__ == "__main__":
    sys.exit(main())
