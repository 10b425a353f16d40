#!/bin/sh
# Rebuilds the football pack's learned reader. Further arguments go to `tupletable distill`.
set -eu
cd "$(dirname "$0")"
composed=$(mktemp)
trap 'rm -f "$composed"' EXIT
python3 compose.py > "$composed"
../../.venv/bin/tupletable distill train "$composed" --calibrate-on dev --pack football \
    --encoder sentence-transformers/all-MiniLM-L12-v2 --epochs 4 \
    --out ../../src/tupletable/packs/football/learned "$@"
