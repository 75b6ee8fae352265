#!/usr/bin/env bash
# Gradescope runs this once, as root. Its own python3 is too old, and must be left as it is.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
export XDG_CACHE_HOME="$root/cache" UV_PYTHON_INSTALL_DIR="$root/python" UV_NO_CACHE=1

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
fi
# Students have the newest Python. uv finds it on this image, or else fetches it.
python3 -m pip install --quiet --upgrade --target "$root/uv" uv
"$root/uv/bin/uv" venv --quiet --clear --python 3.14 "$root/venv"
"$root/uv/bin/uv" pip install --quiet --compile-bytecode --python "$root/venv" \
    "$root/source/course[instructor]"

# Student code may read the environment, so it must not keep the package's copy of the answers.
rm -rf "$root"/venv/lib/python*/site-packages/coursekit/bundled
chmod 700 "$root/source"

# A run may have neither Landlock nor a network, so WebAssembly is fetched and tried here.
"$root/venv/bin/python" -P -m coursestaff.gradescope.autograder "$root" $arguments --prepare
