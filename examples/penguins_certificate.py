"""Confirms a proof by induction about Power Penguins, without trusting solvery.

    solvery penguins check --always 'all(p: p.health <= 4)' --certificate --json > proof.json
    python3 examples/penguins_certificate.py proof.json

A certificate lists some states for each penguin. If they include its start, and no turn leads out
of them whatever the others do, then every game stays among them. So a claim that is true however
they are put together is true in every game. This checks those three things, with its own statement
of the rules and its own reader of claims. It needs only the standard library.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from itertools import permutations, product
from operator import add, and_, eq, ge, gt, index, le, lt, ne, neg, not_, or_, sub
from typing import Any, NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]
CLOCKWISE = [(-1, 0), (0, 1), (1, 0), (0, -1)]
CARDS = ["earmuffs", "snowshoes", "slingshot"]


class Penguin(NamedTuple):
    cell: Cell | None
    health: int = 3
    stunned: bool = False
    earmuffs: str = "held"
    snowshoes: str = "held"
    slingshot: str = "held"

    def field(self, name: str) -> Any:
        row, column = self.cell or (-1, -1)
        derived = {
            "row": row,
            "column": column,
            "on_board": self.cell is not None,
            "health": max(self.health, 0),
        }
        return (self._asdict() | derived)[name]


class Rules(NamedTuple):
    board: int
    penguins: int
    repaired: bool

    def home(self, seat: int) -> Cell:
        middle, far = self.board // 2, self.board - 1
        return [(far, middle), (middle, far), (0, middle), (middle, 0)][seat]

    def is_inside(self, cell: Cell) -> bool:
        return all(0 <= coordinate < self.board for coordinate in cell)

    def is_drift(self, cell: Cell) -> bool:
        return cell == (self.board // 2, self.board // 2)

    def moves(self, cell: Cell) -> Iterator[Cell]:
        for (down, right), distance in product(CLOCKWISE, range(6)):
            line = [
                (cell[0] + down * cells, cell[1] + right * cells) for cells in range(distance + 1)
            ]
            path = [place for place in line if self.is_inside(place)]
            if any(self.is_drift(place) for place in path[:-1]):
                path.pop()
            if self.is_drift(path[-1]):
                path.pop()
            yield path[-1]

    def steps(self, cell: Cell) -> list[Cell]:
        """A blocked step turns into another that could have been chosen, so it adds nothing."""
        beside = [(cell[0] + down, cell[1] + right) for down, right in CLOCKWISE]
        return [place for place in beside if self.is_inside(place) and not self.is_drift(place)]

    def walks(self, penguin: Penguin) -> Iterator[Penguin]:
        """After the cards, the move and snowshoes."""
        arming: list[dict[str, Any]] = [
            {card: "armed"} for card in CARDS if penguin.field(card) == "held"
        ]
        for armed in [penguin] + [penguin._replace(**card) for card in arming]:
            if armed.earmuffs == "armed":
                armed = armed._replace(earmuffs="used", health=armed.health + 1)
            for cell in (
                set(self.moves(armed.cell)) if armed.cell and not armed.stunned else {armed.cell}
            ):
                if armed.snowshoes != "armed":
                    yield armed._replace(cell=cell)
                elif cell:
                    yield from (
                        armed._replace(cell=place, snowshoes="used") for place in self.steps(cell)
                    )
                elif self.repaired:
                    yield armed._replace(snowshoes="used")

    def fights(self, penguin: Penguin, seat: int) -> Iterator[Penguin]:
        """After any number of collisions and hits, and the clean-up."""
        for crowd in range(self.penguins if penguin.cell else 1):
            after = penguin._replace(health=penguin.health - crowd)
            after = after._replace(stunned=after.stunned or after.health <= 0)
            if after.slingshot == "armed" and (self.repaired or (after.cell and crowd == 0)):
                after = after._replace(slingshot="used")
            if after.cell is None:
                yield after._replace(cell=self.home(seat), health=3, stunned=False)
                continue
            for hits in range(1 if after.stunned else self.penguins):
                hit = after._replace(health=after.health - hits)
                yield hit if hit.health > 0 else hit._replace(cell=None, stunned=True)


# A formula is a constant, a Reading of a penguin's field, or a function Applied to formulas.
class Reading(NamedTuple):
    seat: int
    field: str


class Applied(NamedTuple):
    function: Callable[..., Any]
    operands: tuple[Any, ...]


def apply(function: Callable[..., Any], *operands: Any) -> Any:
    if function in (and_, or_):
        # True decides an "or" and does nothing to an "and", and False is the other way round.
        for known, other in permutations(operands):
            if isinstance(known, bool):
                return known if known == (function is or_) else other
    is_known = not any(isinstance(operand, Reading | Applied) for operand in operands)
    return function(*operands) if is_known else Applied(function, operands)


def readings(formula: Any) -> set[Reading]:
    if isinstance(formula, Applied):
        return set().union(*map(readings, formula.operands))
    return {formula} if isinstance(formula, Reading) else set()


def substitute(formula: Any, values: dict[Reading, Any]) -> Any:
    if isinstance(formula, Applied):
        return apply(
            formula.function, *(substitute(operand, values) for operand in formula.operands)
        )
    return values.get(formula, formula) if isinstance(formula, Reading) else formula


OPERATORS: list[dict[str, Callable[..., Any]]] = [  # The loosest come first.
    {"->": or_},
    {"||": or_},
    {"&&": and_},
    {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge},
    {"+": add, "-": sub},
]
QUANTIFIERS = {"all": (and_, True), "any": (or_, False), "count": (add, 0)}
WORDS = ["held", "armed", "used", "playing", "won", "tied"]
CONSTANTS = {"true": True, "false": False} | {word: word for word in WORDS}


class Reader:
    """Recursive descent. A quantifier's body is read again for each seat or pair of seats."""

    def __init__(self, claim: str, penguins: int) -> None:
        self.tokens = [*re.findall(r"\w+|->|&&|\|\||[!=<>]=|[!-~]", claim), "end"]
        self.position = 0
        self.penguins = penguins

    def take(self) -> str:
        self.position += 1
        return str(self.tokens[self.position - 1])

    def formula(self, seats: dict[str, int], level: int = 0) -> Any:
        if level == len(OPERATORS):
            return self.operand(seats)
        left = self.formula(seats, level + 1)
        while function := OPERATORS[level].get(self.tokens[self.position]):
            if self.take() == "->":
                return apply(function, apply(not_, left), self.formula(seats, level))
            left = apply(function, left, self.formula(seats, level + 1))
        return left

    def operand(self, seats: dict[str, int]) -> Any:
        token = self.take()
        if token in ("!", "-"):
            return apply(not_ if token == "!" else neg, self.operand(seats))
        if token == "(":
            inner = self.formula(seats)
            self.take()
            return inner
        if token in QUANTIFIERS:
            return self.quantified(token, seats)
        if self.tokens[self.position] == ".":
            self.take()
            return Reading(seats[token], self.take())
        return int(token) if token.isdigit() else (CONSTANTS | seats)[token]

    def quantified(self, quantifier: str, seats: dict[str, int]) -> Any:
        colon = self.tokens.index(":", self.position)
        names = self.tokens[self.position + 1 : colon : 2]
        function, result = QUANTIFIERS[quantifier]
        for chosen in permutations(range(self.penguins), len(names)):
            self.position = colon + 1
            result = apply(
                function, result, self.formula(seats | dict(zip(names, chosen, strict=True)))
            )
        self.take()
        return result


