#!/usr/bin/env bash
# Gradescope runs this once, as root. Its own python3 is too old, and must be left as it is.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

python=$(command -v python3.13 python3.12 python3.11 python3.14 | head -n 1 || true)
# Debian and Ubuntu have Python in one package, and what `-m venv` needs in another.
if [ -z "$python" ] || ! "$python" -m venv "$root/venv" >/dev/null 2>&1; then
    name=$(basename "${python:-python3.11}")
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y "$name" "$name-venv" libseccomp2
    "$name" -m venv --clear "$root/venv"
fi
"$root/venv/bin/python" -m pip install --quiet "$root/source/course[instructor]"

# Student code may read the environment, so it must not keep the package's copy of the answers.
rm -rf "$root"/venv/lib/python*/site-packages/coursekit/bundled
chmod 700 "$root/source"
