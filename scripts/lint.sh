#!/bin/sh
# Checks the format of all code and runs the linters. `make lint` prepares the build folder that clang-tidy reads.
set -eu
cd "$(dirname "$0")/.."

# sources FIND-TEST...: the project's own files that pass the test, each ended by a zero byte.
sources() {
    find . \( -path ./build -o -name node_modules -o -name '.?*' ! -name .ci \) -prune -o -type f \( "$@" \) -print0
}

# Every tool runs even if one has failed, so that one run shows all there is to mend.
failed=
sources -name '*.[ch]' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror || failed="$failed clang-format"
sources -name '*.sh' -o -path ./.ci/run -o -name postinst -o -name prerm | xargs -0 shellcheck || failed="$failed shellcheck"
build/venv/bin/ruff check --quiet || failed="$failed ruff-check"
build/venv/bin/ruff format --quiet --diff || failed="$failed ruff-format"
build/venv/bin/mypy || failed="$failed mypy"
for check in "prettier --log-level warn --check ." "eslint --max-warnings 0" tsc; do
    # shellcheck disable=SC2086 # a word for each argument
    (cd editor && node_modules/.bin/$check) || failed="$failed ${check%% *}"
done
echo "lint: running clang-tidy, which takes minutes"
sources -name '*.c' | xargs -0 -n 4 -P "$(nproc)" clang-tidy -p build/release --quiet \
    --extra-arg=-fno-caret-diagnostics || failed="$failed clang-tidy"

[ -z "$failed" ] || {
    echo "lint: there are findings from$failed" >&2
    exit 1
}
