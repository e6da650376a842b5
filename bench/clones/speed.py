"""Times cold scans beside jscpd, on repositories and on many copies of one function."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from tools import JSCPD_FORMATS, add_tool_options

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


def measure(command: list[str | Path]) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU and peak MiB."""
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_copies(folder: Path, count: int, varied: bool) -> Path:
    """Varied copies differ in the shape of one statement, so no hash settles them."""
    folder.mkdir()
    for number in range(count):
        operands = ("total" if bit == "1" else "0" for bit in f"{number:b}")
        extra = f"check({', '.join(operands)})" if varied else "check(total)"
        (folder / f"copy{number}.py").write_text(FUNCTION.format(number=number, extra=extra))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument(
        "--copies", nargs="*", type=int, default=[], help="how many of one function"
    )
    add_tool_options(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        os.environ["XDG_CACHE_HOME"] = work
        scan = [options.cognate, "scan", "--format=json"]
        commands = {
            "copies": [*scan, "--kind=copy", "--no-cache"],
            "copies, no network": [*scan, "--kind=copy", "--no-cache", "--no-network"],
            "copies and twins, empty cache": scan,
            "copies and twins, full cache": scan,
        }
        if options.jscpd:
            jscpd = [options.jscpd, "-f", JSCPD_FORMATS, "-s", "-r", "json", "-o", work]
            commands["jscpd"] = jscpd
            commands["jscpd with near misses"] = [
                *jscpd,
                "--ignore-identifiers",
                "--similarity=0.8",
            ]
        folders = options.repositories + [
            write_copies(Path(work, f"{count} {kind}"), count, kind == "varied")
            for count in options.copies
            for kind in ("renamed", "varied")
        ]
        print("| Folder | Run | Seconds | CPU seconds | MiB |")
        for folder in folders:
            for name, command in commands.items():
                seconds, cpu, memory = measure([*command, folder])
                print(
                    f"| {folder.name} | {name} | {seconds:.2f} | {cpu:.2f} | {memory:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
