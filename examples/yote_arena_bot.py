"""A Yote bot that plays in a server's arena.

Usage: python3 yote_arena_bot.py SERVER_URL NAME [--opponent NAME | --tournament NAME] [--games N]
Set SOLVERY_KEY if the server needs an API key. To write your own bot, replace `choose`.
"""

import argparse
import http.client
import json
import os
import random
import signal
import sys
import time
import urllib.error
import urllib.request
import uuid
from typing import Any


def choose(game: dict[str, Any]) -> str:
    """Captures with a bonus if it can, and otherwise plays at random."""
    moves: list[str] = game["legal_moves"]
    return random.choice([move for move in moves if "x" in move] or moves)


def call(url: str, body: dict[str, Any] | None = None, tries: int = 240) -> Any:
    """Gives the reply, or None if a game or a tournament is over.

    Any request is safe to repeat, so it goes on trying for a minute while the server is away.
    """
    headers = {"Content-Type": "application/json", "Idempotency-Key": uuid.uuid4().hex}
    if key := os.environ.get("SOLVERY_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    request = urllib.request.Request(
        url, None if body is None else json.dumps(body).encode(), headers
    )
    for _ in range(tries):
        try:
            with urllib.request.urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as error:
            fault = f"{error.code} {error.read().decode(errors='replace')}"
            if "urn:solvery:game-over" in fault or "urn:solvery:no-games-left" in fault:
                return None
            if error.code not in (429, 502, 503):
                break
        except (OSError, http.client.HTTPException) as error:
            fault = str(error)
        time.sleep(0.25)
    sys.exit(f"{url}: {fault}")


def play(url: str, side: str, seat: str) -> Any:
    ply = "OX".index(side)
    while (game := call(f"{url}?ply={ply}&wait=30"))["status"] in ("waiting", "playing"):
        if game["status"] == "playing" and len(game["moves"]) == ply:
            call(f"{url}/moves", {"seat": seat, "ply": ply, "move": choose(game)})
            ply += 2
    return game


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("server")
    parser.add_argument("name")
    parser.add_argument("--opponent", help="a name, or level-1 to level-8; the default is anyone")
    parser.add_argument("--tournament")
    parser.add_argument("--games", type=int, help="the default is 1, or all of a tournament's")
    flags = parser.parse_args()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit("stopped"))

    games = flags.server.rstrip("/") + "/v1/arena/games"
    wish = {"submitter": flags.name, "opponent": flags.opponent, "tournament": flags.tournament}
    left = (sys.maxsize if flags.tournament else 1) if flags.games is None else flags.games
    while left > 0 and (seated := call(games, wish)):
        url = f"{games}/{seated['id']}"
        if seated["status"] == "waiting":
            print("waiting for an opponent", file=sys.stderr)
        try:
            game = play(url, seated["side"], seated["seat"])
        except BaseException:  # Ctrl-C too, or the game would be left open.
            call(f"{url}/resign", {"seat": seated["seat"]}, tries=1)
            raise
        if outcome := game["outcome"]:  # An aborted game has none.
            winner = game["players"].get(outcome["winner"], "nobody")
            print(f"{winner} won ({outcome['reason']}): {url}", flush=True)
            left -= 1


if __name__ == "__main__":
    main()
