#!/usr/bin/env bash
# A throwaway Postgres cluster on loopback, with TLS.
#   postgres.sh start FOLDER   creates it in FOLDER, and prints its URL
#   postgres.sh stop FOLDER
set -euo pipefail

action=$1
folder=$2
programs=$(find /usr/lib/postgresql -maxdepth 2 -name bin | sort --version-sort | tail -n 1)

# Postgres refuses to run as root.
as_owner() {
    if [[ $EUID -eq 0 ]]; then runuser -u postgres -- "$@"; else "$@"; fi
}

if [[ $action == stop ]]; then
    cd /
    as_owner "$programs/pg_ctl" stop --pgdata "$folder/data" --mode immediate >/dev/null
    exit
fi

mkdir -p "$folder"
if [[ $EUID -eq 0 ]]; then chown postgres "$folder"; fi
cd "$folder"
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
as_owner "$programs/initdb" --pgdata data --username postgres --auth trust --encoding UTF8 --no-sync >/dev/null

# Makes NAME.crt and NAME.key among the cluster's files, where the tests read them through SQL.
certify() {
    local name=$1 messages
    shift
    if ! messages=$(as_owner openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
        -days 365 -subj "/CN=$name" -out "data/$name.crt" -keyout "data/$name.key" "$@" 2>&1); then
        echo "$messages" >&2
        exit 1
    fi
    chmod 600 "data/$name.key"
}
certify authority
certify other-authority
# It is for localhost alone, so 127.0.0.1 is a wrong name for the same server.
certify server -CA data/authority.crt -CAkey data/authority.key \
    -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost

settings="-c log_statement=ddl -c ssl=on -c cluster_name=throwaway"
as_owner "$programs/pg_ctl" start --pgdata "$folder/data" --log log --wait \
    --options "-h 127.0.0.1 -p $port -k $folder -N 400 $settings" >/dev/null
echo "postgres://postgres@127.0.0.1:$port/postgres"
