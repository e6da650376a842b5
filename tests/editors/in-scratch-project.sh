#!/usr/bin/env bash
# Runs a command in a fresh copy of fixtures/ports, with a home folder of its own.
set -euo pipefail
scratch=$(mktemp -d)
# A server may still be writing its cache as the editor ends.
trap 'for _ in 1 2 3 4 5; do rm -rf "$scratch" 2>/dev/null && break; sleep 1; done' EXIT
cp -R "$(dirname "$0")/fixtures/ports" "$scratch/my ports"
cd "$scratch/my ports"
export HOME=$scratch
unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME
git init --quiet
git add --all
git -c user.name=Test -c user.email=test@example.com commit --quiet --message Start
"$@"
