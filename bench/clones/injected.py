"""Injects edited copies of real functions into a copy of some repositories, and scores each tool.

Recall: the share of copies tied to their originals, with 70% of the code of both covered.
Precision: of the findings that touch an injected file, the share that lead to the original, or to
code with 70% of the same tokens. Decoys, from unrelated repositories, have no original.
"""

import argparse
import random
import re
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import cycle
from pathlib import Path

from mutations import MUTATIONS, Code
from tools import Finding, Span, add_tool_options, cognate_json, configurations, span_of

BRANCHES = {"if", "for", "foreach", "while", "switch", "match", "loop"}
EXTENSIONS = {
    "c": "c",
    "cpp": "cpp",
    "csharp": "cs",
    "go": "go",
    "java": "java",
    "javascript": "js",
    "python": "py",
    "rust": "rs",
    "typescript": "ts",
}


@dataclass(frozen=True)
class Injection:
    mutation: str
    language: str
    copy: Span
    original: Span | None


def code_at(span: Span, language: str, name: str = "") -> Code:
    lines = span.path.read_text(errors="replace").split("\n")
    return Code(language, name, "\n".join(lines[span.first - 1 : span.last]))


def head_of(code: Code) -> str | None:
    """What must stand above the function in a file of its own; None if it cannot be lifted out."""
    if code.language in ("javascript", "typescript"):
        first = code.text.split("\n")[0]
        if re.match(r"\s*(export )?(default )?(async )?function\b", first):
            return ""
        return "class Injected {\n" if re.match(r"[\w\s]+\(.*\{$", first) else None
    if code.language == "python":
        return "class Injected:\n" if code.text[0].isspace() else ""
    if code.language == "cpp" and code.text[0].isspace():
        return "class Injected {\n"
    heads = {
        "java": "class Injected {\n",
        "csharp": "class Injected {\n",
        "go": "package injected\n",
        "rust": "impl Injected {\n",
    }
    return heads.get(code.language, "")


def qualifies(code: Code, any_function: bool) -> bool:
    lines = sum(bool(line.strip(" \t{}")) for line in code.bare_lines())
    tokens = code.tokens()
    sized = 5 <= lines <= 80 and len(tokens) >= 50
    if not any_function:
        sized = sized and lines >= 7 and len(tokens) >= 70 and bool(BRANCHES.intersection(tokens))
    whole = tokens.count("{") == tokens.count("}") and not re.search(
        r"^\s*#\s*(if|el|endif)", code.text, re.M
    )
    return sized and whole and head_of(code) is not None and bool(code.simple_statements())


def sample_functions(
    options: argparse.Namespace, folder: Path, count: int, rng: random.Random
) -> list[tuple[Span, Code]]:
    """At most `count` for each language."""
    with tempfile.TemporaryDirectory() as nothing:
        places = cognate_json(options.cognate, "twins", folder, nothing)["only_left"]
    rng.shuffle(places)
    chosen: dict[str, list[tuple[Span, Code]]] = defaultdict(list)
    for place in places:
        if len(chosen[place["language"]]) < count:
            code = code_at(span_of(place), place["language"], place["name"])
            if qualifies(code, options.any_function):
                chosen[code.language].append((span_of(place), code))
    return [function for functions in chosen.values() for function in functions]


def write_function(folder: Path, number: int, code: Code, text: str) -> Span:
    head = head_of(code) or ""
    path = folder / f"copy{number}.{EXTENSIONS[code.language]}"
    path.write_text(head + text + ("\n}\n" if "{" in head else "\n"))
    first = head.count("\n") + 1
    return Span(path, first, first + text.count("\n"))


def inject(options: argparse.Namespace, work: Path) -> list[Injection]:
    rng = random.Random(options.seed)
    for repository in options.repositories:
        shutil.copytree(
            repository, work / repository.name, symlinks=True, ignore=shutil.ignore_patterns(".*")
        )
    originals = sample_functions(options, work, options.count, rng)
    folder = work / "injected"
    folder.mkdir()
    injections: list[Injection] = []
    for (span, code), mutation in zip(originals, cycle(MUTATIONS)):
        copy = write_function(folder, len(injections), code, MUTATIONS[mutation](code, rng))
        injections.append(Injection(mutation, code.language, copy, span))
    for repository in options.decoys:
        for _, code in sample_functions(options, repository, options.count // 5, rng):
            injections.append(
                Injection(
                    "decoy",
                    code.language,
                    write_function(folder, len(injections), code, code.text),
                    None,
                )
            )
    return injections


def touches(span: Span, other: Span | None) -> bool:
    return (
        other is not None
        and span.path == other.path
        and span.first <= other.last
        and other.first <= span.last
    )


def is_covered(target: Span, language: str, findings: list[Finding]) -> bool:
    bare = code_at(target, language).bare_lines()
    lines = [
        Span(target.path, at, at) for at, line in enumerate(bare, target.first) if line.strip()
    ]
    spans = [span for finding in findings for span in finding if touches(span, target)]
    return sum(any(touches(line, span) for span in spans) for line in lines) >= 0.7 * len(lines)


def reads_alike(finding: Finding, injection: Injection) -> bool:
    own = next(span for span in finding if span.path == injection.copy.path)
    tokens = code_at(own, injection.language).tokens()
    others = (code_at(span, injection.language).tokens() for span in finding[:20] if span != own)
    return any(
        SequenceMatcher(None, tokens, other, autojunk=False).ratio() >= 0.7 for other in others
    )


def score(findings: list[Finding], injections: list[Injection], verbose: bool) -> list[str]:
    by_path: dict[Path, list[Finding]] = defaultdict(list)
    for finding in findings:
        for path in {span.path for span in finding}:
            by_path[path].append(finding)
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for injection in injections:
        touching = by_path[injection.copy.path]
        leading = [
            finding
            for finding in touching
            if any(touches(span, injection.original) for span in finding)
        ]
        right = [finding in leading or reads_alike(finding, injection) for finding in touching]
        outcomes["precision"] += right
        found = True
        if injection.original:
            found = all(
                is_covered(span, injection.language, leading)
                for span in (injection.copy, injection.original)
            )
            outcomes[injection.mutation].append(found)
        if verbose and not (found and all(right)):
            print("wrong" if found else "missed", injection, [finding[:3] for finding in touching])
    columns = [outcomes[name] for name in [*MUTATIONS, "precision"]]
    return [
        f"{100 * sum(column) / max(len(column), 1):.1f}% of {len(column)}" for column in columns
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--decoys", nargs="*", type=Path, default=[], help="unrelated repositories")
    parser.add_argument("--count", type=int, default=150, help="copies for each language")
    parser.add_argument("--any-function", action="store_true", help="short and branchless ones too")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--keep", type=Path, help="work in this new folder, and list Cognate's errors"
    )
    add_tool_options(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(options.keep or temporary).resolve()
        injections = inject(options, work)
        print("| Tool |", " | ".join(MUTATIONS), "| precision |")
        for name, tool in configurations(options).items():
            cells = score(tool(work), injections, verbose=bool(options.keep) and name == "Cognate")
            print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
