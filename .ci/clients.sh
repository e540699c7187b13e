#!/usr/bin/env bash
# Generates both clients from a running server's document, checks their types, and runs the programs
# in examples/clients. The tools of .ci/requirements.txt must be on the PATH.
#   clients.sh BINARY
set -euo pipefail

binary=$(realpath "$1")
cd "$(dirname "$0")/../examples/clients"

scratch=$(mktemp -d)
export DATABASE_URL="sqlite://$scratch/clients.db"
SOLVERY_KEY=$("$binary" keys create example)
export SOLVERY_KEY
touch "$scratch/log"
RUST_LOG=info "$binary" serve --listen 127.0.0.1:0 2>"$scratch/log" &
server=$!
trap 'kill $server; wait $server; rm -r "$scratch"' EXIT
until url=$(grep -o 'http://127.0.0.1:[0-9]*' "$scratch/log"); do
    kill -0 "$server"
    sleep 0.1
done

openapi-python-client generate --url "$url/openapi.json" --meta none \
    --output-path solvery_client --overwrite --fail-on-warning
mypy --config-file ../../.ci/mypy.ini client.py
python3 client.py "$url" | diff - client.out

npx openapi-typescript "$url/openapi.json" --output solvery.d.ts
npx tsc
node client.mjs "$url" | diff - client.out
