#!/usr/bin/env bash
# Gradescope runs this once, as root. Its own python3 is too old, and must be left as it is.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

python=$(command -v python3.13 python3.12 python3.11 | head -n 1 || true)
if [ -z "$python" ]; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y python3.11 python3.11-venv libseccomp2
    python=python3.11
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet "$root/source/course[instructor]"

# Student code may read the environment, so it must not keep the package's copy of the answers.
rm -rf "$root"/venv/lib/python*/site-packages/coursekit/bundled
chmod 700 "$root/source"
