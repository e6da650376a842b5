"""Runs Cognate, jscpd 5 and PMD CPD on a folder, and reads their findings into one shape."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

JSCPD_FORMATS = "c,c-header,cpp,cpp-header,csharp,go,java,javascript,python,rust,typescript"
CPD_LANGUAGES = ["cpp", "cs", "go", "java", "ecmascript", "python", "rust", "typescript"]


@dataclass(frozen=True)
class Span:
    path: Path
    first: int
    last: int


Finding = list[Span]
Tool = Callable[[Path], list[Finding]]


def add_tool_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cognate", type=Path, default=Path("build/bin/cognate"))
    parser.add_argument("--jscpd", type=Path, help="the jscpd program")
    parser.add_argument("--pmd", type=Path, help="a folder with the jars of pmd-cli and languages")


def cognate_json(program: Path, *arguments: str | Path) -> Any:
    command = [program.resolve(), *arguments, "--format=json", "--no-cache"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def span_of(place: dict[str, Any]) -> Span:
    return Span(Path(place["path"]).resolve(), place["start_line"], place["end_line"])


def cognate(program: Path, flags: list[str], folder: Path) -> list[Finding]:
    groups = cognate_json(program, "scan", folder, "--kind=copy", *flags)["groups"]
    return [[span_of(member) for member in group["members"]] for group in groups]


def jscpd(program: Path, flags: list[str], folder: Path) -> list[Finding]:
    with tempfile.TemporaryDirectory() as output:
        report = ["-a", "-s", "-r", "json", "-o", output]
        subprocess.run(
            [program, folder, "-f", JSCPD_FORMATS, *report, *flags], check=True, capture_output=True
        )
        pairs = json.loads(Path(output, "jscpd-report.json").read_text())["duplicates"]
    sides = [(pair["firstFile"], pair["secondFile"]) for pair in pairs]
    return [[Span(Path(at["name"]), at["start"], at["end"]) for at in pair] for pair in sides]


def cpd_command(jars: Path, language: str, folder: Path) -> list[str | Path]:
    java = ["java", "-cp", f"{jars}/*", "net.sourceforge.pmd.cli.PmdCli"]
    lenient = ["--no-fail-on-violation", "--no-fail-on-error"]
    return [*java, "cpd", "-l", language, "-d", folder, "-f", "xml", *lenient]


def cpd(jars: Path, flags: list[str], folder: Path) -> list[Finding]:
    findings = []
    for language in CPD_LANGUAGES:
        command = cpd_command(jars, language, folder) + flags
        report = ElementTree.fromstring(
            subprocess.run(command, check=True, capture_output=True).stdout
        )
        for duplication in report.findall("{*}duplication"):
            files = [file.attrib for file in duplication.findall("{*}file")]
            findings.append(
                [Span(Path(at["path"]), int(at["line"]), int(at["endline"])) for at in files]
            )
    return findings


def configurations(options: argparse.Namespace) -> dict[str, Tool]:
    """Each peer runs with its usual settings, and with those that find the most copies."""
    tools: dict[str, Tool] = {
        "Cognate": partial(cognate, options.cognate, []),
        "Cognate, no network": partial(cognate, options.cognate, ["--no-network"]),
    }
    loose = ["--ignore-identifiers", "--ignore-literals"]
    if options.jscpd:
        near = ["--mode=weak", "--min-tokens=30", "--max-gap-lines=2", "--similarity=0.7"]
        tools["jscpd"] = partial(jscpd, options.jscpd, [])
        tools["jscpd, tuned"] = partial(jscpd, options.jscpd, loose + near)
    if options.pmd:
        tools["CPD"] = partial(cpd, options.pmd, ["--minimum-tokens=50"])
        tools["CPD, tuned"] = partial(cpd, options.pmd, [*loose, "--minimum-tokens=30"])
    return tools
