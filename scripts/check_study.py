#!/usr/bin/env python3
"""Checks results/study/ with no code of mmlab. docs/explanation/study.md says which claims that covers.

Usage: scripts/check_study.py [FOLDER]

It runs the program `mmlab-check`, which must be on the PATH.
"""

import csv
import json
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations, product
from operator import eq
from pathlib import Path
from typing import Any, NamedTuple

Code = tuple[int, ...]
Codes = tuple[Code, ...]
Node = dict[str, Any]


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(f"error: {fault}")


class Game(NamedTuple):
    n: int
    k: int
    variant: str

    def answer(self, guess: Code, secret: Code) -> str:
        black = sum(map(eq, guess, secret))
        if "black-only" in self.variant:
            return f"{black}B"
        common = sum(min(guess.count(colour), secret.count(colour)) for colour in set(guess))
        return f"{black}B{common - black}W"

    def secrets(self) -> Iterator[Code]:
        colours = range(1, self.k + 1)
        rows = product(colours, repeat=self.n) if "repeats" in self.variant else permutations(colours, self.n)
        return (row for row in rows if row[0] > 1 or "no-leading-zero" not in self.variant)

    def is_legal(self, guess: Code) -> bool:
        fits = len(guess) == self.n and all(1 <= colour <= self.k for colour in guess)
        obeys_repeats = len(set(guess)) == len(guess) or "repeats" in self.variant
        obeys_first = guess[0] > 1 or "no-leading-zero" not in self.variant
        return fits and ((obeys_repeats and obeys_first) or "free-guesses" in self.variant)

    def split(self, guess: Code, codes: Iterable[Code]) -> dict[str, Codes]:
        """The parts that `guess` leaves, without the winning one."""
        parts = defaultdict(list)
        for code in codes:
            if code != guess:
                parts[self.answer(guess, code)].append(code)
        return {given: tuple(part) for given, part in parts.items()}


# The game, the pool, and the moves before the start.
Problem = tuple[Game, str, str]


def play(game: Game, node: Node, codes: Codes, pool: str) -> dict[str, int]:
    """Plays all `codes` from `node` on, and gives the figure of each objective."""
    guess = tuple(node["guess"])
    require(game.is_legal(guess), f"the guess {guess} is illegal")
    require(pool == "any" or guess in codes, f"the guess {guess} is not allowed")
    parts = [play(game, node["next"][given], part, pool) for given, part in game.split(guess, codes).items()]
    return {
        "turns": len(codes) + sum(part["turns"] for part in parts),
        "known-after": len(codes) + sum(part["known-after"] for part in parts) if len(codes) > 1 else 0,
        "worst-case": 1 + max((part["worst-case"] for part in parts), default=0),
    }


def tree_file(study: Path, game: Game, name: str) -> Path:
    return study / "trees" / f"{game.n}x{game.k}-{game.variant}-{name}.json"


def read_rows(file: Path) -> Iterator[tuple[Game, dict[str, str]]]:
    for row in csv.DictReader(file.read_text().splitlines()):
        yield Game(int(row["n"]), int(row["k"]), row["variant"]), row


def check_trees(study: Path, file: Path) -> None:
    """Each row that has a tree is reached by it, within its pool."""
    reached = 0
    for game, row in read_rows(file):
        path = tree_file(study, game, f"{row['objective']}-{row['pool']}")
        if path.exists():
            root = json.loads(path.read_text())["root"]
            played = play(game, root, tuple(game.secrets()), row["pool"])[row["objective"]]
            require(played == int(row["best"]), f"the tree of {','.join(row.values())} reaches {played}")
            reached += 1
    print(f"{file}: {reached} rows are reached by their trees")


def certified_totals(study: Path) -> dict[Problem, int]:
    """The optimum that each certificate proves."""
    folder = study / "certificates"
    require(shutil.which("mmlab-check") is not None, "install mmlab-check with `cargo install --path checker`")
    command = ["mmlab-check", *sorted(file.name for file in folder.glob("*.cert"))]
    checked = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    require(checked.returncode == 0, f"not every certificate is proven:\n{checked.stdout}")
    totals = {}
    for line in checked.stdout.splitlines():
        n, k, variant, pool, total, *after = line.rpartition(": proven: ")[2].split()
        totals[Game(int(n), int(k), variant), pool, " ".join(after)] = int(total)
    return totals


def check_totals(totals: dict[Problem, int], file: Path) -> None:
    """Each row that has a certificate gives that total."""
    certified = 0
    for game, row in read_rows(file):
        total = totals.get((game, row["pool"], row.get("after", "")))
        if total is not None and row["objective"] == "turns":
            require(int(row["lower_bound"]) == int(row["best"]) == total, f"{','.join(row.values())} is not {total}")
            certified += 1
    print(f"{file}: {certified} rows are certified")


def settle(study: Path, totals: dict[Problem, int], game: Game) -> str:
    """All openings are alike, so a cell has a price as soon as one part of an opening has."""
    allowed, unrestricted = (totals.get((game, pool, "")) for pool in ("allowed", "any"))
    if allowed and unrestricted:
        verdict = "yes" if allowed == unrestricted else "no"
        return f"{verdict}: the cell totals {allowed} if allowed, and {unrestricted} if not"

    tree = json.loads(tree_file(study, game, "example").read_text())
    allowed = totals[game, "allowed", tree["after"]]
    colours, given = tree["after"].split(":")
    opening = tuple(map(int, colours.split()))
    # Counting black first only saves time.
    black = int(given.split("B")[0])
    near = (code for code in game.secrets() if sum(map(eq, opening, code)) == black)
    part = game.split(opening, near)[given]
    unrestricted = play(game, tree["root"], part, "any")["turns"]
    require(unrestricted < allowed, f"no published tree shows a price at {game.n}x{game.k}")
    return f"no: the {len(part)} codes of {given} total {allowed} if allowed, and at most {unrestricted} if not"


def main() -> None:
    study = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "results" / "study"
    check_trees(study, study / "optimum.csv")
    check_trees(study, study / "beyond" / "optimum.csv")
    totals = certified_totals(study)
    for name in ("optimum.csv", "positions.csv", "beyond/optimum.csv"):
        check_totals(totals, study / name)
    print("Can a perfect player keep to allowed codes at no cost?")
    cells = [(n, k) for n in range(1, 11) for k in range(n, 11)]
    for n, k in cells:
        print(f"{n}x{k} {settle(study, totals, Game(n, k, 'distinct'))}", flush=True)
    print(f"all {len(cells)} cells are settled")


if __name__ == "__main__":
    main()
