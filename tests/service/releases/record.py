"""Records a release's databases, and what it said of them, for the tests of later releases.

    python3 record.py SOLVERY FOLDER POSTGRES_URL

SOLVERY is the released binary, and POSTGRES_URL an empty database. It needs psql and pg_dump.
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

PUZZLE = {"rows": [2], "columns": [1, 1, 0], "fleet": [2]}
SOLVE = {"puzzle": PUZZLE}
ENDLESS = {"puzzle": {"rows": [None] * 16, "columns": [None] * 16}}
FINISHED = [
    ("bimaru/solve", {**SOLVE, "public": True, "label": "Zoë's; --"}),
    ("bimaru/solve", {**SOLVE, "public": True, "method": "dfs"}),
    ("bimaru/count", {**ENDLESS, "time_limit_ms": 1}),
    ("tile-loop/solve", {"puzzle": {"grid": [[2, 1], [3, 4]]}, "public": True}),
    ("yote/move", {"depth": 1, "seed": 1}),
    ("battleship/move", {"rules": {"height": 3, "width": 3, "fleet": [2]}, "seed": 1}),
    ("penguins/explore", {"rules": {"penguins": 2}, "max_turns": 1}),
]
LISTS = ["/v1/jobs", "/v1/leaderboard", "/v1/leaderboard/players", "/v1/stats"]
# Far ahead, so that the recording does not expire.
NEVER = 4_102_444_800_000_000


class Service:
    def __init__(self, binary: str, url: str) -> None:
        self.binary = binary
        self.url = url
        self.address = ""
        self.key = subprocess.check_output(
            [binary, "keys", "create", "owner", "--database", url], text=True
        ).strip()

    @contextmanager
    def serving(self, *flags: str) -> Iterator[None]:
        """Ends with a kill, so that running jobs stay running."""
        command = [self.binary, "serve", "--listen", "127.0.0.1:0", "--database", self.url, *flags]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            assert server.stderr
            self.address = next(line for line in server.stderr if "listening on" in line).split()[
                -1
            ]
            try:
                yield
            finally:
                server.kill()

    def ask(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        sent = {"Authorization": f"Bearer {self.key}", **(headers or {})}
        with urllib.request.urlopen(
            urllib.request.Request(self.address + path, data, sent)
        ) as reply:
            return json.load(reply)

    def await_status(self, job: str, status: str) -> None:
        while self.ask(f"/v1/jobs/{job}")["status"] != status:
            time.sleep(0.02)

    def sql(self, statement: str) -> None:
        if self.url.startswith("sqlite"):
            with closing(sqlite3.connect(self.url.removeprefix("sqlite://"))) as database:
                database.executescript(statement)
        else:
            subprocess.run(["psql", "--quiet", self.url, "--command", statement], check=True)

    def dump(self) -> str:
        if self.url.startswith("sqlite"):
            with closing(sqlite3.connect(self.url.removeprefix("sqlite://"))) as database:
                return "\n".join(database.iterdump()) + "\n"
        dump = subprocess.check_output(
            ["pg_dump", "--inserts", "--no-owner", "--no-acl", self.url], text=True
        )
        return re.sub(r"(?m)^(--.*|\\.*|SET .*|)\n", "", dump)


def take_challenge(service: Service) -> dict[str, Any]:
    challenge = service.ask("/v1/challenges", {"game": "tile-loop", "height": 2})
    solved = service.ask("/v1/tile-loop/solve", {"puzzle": challenge["puzzle"]})
    return {
        "path": f"/v1/challenges/{challenge['id']}/answer",
        "answer": {"moves": solved["result"]["moves"]},
    }


def record(service: Service) -> dict[str, Any]:
    """Leaves a row in every table, and a job in every status."""
    with service.serving():
        instances = {
            service.ask(f"/v1/{operation}", request)["instance"] for operation, request in FINISHED
        }
        keyed = service.ask("/v1/bimaru/solve", SOLVE, {"Idempotency-Key": "once"})["id"]
        batch = service.ask(
            "/v1/batches", {"jobs": [{"game": "bimaru", "operation": "solve", "request": SOLVE}]}
        )
        service.ask(f"/v1/batches/{batch['id']}?wait=60")
        solved = take_challenge(service)
        service.ask(solved["path"], solved["answer"])
        open_challenge = take_challenge(service)
        doomed = service.ask("/v1/bimaru/count?wait=0", ENDLESS)["id"]
        running = service.ask("/v1/bimaru/count?wait=0", {**ENDLESS, "time_limit_ms": 500})["id"]
        service.await_status(doomed, "running")
        service.await_status(running, "running")

    service.sql(f"UPDATE jobs SET lease_until = 0, lost_leases = 4 WHERE id = '{doomed}'")
    service.sql(f"UPDATE jobs SET lease_until = {NEVER} WHERE id = '{running}'")
    service.sql(
        f"UPDATE challenges SET expires_at = {NEVER}; UPDATE idempotency_keys SET expires_at = {NEVER}"
    )
    with service.serving("--workers", "0"):
        service.await_status(doomed, "failed")
        cancelled = service.ask("/v1/bimaru/solve?wait=0", SOLVE)["id"]
        service.ask(f"/v1/jobs/{cancelled}/cancel", {})
        queued = service.ask("/v1/bimaru/solve?wait=0", SOLVE)["id"]
        paths = [
            *LISTS,
            f"/v1/batches/{batch['id']}",
            *(f"/v1/instances/{one}" for one in sorted(instances)),
        ]
        return {
            "key": service.key,
            "queued": queued,
            "running": running,
            "repeat": {"key": "once", "request": SOLVE, "job": keyed},
            "challenge": open_challenge,
            "replies": {path: service.ask(path) for path in paths},
        }


def main(binary: str, folder: Path, postgres: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, url in [("sqlite", f"sqlite://{scratch}/release.db"), ("postgres", postgres)]:
            service = Service(binary, url)
            (folder / f"{name}.json").write_text(
                json.dumps(record(service), ensure_ascii=False) + "\n"
            )
            (folder / f"{name}.sql").write_text(service.dump())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
