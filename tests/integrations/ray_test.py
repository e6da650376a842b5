"""integrations/ray/cognate_ray.py, on a cluster of two nodes in a network of its own."""

import fcntl
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = sys.argv.pop(1)
SKIPPED = 77
PORTS = ("go", "java", "python", "typescript")

# Notes each call with its node, and kills the worker that first searches one repository.
WRAPPER = """#!/bin/sh
echo "$RAY_RAYLET_PID $*" >> {folder}/calls
case "$*" in
  *--step=search/java*) mkdir {folder}/killed 2>/dev/null && kill -9 $PPID && exit 1 ;;
esac
exec {program} "$@"
"""


def keep_to_loopback():
    """Ray listens on every address, and asks for no password."""
    set_flags, up = 0x8914, 1
    try:
        os.unshare(os.CLONE_NEWNET | (os.CLONE_NEWUSER if os.getuid() else 0))
        with socket.socket() as control:
            fcntl.ioctl(control, set_flags, struct.pack("16sH14x", b"lo", up))
    except OSError as error:
        print(f"skipped: no network namespace: {error}")
        sys.exit(SKIPPED)


class RayDriver(unittest.TestCase):
    def setUp(self):
        from ray.cluster_utils import Cluster

        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        os.environ |= {
            "HOME": str(self.folder),
            "RAY_TMPDIR": str(self.folder),
            "RAY_USAGE_STATS_ENABLED": "0",
        }
        for port in PORTS:
            shutil.copytree(ROOT / "examples/shipping" / port, self.folder / port)
            identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
            for command in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
                self.assertEqual(self.run_in_folder("git", "-C", port, *command).returncode, 0)
        wrapper = self.folder / "wrapper"
        wrapper.write_text(WRAPPER.format(folder=self.folder, program=PROGRAM))
        wrapper.chmod(0o755)
        self.cluster = Cluster()
        self.addCleanup(self.cluster.shutdown)
        for _ in range(2):
            self.cluster.add_node(num_cpus=1, include_dashboard=False, object_store_memory=10**8)

    def run_in_folder(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def drive(self):
        driver = [sys.executable, ROOT / "integrations/ray/cognate_ray.py", "--cognate=./wrapper"]
        options = [f"--address={self.cluster.address}", "--shards=shards", "--work=work"]
        return self.run_in_folder(*driver, *options, *PORTS, "missing", "--", "--format=json")

    def test_outlives_a_worker_lists_a_failure_and_resumes(self):
        first = self.drive()
        self.assertEqual(first.returncode, 1, first.stderr)
        self.assertIn(f"failed: {self.folder}/missing: ", first.stderr)
        self.assertIn("4 indexed, 0 unchanged", first.stderr)
        calls = (self.folder / "calls").read_text().splitlines()
        self.assertEqual(sum("--step=search/java" in call for call in calls), 2)
        self.assertEqual(len({call.split()[0] for call in calls if "--jobs" in call}), 2)

        alone = self.run_in_folder(PROGRAM, "scan", "--shards=shards", "--format=json")
        self.assertEqual(first.stdout, alone.stdout)
        sizes = [len(group["members"]) for group in json.loads(first.stdout)["groups"]]
        self.assertIn(len(PORTS), sizes)

        def stamps():
            return {path: path.stat().st_mtime_ns for path in self.folder.glob("work/**/*.blocks")}

        before = stamps()
        second = self.drive()
        self.assertIn("0 indexed, 4 unchanged", second.stderr)
        self.assertEqual((second.stdout, stamps()), (first.stdout, before))

        shard = self.folder / "shards/other.shard"
        shard.write_bytes((self.folder / "shards/go.shard").read_bytes()[:-1])
        third = self.drive()
        self.assertEqual(third.returncode, 2)
        self.assertIn("other.shard is damaged", third.stderr)


if __name__ == "__main__":
    keep_to_loopback()
    unittest.main(warnings="ignore")
