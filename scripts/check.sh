#!/usr/bin/env bash
# What `./run test` runs. Given arguments, it passes them to pytest and skips the rest.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# -eq 0 ]; then
    ruff check .
    ruff format --check .
    mypy -- *_node *_sim wayword_*/ benchmarks
    # These are run as scripts, so each imports its neighbours by their bare names.
    for script in scripts/run.py scripts/python_headers.py launch/*.py; do
        mypy "$script"
    done
fi
exec python -m pytest "$@"
