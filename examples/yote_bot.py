"""A Yote bot that plays a whole game against the engine, through the HTTP API.

Usage: python3 yote_bot.py [SERVER_URL]
Set SOLVERY_KEY if the server needs an API key. To write your own bot, replace `choose`.
"""

import json
import os
import random
import sys
import urllib.error
import urllib.request
from typing import Any

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8080"
ENGINE_TIME_MS = 50


def post(path: str, body: dict[str, Any]) -> Any:
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("SOLVERY_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    request = urllib.request.Request(SERVER + path, json.dumps(body).encode(), headers)
    try:
        with urllib.request.urlopen(request, timeout=30) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as error:
        sys.exit(f"{path}: {error.code} {error.read().decode(errors='replace')}")
    except OSError as error:
        sys.exit(f"cannot reach {SERVER}: {error}")


def choose(legal_moves: list[str]) -> str:
    """Captures with a bonus if it can, and otherwise plays at random."""
    return random.choice([move for move in legal_moves if "x" in move] or legal_moves)


def main() -> None:
    state = post("/v1/yote/position", {})
    while state["outcome"] is None:
        position = state["position"]
        if position["to_move"] == "O":
            move = choose(state["legal_moves"])
        else:
            job = post("/move", {"position": position, "time_limit_ms": ENGINE_TIME_MS})
            move = job["result"]["move"]
        print(position["to_move"], move)
        state = post("/v1/yote/position", {"position": position, "moves": [move]})

    winner, reason = state["outcome"]["winner"], state["outcome"]["reason"]
    print(*state["position"]["board"], sep="\n")
    print(f"outcome: {winner} wins ({reason})" if winner else f"outcome: draw ({reason})")


if __name__ == "__main__":
    main()
