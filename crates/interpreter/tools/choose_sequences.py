#!/usr/bin/env python3
"""Chooses the fused sequences from censuses of many programs, and prints src/execute/sequences.in.

    cargo build --profile quick --features rjvm-interpreter/count-sequences
    RJVM_CENSUS=/tmp/NAME target/quick/rjvm -Xshare:off ...     # once for each program
    crates/interpreter/tools/choose_sequences.py /tmp/NAME... > crates/interpreter/src/execute/sequences.in

Each round cuts the hot code into the sequences chosen so far, and joins the neighbours that save most dispatches.
"""

from __future__ import annotations

import math
import mmap
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

ROUNDS = 30
PER_ROUND = 30
LONGEST = 5
# A sequence must save this share of the dispatches in each of two programs.
LEAST_SHARE = 2e-5
# These rewrite themselves, or are too rare or too slow to gain.
NEVER = {"Link", "LinkCall", "LinkTypeTest", "CallWatching", "Trap", "RunNative", "CallConcat", "Throw", "TryIntrinsic"}

Sequence = tuple[str, ...]
# Instructions that follow each other, each with its share of all that the program ran.
Run = list[tuple[str, float]]


def runs_of(census: str) -> Iterator[Run]:
    with open(census + ".counts", "rb") as file:
        counts = memoryview(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)).cast("Q")
    with open(census + ".code", encoding="utf-8") as file:
        lines = [line.split() for line in file]
    total = sum(counts[int(line[0])] for line in lines if line[0] != "method")
    run: Run = []
    is_optimized = False
    for line in lines:
        if line[0] == "method":
            is_optimized = line[1] != "0"
        elif is_optimized:
            share = counts[int(line[0])] / total
            is_hot = share > LEAST_SHARE / 10 and line[1] not in NEVER
            if is_hot:
                run.append((f"{line[1]} {line[2]}", share))
            if line[3] == "1" or not is_hot:
                yield run
                run = []


def joins(run: Run, chosen: set[Sequence]) -> Iterator[tuple[Sequence, float]]:
    """Each pair of neighbouring sequences, with the share of dispatches that joining them would save."""
    names = tuple(name for name, _ in run)
    ends, costs = [0] * len(run), [0] * (len(run) + 1)
    for start in reversed(range(len(run))):
        longer = [end for end in range(start + 2, min(start + LONGEST, len(run)) + 1) if names[start:end] in chosen]
        ends[start] = min([*reversed(longer), start + 1], key=costs.__getitem__)
        costs[start] = 1 + costs[ends[start]]
    # How often a handler starts at each instruction: after a jump to it, or after the sequence before.
    starts = [max(0.0, share - (run[index - 1][1] if index else 0)) for index, (_, share) in enumerate(run)]
    for start, end in enumerate(ends):
        if end < len(run):
            through = math.prod(min(1, run[at + 1][1] / run[at][1]) for at in range(start, end))
            starts[end] += starts[start] * through
            for stop in {end + 1, ends[end]}:
                if stop - start <= LONGEST:
                    yield names[start:stop], starts[start] * through * (1 if stop == ends[end] else 0.3)


def main() -> None:
    programs = [[run for run in runs_of(census) if len(run) > 1] for census in sys.argv[1:]]
    chosen: set[Sequence] = set()
    for _ in range(ROUNDS):
        savings: dict[Sequence, Counter[int]] = defaultdict(Counter)
        for number, runs in enumerate(programs):
            for run in runs:
                for sequence, share in joins(run, chosen):
                    savings[sequence][number] += share

        def worth(sequence: Sequence, savings: dict[Sequence, Counter[int]] = savings) -> float:
            # The roots favour what many programs use, and short sequences recur more often in other programs.
            shares = [share for share in savings[sequence].values() if share > LEAST_SHARE]
            return sum(map(math.sqrt, shares)) / len(sequence) if len(shares) > 1 else 0

        best = sorted(savings.keys() - chosen, key=lambda sequence: (-worth(sequence), sequence))[:PER_ROUND]
        chosen.update(filter(worth, best))
    print("// Made by tools/choose_sequences.py. Each instruction is followed by its mode.\nsequences! {")
    for sequence in sorted(chosen):
        print(f"    [{' '.join(sequence)}]")
    print("}")


if __name__ == "__main__":
    main()
