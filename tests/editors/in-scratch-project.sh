#!/usr/bin/env bash
# Runs a command in a fresh copy of fixtures/ports, with a home folder of its own.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$(dirname "$0")/fixtures/ports" "$scratch/my ports"
cd "$scratch/my ports"
export HOME=$scratch
unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME
git init --quiet
git add --all
git -c user.name=Test -c user.email=test@example.com commit --quiet --message Start
"$@"
