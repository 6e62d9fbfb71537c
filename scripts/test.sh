#!/bin/sh
# Runs the C tests and then the end-to-end tests: all of them, or those whose name holds NAME.
# usage: scripts/test.sh [NAME]
set -eu
cd "$(dirname "$0")/.."
name=${1:-}

if [ -z "$name" ]; then
    ctest --preset release
    # Many tests mostly wait for a live show, so there is one more worker than there are cores.
    exec build/venv/bin/python -m pytest --numprocesses $(($(nproc) + 1)) --dist worksteal
fi

# A name may be that of a C test, of an end-to-end test or of both, but it must be of one.
c_tests=$(ctest --preset release --show-only --tests-regex "$name" | grep -c 'Test *#' || true)
[ "$c_tests" = 0 ] || ctest --preset release --tests-regex "$name"
status=0
build/venv/bin/python -m pytest -k "$name" || status=$?
pytest_found_none=5
[ $status = $pytest_found_none ] && [ "$c_tests" != 0 ] || exit $status
