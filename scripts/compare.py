#!/usr/bin/env python3
"""Times mmlab side by side with other programs, and prints the table of docs/explanation/performance.md.

With no peer given, the other program is the plain scorer of benches/plain.rs.
"""

import argparse
import json
import os
import resource
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A command is repeated until it has had this many seconds, or this many tries.
PATIENCE = 10.0
TRIES = 5


@dataclass(frozen=True)
class Cell:
    n: int
    k: int
    repeats: bool = False

    def __str__(self) -> str:
        return f"{self.n}x{self.k}{' repeats' * self.repeats}"

    def flags(self) -> list[str]:
        return ["-n", str(self.n), "-k", str(self.k), *["--repeats"] * self.repeats]


@dataclass(frozen=True)
class Race:
    """Two commands for the same work. Threads are raced by the clock, all else by CPU time."""

    work: str
    ours: list[str]
    peer: str
    theirs: list[str]
    by_clock: bool = False


def seconds(command: list[str], by_clock: bool) -> float:
    """The best of several tries, since noise only ever slows one down."""

    def now() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.monotonic() if by_clock else usage.ru_utime + usage.ru_stime

    times: list[float] = []
    while len(times) < TRIES and sum(times) < PATIENCE:
        before = now()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(now() - before)
    return min(times)


def built(*arguments: str) -> str:
    """Builds with cargo, and returns the path of the last executable."""
    command = ["cargo", *arguments, "--locked", "--message-format=json-render-diagnostics"]
    lines = subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.PIPE).stdout.splitlines()
    return str([path for line in lines if (path := json.loads(line).get("executable"))][-1])


def evaluating(mmlab: str, cell: Cell, breaker: str, threads: int = 1) -> list[str]:
    return [mmlab, "eval", *cell.flags(), "--breakers", breaker, "--threads", str(threads)]


def solving(mmlab: str, cell: Cell, pool: str, objective: str = "turns") -> list[str]:
    return [mmlab, "solve", *cell.flags(), "--pool", pool, "--objective", objective, "--threads", "1"]


def against_plain(mmlab: str) -> Iterator[Race]:
    plain = built("bench", "--bench", "plain", "--no-run")
    for cell in [Cell(4, 10), Cell(5, 9), Cell(7, 7), Cell(4, 8, repeats=True)]:
        for rule in ["minimax", "entropy"]:
            theirs = [plain, str(cell.n), str(cell.k), "repeats" if cell.repeats else "distinct", rule]
            yield Race(f"`{rule}:any` at {cell}", evaluating(mmlab, cell, rule), "plain scorer", theirs)


def against_earlier(mmlab: str, earlier: str) -> Iterator[Race]:
    proofs = [
        (Cell(5, 8), "any", "turns"),
        (Cell(5, 6, repeats=True), "any", "turns"),
        (Cell(6, 7), "allowed", "turns"),
        (Cell(4, 10), "any", "known-after"),
    ]
    for cell, pool, objective in proofs:
        ours, theirs = (solving(program, cell, pool, objective) for program in (mmlab, earlier))
        yield Race(f"optimal `{objective}` at {cell}, pool `{pool}`", ours, "earlier build", theirs)
    rules = [(Cell(7, 7, repeats=True), "knuth"), (Cell(8, 9), "entropy:any"), (Cell(6, 10), "entropy:allowed")]
    for cell, breaker in rules:
        ours, theirs = (evaluating(program, cell, breaker) for program in (mmlab, earlier))
        yield Race(f"`{breaker}` at {cell}", ours, "earlier build", theirs)


def against_mmstrat(mmlab: str, mmstrat: str) -> Iterator[Race]:
    def theirs(cell: Cell, *flags: str) -> list[str]:
        return [mmstrat, "-S", "-q", "-r", f"p{cell.n}c{cell.k}{'r' if cell.repeats else 'n'}", *flags]

    one_step = [(cell, "any") for cell in [Cell(5, 10), Cell(6, 10), Cell(5, 8, repeats=True)]]
    for cell, pool in [*one_step, (Cell(6, 10), "allowed")]:
        for breaker, rule in [(f"entropy:{pool}", "entropy"), (f"leximax:{pool}", "minmax")]:
            peer = theirs(cell, "-s", rule, *["-po"] * (pool == "allowed"))
            yield Race(f"`{breaker}` at {cell}", evaluating(mmlab, cell, breaker), "`mmstrat`", peer)
    for cell in [Cell(4, 7, repeats=True), Cell(5, 7), Cell(4, 10)]:
        ours = solving(mmlab, cell, "any")
        yield Race(f"optimal `turns` at {cell}", ours, "`mmstrat`", theirs(cell, "-s", "optimal"))


def against_itself(mmlab: str) -> Iterator[Race]:
    for cell in [Cell(6, 10), Cell(9, 9)]:
        two, one = (evaluating(mmlab, cell, "minimax", threads) for threads in (2, 1))
        yield Race(f"`minimax:any` at {cell}, two threads", two, "one thread", one, by_clock=True)
    ours = evaluating(mmlab, Cell(6, 10), "minimax")
    for kernel in ["avx512", "avx2", "portable"]:
        forced = ["env", f"MMLAB_KERNEL={kernel}"]
        if kernel not in version([mmlab]) and kernel in version([*forced, mmlab]):
            yield Race("`minimax:any` at 6x10", ours, f"the {kernel} back end", [*forced, *ours])


def version(mmlab: list[str]) -> str:
    return subprocess.run([*mmlab, "--version"], check=False, capture_output=True, text=True).stdout.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mmlab", metavar="PATH", help="by default, a release build is made")
    parser.add_argument("--mmstrat", metavar="PATH", help="a build of widmaN/mastermind-strategy")
    parser.add_argument("--earlier", metavar="PATH", help="another build of mmlab, such as the last release")
    parser.add_argument("--only", metavar="TEXT", default="", help="keep to the work that has this text")
    arguments = parser.parse_args()
    mmlab = arguments.mmlab or built("build", "--release")
    races = list(against_earlier(mmlab, arguments.earlier)) if arguments.earlier else []
    races += against_mmstrat(mmlab, arguments.mmstrat) if arguments.mmstrat else []
    races = [*(races or against_plain(mmlab)), *against_itself(mmlab)]
    os.environ["OMP_NUM_THREADS"] = "1"
    print(f"{version([mmlab])}\n\n| work | mmlab, s | against | s | ratio |\n|---|--:|---|--:|--:|")
    for race in (race for race in races if arguments.only in race.work):
        ours, theirs = seconds(race.ours, race.by_clock), seconds(race.theirs, race.by_clock)
        print(f"| {race.work} | {ours:.2f} | {race.peer} | {theirs:.2f} | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main()
