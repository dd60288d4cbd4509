#!/usr/bin/env python3
"""Times the programs beside this file on rjvm, `java -Xint` and `java`, and prints a Markdown table."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean, median

HERE = Path(__file__).resolve().parent
HELLO = HERE.parents[2] / "examples" / "hello" / "Hello.java"
PEERS = ("java -Xint", "java")


@dataclass(frozen=True)
class Result:
    seconds: float
    megabytes: float
    output: bytes


def run(command: list[str]) -> Result:
    # A child of this process would report this process's peak memory, so GNU time starts it.
    start = time.perf_counter()
    done = subprocess.run(["time", "-f%M", *command], capture_output=True, check=True)
    return Result(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout)


def measure(vms: list[list[str]], arguments: list[str], runs: int) -> list[Result]:
    """Each VM's median. They take turns, so that a busy moment slows them alike."""
    rounds = [[run(vm + arguments) for vm in vms] for _ in range(runs)]
    if len({result.output for results in rounds for result in results}) != 1:
        sys.exit(f"{arguments[-1]}: the outputs differ")
    return [Result(median(r.seconds for r in one), median(r.megabytes for r in one), b"") for one in zip(*rounds)]


def chart(rows: dict[str, list[Result]]) -> str:
    colours, left, width, step = ("#d1495b", "#8d99ae", "#30638e"), 130, 520, 44
    scale = width / max(result.seconds for results in rows.values() for result in results)
    parts = ['<rect width="100%" height="100%" fill="white"/>', '<text x="8" y="22">Time, less is better</text>']
    for index, (name, colour) in enumerate(zip(("rjvm", *PEERS), colours)):
        parts.append(f'<text x="{2 * left + 100 * index}" y="22" fill="{colour}" font-weight="bold">{name}</text>')
    for row, (name, results) in enumerate(rows.items(), 1):
        parts.append(f'<text x="{left - 8}" y="{row * step + 21}" text-anchor="end">{escape(name)}</text>')
        for index, (result, colour) in enumerate(zip(results, colours)):
            top, length = row * step + 12 * index, result.seconds * scale
            parts.append(f'<rect x="{left}" y="{top}" width="{length:.0f}" height="11" fill="{colour}"/>')
            label = f"{result.seconds * 1000:.0f} ms"
            parts.append(f'<text x="{left + length + 4:.0f}" y="{top + 10}" font-size="11">{label}</text>')
    size = f'width="{left + width + 60}" height="{(len(rows) + 1) * step}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rjvm", help="the executable to time")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--chart", type=Path, help="also write an SVG chart here")
    options = parser.parse_args()
    tools = os.path.join(os.environ["JAVA_HOME"], "bin") if "JAVA_HOME" in os.environ else ""
    java = os.path.join(tools, "java")
    vms = [[options.rjvm], [java, "-Xint"], [java]]
    sources = sorted((HERE / "programs").glob("*.java"))

    rows: dict[str, list[Result]] = {}
    print("| program | rjvm, ms | `java -Xint`, ms | speed | `java`, ms | speed | rjvm, MB | `java -Xint`, MB | `java`, MB |")
    print("|---|" + "--:|" * 8)
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run([os.path.join(tools, "javac"), "-Xlint", "-Werror", "-d", classes, HELLO, *sources], check=True)
        run([options.rjvm, "-version"])  # Builds the start-up cache.
        for source in [HELLO, *sources]:
            runs = options.runs * (4 if source == HELLO else 1)
            ours, *peers = rows[source.stem] = measure(vms, ["-cp", classes, source.stem], runs)
            times = " | ".join(f"{peer.seconds * 1000:.0f} | {peer.seconds / ours.seconds:.2f}x" for peer in peers)
            sizes = " | ".join(f"{result.megabytes:.0f}" for result in (ours, *peers))
            print(f"| {source.stem} | {ours.seconds * 1000:.1f} | {times} | {sizes} |", flush=True)
    working = [rows[source.stem] for source in sources]
    means = [geometric_mean(results[peer].seconds / results[0].seconds for results in working) for peer in (1, 2)]
    print(f"| geometric mean, without Hello | | | {means[0]:.2f}x | | {means[1]:.2f}x | | | |")
    if options.chart:
        options.chart.write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
