"""integrations/pull_request.py, on local repositories and a mock of the two APIs on loopback."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

ROOT = Path(__file__).parents[2]
PROGRAM = sys.argv.pop(1)
OURS = {"user": {"type": "Bot"}, "author": {"id": 7}}


class Api(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, value):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def do_GET(self):
        if self.path == "/user":
            return self.reply(200, {"id": 7})
        page = int(parse_qs(urlsplit(self.path).query)["page"][0])
        self.reply(200, self.server.comments[(page - 1) * 100 : page * 100])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "write" not in self.headers.get("Authorization", self.headers.get("PRIVATE-TOKEN")):
            return self.reply(403, {})
        self.server.writes.append(f"{self.command} {self.path}")
        comments = self.server.comments
        if self.command == "POST":
            comments.append({"id": len(comments), **OURS, **body})
        else:
            comments[int(self.path.rpartition("/")[2])].update(body)
        self.reply(200, {})

    do_PATCH = do_PUT = do_POST


class PullRequest(unittest.TestCase):
    def setUp(self):
        self.top = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.top)
        self.api = HTTPServer(("127.0.0.1", 0), Api)
        self.api.comments, self.api.writes = [], []
        threading.Thread(target=self.api.serve_forever, daemon=True).start()
        self.addCleanup(self.api.server_close)
        self.addCleanup(self.api.shutdown)
        self.url = f"http://127.0.0.1:{self.api.server_port}"
        self.variables = {"PATH": os.environ["PATH"], "HOME": str(self.top), "COGNATE": PROGRAM}
        (self.top / "event.json").write_text('{"pull_request": {"number": 5}}')

        self.origin = self.repository("origin", "java", "python")
        self.git(self.origin, "switch", "-qc", "topic")
        rates = self.origin / "java/Rates.java"
        rates.write_text(rates.read_text().replace("1.15", "1.25"))
        self.commit(self.origin)
        self.work = self.top / "work"
        self.git(self.top, "clone", "-q", "--depth=1", self.origin.as_uri(), "work")

    def git(self, folder, *arguments):
        author = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
        subprocess.run(["git", *author, *arguments], cwd=folder, env=self.variables, check=True)

    def commit(self, folder):
        self.git(folder, "add", ".")
        self.git(folder, "commit", "-qm", "change")

    def repository(self, name, *ports):
        for port in ports:
            shutil.copytree(ROOT / "examples/shipping" / port, self.top / name / port)
        self.git(self.top / name, "init", "-qb", "main")
        self.commit(self.top / name)
        return self.top / name

    def gate(self, **variables):
        return subprocess.run(
            [sys.executable, ROOT / "integrations/pull_request.py"],
            cwd=self.work,
            env={**self.variables, "COGNATE_BASE": "origin/main", **variables},
            capture_output=True,
            text=True,
            check=False,
        )

    def on_github(self, **variables):
        return self.gate(
            GITHUB_API_URL=self.url,
            GITHUB_REPOSITORY="a/b",
            GITHUB_EVENT_PATH=str(self.top / "event.json"),
            GITHUB_STEP_SUMMARY=str(self.top / "summary.md"),
            **variables,
        )

    def test_keeps_one_comment_whose_patch_passes_the_gate(self):
        # Someone else's comment may hold the mark too.
        quoted = {"body": "<!-- cognate -->", "user": {"type": "User"}}
        self.api.comments += [{"id": number, **quoted} for number in range(100)]
        done = self.on_github(COGNATE_TOKEN="write")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("::warning file=java/Rates.java,line=16,", done.stdout)

        patch = self.api.comments[100]["body"].split("```diff\n")[1].removesuffix("```\n")
        self.assertEqual(patch, (self.work / "cognate.patch").read_text())
        self.git(self.work, "apply", "cognate.patch")
        self.assertEqual(self.on_github(COGNATE_TOKEN="write").returncode, 0)
        self.assertIn("No drift", self.api.comments[100]["body"])
        self.assertEqual(
            self.api.writes,
            ["POST /repos/a/b/issues/5/comments", "PATCH /repos/a/b/issues/comments/100"],
        )

    def test_gates_a_fork_whose_token_only_reads(self):
        done = self.on_github(COGNATE_TOKEN="read")
        self.assertEqual(done.returncode, 1)
        self.assertIn("no comment was written", done.stderr)
        self.assertRegex((self.top / "summary.md").read_text(), r"\n\+ +weight \*= 1.25\n")

    def test_says_nothing_of_a_clean_change(self):
        self.assertEqual(self.on_github(COGNATE_TOKEN="write", COGNATE_BASE="HEAD").returncode, 0)
        self.assertEqual(self.api.writes, [])

    def test_does_not_pass_without_its_base(self):
        self.assertEqual(self.on_github(COGNATE_BASE="origin/none").returncode, 2)

    def test_reads_a_sibling_repository(self):
        sibling = self.repository("go-origin", "go")
        (self.work / ".cognate.toml").write_text("ports = ['../go']\n")
        done = self.on_github(COGNATE_SIBLINGS=f"{sibling.as_uri()} ../go main\n")
        self.assertIn("go/rates.go:17", done.stdout, done.stderr)

    def test_reports_code_quality_to_gitlab(self):
        for _ in range(2):
            done = self.gate(
                GITLAB_CI="true",
                CI_API_V4_URL=self.url,
                CI_MERGE_REQUEST_PROJECT_ID="3",
                CI_MERGE_REQUEST_IID="5",
                COGNATE_TOKEN="write",
            )
            self.assertEqual(done.returncode, 1, done.stderr)
        (issue,) = json.loads((self.work / "gl-code-quality-report.json").read_text())
        self.assertEqual(issue["location"]["path"], "java/Rates.java")
        notes = "/projects/3/merge_requests/5/notes"
        self.assertEqual(self.api.writes, [f"POST {notes}", f"PUT {notes}/0"])


if __name__ == "__main__":
    unittest.main()
