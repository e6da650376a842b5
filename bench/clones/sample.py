"""Prints a seeded sample of one tool's findings, to be read and labelled as real or noise."""

import argparse
import random
from pathlib import Path

from tools import add_tool_options, configurations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--tool", default="Cognate")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    add_tool_options(parser)
    options = parser.parse_args()
    findings = configurations(options)[options.tool](options.repository.resolve())
    print(len(findings), "findings")
    for finding in random.Random(options.seed).sample(findings, min(options.count, len(findings))):
        print(f"\n=== {len(finding)} places")
        for span in (finding[0], finding[-1]):
            print(f"--- {span.path}:{span.first}-{span.last}")
            print(
                *span.path.read_text(errors="replace").split("\n")[span.first - 1 : span.last],
                sep="\n",
            )


if __name__ == "__main__":
    main()
