"""Uses a client that openapi-python-client has generated; docs/clients.md has the commands.

Usage: python3 client.py [SERVER_URL]
Set SOLVERY_KEY if the server needs an API key.
"""

import io
import os
import sys
from typing import TypeVar

from solvery_client import AuthenticatedClient, models
from solvery_client.api.bimaru import bimaru_solve
from solvery_client.api.jobs import create_batch, get_batch, list_batch_jobs
from solvery_client.api.tile_loop import tile_loop_solve
from solvery_client.types import File

Reply = TypeVar("Reply")


def checked(reply: Reply | models.Problem | None) -> Reply:
    if isinstance(reply, models.Problem):
        sys.exit(f"the server refused: {reply.detail}")
    if reply is None:
        sys.exit("the reply is not one of solvery's")
    return reply


def solve_boards(client: AuthenticatedClient) -> None:
    """Sends a board as an object, and then as text."""
    board = models.TileLoopPuzzle(grid=[[4, 2, 3], [9, 5, 6], [1, 7, 8]])
    text = File(io.BytesIO(b"4 2 3\n9 5 6\n1 7 8\n"))
    for body in (models.TileLoopSolveRequest(puzzle=board), text):
        job = checked(tile_loop_solve.sync(client=client, body=body))
        if job.result and job.result.moves:
            print("moves:", *job.result.moves)


def generate_puzzles(client: AuthenticatedClient) -> list[models.BimaruPuzzle]:
    """Sends a batch, waits for its end, and reads its results in the order sent."""
    requests = [models.BimaruGenerateRequest(seed=seed) for seed in range(3)]
    items = [models.BimaruGenerateBatchItem("bimaru", "generate", one) for one in requests]
    batch = checked(create_batch.sync(client=client, body=models.NewBatch(jobs=[*items])))
    while not checked(get_batch.sync(batch.id, client=client, wait=30)).finished:
        pass

    puzzles = []
    for job in checked(list_batch_jobs.sync(batch.id, client=client)).jobs:
        if isinstance(job, models.BimaruGenerateJob) and job.result and job.result.puzzle:
            puzzles.append(job.result.puzzle)
    return puzzles


def main() -> None:
    server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
    # A server with no API keys takes any token.
    with AuthenticatedClient(server, token=os.environ.get("SOLVERY_KEY") or "none") as client:
        solve_boards(client)
        for puzzle in generate_puzzles(client):
            job = checked(bimaru_solve.sync(client=client, body=models.BimaruSolveRequest(puzzle)))
            if job.result:
                print("unique" if job.result.unique else "not unique")


if __name__ == "__main__":
    main()
