#!/bin/sh
# Checks the format of all code and runs the linters. `make lint` prepares the build folder that clang-tidy reads.
set -eu
cd "$(dirname "$0")/.."

# sources FIND-TEST...: the project's own files that pass the test, each ended by a zero byte.
sources() {
    find . \( -path ./build -o -name '.?*' ! -name .ci \) -prune -o -type f \( "$@" \) -print0
}

echo "clang-format"
sources -name '*.[ch]' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror

echo "shellcheck"
sources -name '*.sh' -o -path ./.ci/run | xargs -0 shellcheck

echo "ruff"
build/venv/bin/ruff check --quiet
build/venv/bin/ruff format --quiet --diff

echo "mypy"
build/venv/bin/mypy

echo "clang-tidy"
sources -name '*.c' | xargs -0 -n 4 -P "$(nproc)" clang-tidy -p build/release --quiet \
    --extra-arg=-fno-caret-diagnostics
