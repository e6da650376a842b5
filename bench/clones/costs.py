"""Runs commands, and shows the time and memory that they took."""

import os
import subprocess
import tempfile
import time
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

PEER = "jscpd, syntax trees"


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mebibytes: float


class Table:
    """The costs of one folder's runs, by name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.costs: dict[str, list[Cost]] = {}

    def measure(
        self, name: str, command: list[str | Path], output: Path = Path(os.devnull)
    ) -> None:
        start = time.monotonic()
        with tempfile.TemporaryFile("w+", errors="replace") as errors, output.open("wb") as out:
            with subprocess.Popen(command, cwd=self.folder, stdout=out, stderr=errors) as process:
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.monotonic() - start
            errors.seek(0)
            lines = errors.read().splitlines()
        # Finding drift gives 1.
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise RuntimeError(f"{command} failed: {lines}")
        cost = Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
        self.costs.setdefault(name, []).append(cost)
        for line in lines:
            cpu, found, stage = line.removeprefix("cognate: ").partition(" CPU seconds: ")
            if found:
                self.costs.setdefault(f"- {stage}", []).append(Cost(0, float(cpu), 0))

    def add_up(self, name: str) -> None:
        """Makes one cost of runs that are parts of one job."""
        seconds, cpu_seconds, mebibytes = zip(*map(astuple, self.costs[name]))
        self.costs[name] = [Cost(sum(seconds), sum(cpu_seconds), max(mebibytes))]

    def show(self) -> None:
        medians = {
            name: Cost(*map(median, zip(*map(astuple, costs))))
            for name, costs in self.costs.items()
        }
        peer = medians.get(PEER)
        for name, cost in medians.items():
            cells = [f"{cost.seconds:.2f}", f"{cost.cpu_seconds:.2f}", f"{cost.mebibytes:.0f}"]
            cells.append(f"{cost.seconds / peer.seconds:.0%}" if peer else "")
            if name.startswith("- "):
                cells = ["", cells[1], "", ""]
            print(f"| {self.folder.name} | {name} | {' | '.join(cells)} |", flush=True)
