"""Runs the project's commands, and reads and writes their tables."""

import json
import math
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Row = dict[str, str]


@dataclass(frozen=True)
class Table:
    """`make` returns its Markdown. A timed table depends on the machine and its load; the others do not."""

    name: str
    make: Callable[[], str]
    timed: bool = False


@dataclass(frozen=True)
class Headline:
    """A paper's claim that one way beats another. `measure` returns the paper's ratio and ours."""

    claim: str
    measure: Callable[[], tuple[float, float]]
    timed: bool = False

    def cells(self) -> list[str]:
        theirs, ours = self.measure()
        share = math.log(ours) / math.log(theirs)  # of the claimed gain
        held = "yes" if share >= 0.5 else "in part" if share >= 0.1 else "no"
        return [self.claim, ratio(theirs), ratio(ours), held]


@dataclass(frozen=True)
class Plot:
    """`draw` returns the SVG of docs/papers/NAME.svg."""

    name: str
    draw: Callable[[], str]
    timed: bool = False


@dataclass(frozen=True)
class Paper:
    title: str  # of its section
    headlines: list[Headline]
    tables: list[Table]
    plots: Sequence[Plot] = ()


@cache
def output_of(command: str) -> str:
    print(f"ntt: {command}", file=sys.stderr, flush=True)
    try:
        return subprocess.run(
            shlex.split(command), cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"ntt: {error}")


def json_of(command: str) -> Any:
    return json.loads(output_of(f"{command} --json"))


def rows_of(command: str, *keys: str) -> dict[str, Row]:
    """The Markdown table that a command prints. A row's key is those cells, joined by slashes."""
    lines = [line for line in output_of(command).splitlines() if line.startswith("|")]
    if len(lines) < 3:
        sys.exit(f"ntt: no table came from {command}")
    header, _, *body = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    rows = (dict(zip(header, cells, strict=True)) for cells in body)
    return {"/".join(row[key] for key in keys): row for row in rows}


def columns_of(command: str) -> list[list[str]]:
    """The plain table that a command prints first, without its header."""
    return [line.split() for line in output_of(command).split("\n\n")[0].splitlines()[1:]]


def histograms_of(command: str) -> dict[str, dict[int, int]]:
    """The histograms that follow it, by their titles."""
    blocks = (block.splitlines() for block in output_of(command).split("\n\n")[1:])
    return {
        title: {int(place): int(count) for place, count, *_ in map(str.split, lines)}
        for title, _, *lines in blocks
    }


def number(cell: str) -> float:
    if not cell:
        sys.exit(
            "ntt: a figure is missing, since a peer did not run; it needs cargo, and on x86-64 Linux and AVX2"
        )
    return float(cell.replace(",", ""))


def ratio(top: float, bottom: float = 1) -> str:
    return f"{top / bottom:.2f}"


def thousands(count: float) -> str:
    return f"{count / 1000:,.0f}k"


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]], *commands: str, labels: int = 1) -> str:
    """The first `labels` columns are text, and the others figures."""
    lines = [header, ["---"] * labels + ["--:"] * (len(header) - labels), *rows]
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"{table}\nFrom {', '.join(f'`{command}`' for command in commands)}.\n"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    fields = (
        dict(re.findall(r"(?m)^(.+?)\s*: (.*)$", info.read_text(encoding="utf-8"))) if info.is_file() else {}
    )
    processor = "an unnamed processor"
    if {"model name", "cpu family", "model"} <= fields.keys():
        processor = f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
    compiler = output_of(f"{os.environ.get('CXX', 'c++')} --version").splitlines()[0]
    return f"Timed on {processor}, with {compiler} at `-O2`.\n"
