"""The pytest plug-in with which `cognate fix` runs the tests in its sandboxes.

With COGNATE_REPORT, it runs the test files that COGNATE_OUTPUT names, and writes the lines that
failing and passing tests ran as lcov. With COGNATE_TESTS, it runs only those tests.
"""

from __future__ import annotations

import os
import re
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Generator
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    Tracer = Callable[[FrameType, str, object], "Tracer | None"]

REPORT = os.environ.get("COGNATE_REPORT", "")
ROOT = os.environ.get("COGNATE_ROOT", "")
OUTPUT = os.environ.get("COGNATE_OUTPUT", "")
SECONDS = float(os.environ.get("COGNATE_SECONDS", "0"))
TESTS = os.environ.get("COGNATE_TESTS", "").splitlines()
FILES = set(re.findall(r"([\w.-]+\.py):", "\n".join([OUTPUT, *TESTS])))
START = time.monotonic()

lines: set[tuple[str, int]] = set()
counts: dict[str, Counter[tuple[str, int]]] = {"failed": Counter(), "passed": Counter()}
failed: dict[str, float] = {}
passed: set[str] = set()
is_own: dict[str, bool] = {}


def trace_line(frame: FrameType, _event: str, _argument: object) -> Tracer:
    lines.add((frame.f_code.co_filename, frame.f_lineno))
    return trace_line


def trace_call(frame: FrameType, _event: str, _argument: object) -> Tracer | None:
    path = frame.f_code.co_filename
    if path not in is_own:
        is_own[path] = os.path.realpath(path).startswith(ROOT) and "-packages" not in path
    return trace_line if is_own[path] else None


def stop_test(_signal: int, _frame: FrameType | None) -> None:
    pytest.fail("took too long")


def pytest_configure(config: pytest.Config) -> None:
    # Without output, a test hangs, and each failure may cost a long wait.
    config.option.maxfail = 1 if TESTS or not OUTPUT else 50


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    is_other = collection_path.suffix == ".py" and collection_path.name not in FILES
    return True if FILES and is_other and collection_path.name != "__init__.py" else None


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if TESTS:
        items[:] = [item for item in items if item.nodeid in TESTS]


def pytest_runtest_setup(item: pytest.Item) -> None:
    if REPORT and OUTPUT and time.monotonic() - START > SECONDS and item.name not in OUTPUT:
        pytest.skip("no time left")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, None]:
    if not REPORT:
        yield
        return
    lines.clear()
    signal.signal(signal.SIGALRM, stop_test)
    signal.setitimer(signal.ITIMER_REAL, SECONDS)
    threading.settrace(trace_call)
    sys.settrace(trace_call)
    yield
    sys.settrace(None)
    signal.setitimer(signal.ITIMER_REAL, 0)
    counts["failed" if item.nodeid in failed else "passed"].update(lines.copy())


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.failed:
        failed[report.nodeid] = report.duration
    elif report.when == "call":
        passed.add(report.nodeid)


def pytest_sessionfinish(session: pytest.Session) -> None:
    # A least coverage, for one, fails any run of so few tests.
    if TESTS and not failed and passed.issuperset(TESTS):
        session.exitstatus = 0
    if not REPORT:
        return
    with open(REPORT, "a", encoding="utf-8") as report:
        for section, counted in counts.items():
            report.write(f"TN:cognate-{section}\n")
            for (path, line), count in sorted(counted.items()):
                report.write(f"SF:{path}\nDA:{line},{count}\n")
        # A test that fails only here may need others to run before it.
        seen = [test for test in failed if test.rsplit("::")[-1] in OUTPUT] or list(failed)
        report.writelines(f"FAILED:{test}\n" for test in sorted(seen, key=failed.__getitem__))