def faults(rules: Rules, claim: str, sets: list[set[Penguin]]) -> Iterator[str]:
    if re.search(r"\bstatus\b|\.\W*points\b", claim):
        yield "the claim reads the score, which the sets leave out"
    if len(sets) != rules.penguins:
        yield f"there are sets for {len(sets)} penguins, not {rules.penguins}"
    # All that can be left of the claim, once the seats so far have each been given a state.
    remainders = {
        Reader(claim, rules.penguins).formula({f"p{seat}": seat for seat in range(rules.penguins)})
    }
    for seat, members in enumerate(sets):
        if Penguin(rules.home(seat)) not in members:
            yield f"penguin {seat}'s start is missing"
        for walked in {walked for member in members for walked in rules.walks(member)}:
            for stray in set(rules.fights(walked, seat)) - members:
                yield f"a turn can take penguin {seat} out of its set, to {stray}"
        read = [
            reading for rest in remainders for reading in readings(rest) if reading.seat == seat
        ]
        cases = {
            tuple((reading, member.field(reading.field)) for reading in set(read))
            for member in members
        }
        remainders = {substitute(rest, dict(case)) for rest in remainders for case in cases}
    if remainders != {True}:
        yield "the claim is not true throughout the sets"


def read_member(member: dict[str, Any]) -> Penguin:
    cell = member["cell"] and (member["cell"]["row"], member["cell"]["column"])
    return Penguin(cell, member["health"], member["stunned"], **member["cards"])


def confirm(reply: Any) -> str:
    result = reply.get("result") or reply
    certificate = result.get("certificate")
    if not certificate:
        sys.exit(
            "There is no certificate: it must be asked for, and only a proof by induction has one."
        )
    settings = result["rules"]
    variant = settings["variant"]
    is_repaired = {"original": False, "repaired": True}[variant]
    rules = Rules(index(settings["board"]), index(settings["penguins"]), is_repaired)
    sets = [set(map(read_member, members)) for members in certificate["penguins"]]
    for fault in faults(rules, certificate["always"], sets):
        sys.exit(f"Not confirmed: {fault}.")
    game = f"{rules.penguins} penguins on {rules.board}x{rules.board}, {variant} rules"
    return f"Confirmed for {game}: always {certificate['always']}"


def main() -> None:
    try:
        with open(sys.argv[1] if len(sys.argv) > 1 else sys.stdin.fileno(), "rb") as file:
            reply = json.load(file)
    except (OSError, ValueError) as error:
        sys.exit(f"Expected the JSON of a check's result or job: {error}")
    try:
        print(confirm(reply))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        sys.exit(f"Not confirmed: this is not a certificate as solvery writes them ({error!r}).")


if __name__ == "__main__":
    main()
