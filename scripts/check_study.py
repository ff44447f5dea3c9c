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
from typing import Any

Code = tuple[int, ...]
Codes = tuple[Code, ...]
Node = dict[str, Any]
# N, K, the variant, the pool, and the moves before the start.
Problem = tuple[int, int, str, str, str]


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(f"error: {fault}")


def answer(guess: Code, secret: Code) -> str:
    black = sum(map(eq, guess, secret))
    common = sum(min(guess.count(colour), secret.count(colour)) for colour in set(guess))
    return f"{black}B{common - black}W"


def all_codes(n: int, k: int, variant: str) -> Iterator[Code]:
    colours = range(1, k + 1)
    return product(colours, repeat=n) if variant == "repeats" else permutations(colours, n)


def split(guess: Code, codes: Iterable[Code]) -> dict[str, Codes]:
    """The parts that `guess` leaves, without the winning one."""
    parts = defaultdict(list)
    for code in codes:
        if code != guess:
            parts[answer(guess, code)].append(code)
    return {given: tuple(part) for given, part in parts.items()}


def is_legal(guess: Code, tree: Node) -> bool:
    has_repeats = len(set(guess)) < len(guess)
    fits = len(guess) == tree["n"] and all(1 <= colour <= tree["k"] for colour in guess)
    return fits and (tree["variant"] == "repeats" or not has_repeats)


def play(tree: Node, node: Node, codes: Codes, pool: str) -> dict[str, int]:
    """Plays all `codes` from `node` on, and gives the figure of each objective."""
    guess = tuple(node["guess"])
    require(is_legal(guess, tree), f"the guess {guess} is illegal")
    require(pool == "any" or guess in codes, f"the guess {guess} is not allowed")
    parts = [play(tree, node["next"][given], part, pool) for given, part in split(guess, codes).items()]
    return {
        "turns": len(codes) + sum(part["turns"] for part in parts),
        "known-after": len(codes) + sum(part["known-after"] for part in parts) if len(codes) > 1 else 0,
        "worst-case": 1 + max((part["worst-case"] for part in parts), default=0),
    }


def load(study: Path, n: int, k: int, variant: str, name: str) -> Node:
    tree: Node = json.loads((study / "trees" / f"{n}x{k}-{variant}-{name}.json").read_text())
    require((tree["n"], tree["k"], tree["variant"]) == (n, k, variant), f"{n}x{k} {name} is of another cell")
    return tree


def check_trees(study: Path, file: Path) -> None:
    """Each row's tree keeps to its pool, and reaches its `best`."""
    rows = list(csv.DictReader(file.read_text().splitlines()))
    for row in rows:
        n, k, variant, objective = int(row["n"]), int(row["k"]), row["variant"], row["objective"]
        tree = load(study, n, k, variant, f"{objective}-{row['pool']}")
        played = play(tree, tree["root"], tuple(all_codes(n, k, variant)), row["pool"])[objective]
        require(played == int(row["best"]), f"the tree of {','.join(row.values())} reaches {played}")
    print(f"{file}: all {len(rows)} trees reach their rows")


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
        totals[int(n), int(k), variant, pool, " ".join(after)] = int(total)
    return totals


def check_totals(totals: dict[Problem, int], file: Path) -> None:
    """Each row that has a certificate gives that total."""
    certified = 0
    for row in csv.DictReader(file.read_text().splitlines()):
        total = totals.get((int(row["n"]), int(row["k"]), row["variant"], row["pool"], row.get("after", "")))
        if total is not None and row["objective"] == "turns":
            require(int(row["lower_bound"]) == int(row["best"]) == total, f"{','.join(row.values())} is not {total}")
            certified += 1
    print(f"{file}: {certified} rows are certified")


def settle(study: Path, totals: dict[Problem, int], n: int, k: int) -> str:
    """All openings are alike, so a cell has a price as soon as one part of an opening has."""
    allowed, unrestricted = (totals.get((n, k, "distinct", pool, "")) for pool in ("allowed", "any"))
    if allowed and unrestricted:
        verdict = "yes" if allowed == unrestricted else "no"
        return f"{verdict}: the cell totals {allowed} if allowed, and {unrestricted} if not"

    tree = load(study, n, k, "distinct", "example")
    allowed = totals[n, k, "distinct", "allowed", tree["after"]]
    colours, given = tree["after"].split(":")
    opening = tuple(map(int, colours.split()))
    # Counting black first only saves time.
    black = int(given.split("B")[0])
    near = (code for code in all_codes(n, k, "distinct") if sum(map(eq, opening, code)) == black)
    part = split(opening, near)[given]
    unrestricted = play(tree, tree["root"], part, "any")["turns"]
    require(unrestricted < allowed, f"no published tree shows a price at {n}x{k}")
    return f"no: the {len(part)} codes of {given} total {allowed} if allowed, and at most {unrestricted} if not"


def main() -> None:
    study = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "results" / "study"
    check_trees(study, study / "optimum.csv")
    check_trees(study, study / "classic" / "optimum.csv")
    totals = certified_totals(study)
    for name in ("optimum.csv", "positions.csv", "classic/optimum.csv"):
        check_totals(totals, study / name)
    print("Can a perfect player keep to allowed codes at no cost?")
    cells = [(n, k) for n in range(1, 11) for k in range(n, 11)]
    for n, k in cells:
        print(f"{n}x{k} {settle(study, totals, n, k)}", flush=True)
    print(f"all {len(cells)} cells are settled")


if __name__ == "__main__":
    main()
