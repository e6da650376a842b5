"""Times the calls of `cognate mcp` in a repository that has an uncommitted change."""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path

FUNCTION = """def median(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    return ordered[middle] if len(ordered) % 2 else (ordered[middle - 1] + ordered[middle]) / 2
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("place", help="FILE:LINE of a function, in a changed file")
    parser.add_argument("--other", help="FILE:LINE of a like function; then every tool is timed")
    parser.add_argument("--cognate", type=Path, default=Path("build/bin/cognate"))
    options = parser.parse_args()
    path = options.place.rsplit(":", 1)[0]
    changed = options.repository / path
    text = changed.read_bytes()
    calls = {"drift": {}, "port": {}, "similar": {"function": options.place}}
    if options.other:
        calls |= {
            "exists": {"code": FUNCTION, "language": "python"},
            "compare": {"left": options.place, "right": options.other},
            "twins": {"left": path, "right": options.other.rsplit(":", 1)[0]},
            "doc": {"path": options.place},
            "fix": {"path": options.place},
        }
    pipe = subprocess.PIPE
    command = [options.cognate.resolve(), "mcp"]
    with subprocess.Popen(command, cwd=options.repository, stdin=pipe, stdout=pipe) as server:

        def milliseconds(name: str) -> float:
            assert server.stdin and server.stdout
            params = {"name": name, "arguments": calls[name]}
            request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
            start = time.perf_counter()
            server.stdin.write(json.dumps(request).encode() + b"\n")
            server.stdin.flush()
            result = json.loads(server.stdout.readline())["result"]
            if result.get("isError"):
                raise SystemExit(result["content"][0]["text"])
            return 1000 * (time.perf_counter() - start)

        print("tool      first  again  after an edit (ms, medians of 5)")
        try:
            for name in calls:
                first = milliseconds(name)
                again = statistics.median(milliseconds(name) for _ in range(5))
                edited = []
                for _ in range(5):
                    changed.write_bytes(changed.read_bytes() + b"\n")
                    edited.append(milliseconds(name))
                print(f"{name:8} {first:6.0f} {again:6.0f} {statistics.median(edited):6.0f}")
        finally:
            changed.write_bytes(text)


if __name__ == "__main__":
    main()
