#!/usr/bin/env python3
"""Gates a pull request on `cognate drift`, for GitHub Actions and GitLab CI.

Run it at the top of the checkout. It exits as `drift` does. It needs no token to gate; with one
that may write, it keeps one comment up to date. docs/pull-requests.md lists its variables.
"""

import itertools
import json
import os
import re
import subprocess
import sys
import urllib.request
from dataclasses import dataclass
from pathlib import Path

MARK = "<!-- cognate -->"
# GitHub refuses a comment of more than 65,536 characters.
MOST_FINDINGS_CHARACTERS = 30_000
MOST_PATCH_CHARACTERS = 30_000
PAGE_LENGTH = 100


class Failure(Exception):
    """The gate could not look."""


def run(*command, statuses=(0,)):
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode not in statuses:
        raise Failure(f"`{' '.join(command[:2])}` exited with {done.returncode}")
    return done


def text_of(done):
    return done.stdout.decode(errors="replace")


def cognate(*arguments):
    # With 2, the report still says what could not be judged.
    return run(os.environ.get("COGNATE") or "cognate", *arguments, statuses=(0, 1, 2))


def merge_base(base):
    if text_of(run("git", "rev-parse", "--is-shallow-repository")).strip() == "true":
        run("git", "fetch", "--quiet", "--unshallow")
    # A shallow checkout has only its own branch.
    is_known = run("git", "rev-parse", "-q", "--verify", f"{base}^{{commit}}", statuses=(0, 1))
    if is_known.returncode != 0:
        run("git", "fetch", "--quiet", "--", "origin", base.removeprefix("origin/"))
        base = "FETCH_HEAD"
    return text_of(run("git", "merge-base", "--", base, "HEAD")).strip()


def clone_siblings(listing):
    for line in filter(str.strip, listing.splitlines()):
        words = line.split()
        if len(words) not in (2, 3):
            raise Failure("a sibling is written as `URL FOLDER`, or `URL FOLDER BRANCH`")
        url, folder, *branch = words
        if not Path(folder, ".git").exists():
            options = [f"--branch={name}" for name in branch]
            run("git", "clone", "--quiet", "--depth=1", *options, "--", url, folder)


def report_of(status, findings, patch):
    heading = ("No drift", "This change left twins behind", "Not every change could be judged")
    if len(findings) > MOST_FINDINGS_CHARACTERS:
        findings = findings[:MOST_FINDINGS_CHARACTERS].rpartition("\n")[0] + "\n- and more\n"
    text = f"{MARK}\n### Cognate: {heading[status]}\n\n{findings}"
    if len(patch) > MOST_PATCH_CHARACTERS:
        return text + "\nThe patch is too long to show. `cognate port --write` makes it.\n"
    if patch:
        fence = "`" * (1 + max(map(len, re.findall("`+", patch + " ``"))))
        text += f"\nThis patch ports what can be ported safely:\n\n{fence}diff\n{patch}{fence}\n"
    return text


@dataclass
class Comments:
    """The comments of one pull request."""

    list_url: str
    edit_url: str
    edit_method: str
    headers: dict

    def request(self, method, url, body=None):
        data = None if body is None else json.dumps({"body": body}).encode()
        request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
        request.method = method
        for name, value in self.headers.items():
            request.add_unredirected_header(name, value)
        with urllib.request.urlopen(request, timeout=30) as response:
            return json.load(response)

    def find(self, is_ours):
        for page in itertools.count(1):
            listed = self.request("GET", f"{self.list_url}?per_page={PAGE_LENGTH}&page={page}")
            for comment in listed:
                if comment["body"].startswith(MARK) and is_ours(comment):
                    return comment["id"]
            if len(listed) < PAGE_LENGTH:
                return None

    def publish(self, report, is_ours, is_news):
        if (earlier := self.find(is_ours)) is not None:
            self.request(self.edit_method, f"{self.edit_url}/{earlier}", report)
        elif is_news:
            self.request("POST", self.list_url, report)


def comment_on_github(token, report, is_news):
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_text(encoding="utf-8"))
    if "pull_request" not in event:
        return
    issues = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    Comments(
        f"{issues}/{event['pull_request']['number']}/comments",
        f"{issues}/comments",
        "PATCH",
        {"Authorization": f"Bearer {token}"},
    ).publish(report, lambda comment: comment["user"]["type"] == "Bot", is_news)


def comment_on_gitlab(token, report, is_news):
    api = os.environ["CI_API_V4_URL"]
    project = os.environ["CI_MERGE_REQUEST_PROJECT_ID"]
    notes = f"{api}/projects/{project}/merge_requests/{os.environ['CI_MERGE_REQUEST_IID']}/notes"
    comments = Comments(notes, notes, "PUT", {"PRIVATE-TOKEN": token})
    own_id = comments.request("GET", f"{api}/user")["id"]
    comments.publish(report, lambda note: note["author"]["id"] == own_id, is_news)


def main():
    is_gitlab = "GITLAB_CI" in os.environ
    if not os.environ.get("COGNATE_BASE"):
        raise Failure("COGNATE_BASE names no revision to compare with")
    since = f"--since={merge_base(os.environ['COGNATE_BASE'])}"
    clone_siblings(os.environ.get("COGNATE_SIBLINGS", ""))

    gate = cognate("drift", since, "--format=gitlab" if is_gitlab else "--format=github")
    status = gate.returncode
    findings = text_of(cognate("drift", since, "--format=markdown"))
    patch = cognate("port", since, "--diff") if status == 1 else None
    report = report_of(status, findings, text_of(patch) if patch else "")
    if patch and patch.stdout:
        Path(os.environ.get("COGNATE_PATCH") or "cognate.patch").write_bytes(patch.stdout)
    if is_gitlab:
        Path("gl-code-quality-report.json").write_bytes(gate.stdout or b"[]")
        print(findings, end="")
    else:
        print(text_of(gate), end="")
        with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as summary:
            summary.write(report)

    if token := os.environ.get("COGNATE_TOKEN"):
        try:
            (comment_on_gitlab if is_gitlab else comment_on_github)(token, report, status != 0)
        except (OSError, ValueError) as error:
            # A fork's token may only read, and the gate must not depend on it.
            print(f"cognate: no comment was written: {error}", file=sys.stderr)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as failure:
        print(f"cognate: {failure}", file=sys.stderr)
        sys.exit(2)
