"""A plain tile loop solver, to enter the starter set and then to beat.

    solvery compete tile-loop-4x4 --server http://localhost:8080 --submitter Ada \\
        -- python3 examples/tile_loop_solver.py

It reads a grid from standard input, and prints `sat` and a move a line, or `unsat`. It puts the
tiles in place one at a time with commutators, which each turn three tiles and leave the rest alone.
Its solutions are long, so it does not try the puzzles that have a limit on moves.
"""

import sys
from collections import deque

Cell = tuple[int, int]
Grid = list[list[int]]

OPPOSITE = {"l": "r", "r": "l", "u": "d", "d": "u"}


def play(grid: Grid, move: str) -> None:
    """Makes a move such as `2l`, which shifts row 2 left, or `0d`, which shifts column 0 down."""
    line = int(move[:-1])
    if move[-1] in "lr":
        cells = [(line, column) for column in range(len(grid[0]))]
    else:
        cells = [(row, line) for row in range(len(grid))]
    tiles = deque(grid[row][column] for row, column in cells)
    tiles.rotate(1 if move[-1] in "rd" else -1)
    for (row, column), tile in zip(cells, tiles, strict=True):
        grid[row][column] = tile


def undo(moves: list[str]) -> list[str]:
    return [move[:-1] + OPPOSITE[move[-1]] for move in reversed(moves)]


def shift(start: Cell, end: Cell) -> list[str]:
    """Shifts the line that the two cells share, so that the tile at `start` comes to `end`."""
    if start[0] == end[0]:
        return [f"{end[0]}{'r' if end[1] > start[1] else 'l'}"] * abs(end[1] - start[1])
    return [f"{end[1]}{'d' if end[0] > start[0] else 'u'}"] * abs(end[0] - start[0])


def into_corner(start: Cell, corner: Cell, free: set[Cell]) -> list[str] | None:
    """A commutator that takes a tile to `corner`. It needs a free cell at a right angle."""
    across = 1 if start[0] == corner[0] else 0
    for third in sorted(free):
        if third != corner and third[across] == corner[across]:
            first = shift(start, corner)
            second = shift(third, corner)
            return first + second + undo(first) + undo(second)
    return None


def route(start: Cell, goal: Cell, free: set[Cell]) -> list[str]:
    """Breadth-first search for moves that take a tile to `goal`, and disturb only free cells."""
    routes: dict[Cell, list[str]] = {start: []}
    waiting = deque([start])
    while goal not in routes:
        here = waiting.popleft()
        for there in sorted(free - routes.keys()):
            if here[0] == there[0] or here[1] == there[1]:
                step = into_corner(here, there, free) or undo(into_corner(there, here, free) or [])
                if step:
                    routes[there] = routes[here] + step
                    waiting.append(there)
    return routes[goal]


def sort_all_but_two(grid: Grid) -> list[str]:
    height = len(grid)
    width = len(grid[0])
    free = {(row, column) for row in range(height) for column in range(width)}

    # The last row and column wait, so that there is always a right angle of free cells.
    order = [(row, column) for row in range(height - 1) for column in range(width - 1)]
    order += [(row, width - 1) for row in range(height - 2)]
    order += [(height - 1, column) for column in range(width - 1)]

    moves = []
    for goal in order:
        tile = goal[0] * width + goal[1] + 1
        start = next((row, column) for row, column in free if grid[row][column] == tile)
        for move in route(start, goal, free):
            play(grid, move)
            moves.append(move)
        free.remove(goal)
    return moves


def solve(grid: Grid) -> list[str] | None:
    moves = sort_all_but_two(grid)
    if grid[-1][-1] == len(grid) * len(grid[0]):
        return moves

    # The last two are swapped. Only shifting a line of even length changes that parity.
    if len(grid) % 2 == 1 and len(grid[0]) % 2 == 1:
        return None
    move = "0r" if len(grid[0]) % 2 == 0 else "0d"
    play(grid, move)
    return [*moves, move, *sort_all_but_two(grid)]


def main() -> None:
    rows = [line.split() for line in sys.stdin]
    # A limit on moves is a line above the grid, so that the words are not just the tiles.
    tiles = {str(tile + 1) for tile in range(sum(map(len, rows)))}
    if {word for row in rows for word in row} != tiles:
        print("unknown")
        return
    moves = solve([[int(word) for word in row] for row in rows])
    print("unsat" if moves is None else "\n".join(["sat", *moves]))


if __name__ == "__main__":
    main()
