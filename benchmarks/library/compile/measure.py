"""Prints the time and memory that the compiler in CXX needs at -O2 for a file that uses one ring."""

import argparse
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


class Case(NamedTuple):
    name: str
    ring: str
    bound: int | None
    max_seconds: int | None
    max_megabytes: int | None = None
    source: str = "product.cpp"
    elsewhere: bool = False

    def compiled_here(self) -> "Case":
        """What the other headers compile for this case, since they may have no NTT_EXTERN_RING."""
        return self._replace(name="", elsewhere=False)


class Cost(NamedTuple):
    seconds: float  # user time, which other load disturbs less than the clock
    megabytes: float
    kernels: int | None


CASES = [
    Case("mlkem", "3329, 256", None, 4, 400),
    Case("mldsa", "8380417, 256", None, 4, 400),
    Case("newhope", "12289, 1024", None, 4, 400),
    Case("30bit", "1073479681, 1024", None, 4, 400),
    Case("saber", "8192, 256", 4, 8),
    Case("ntru509", "2048, 509, ntt::Cyclic", 1, 8),
    Case("ntru677", "2048, 677, ntt::Cyclic", 1, 8),
    Case("ntru701", "8192, 701, ntt::Cyclic", 1, 8),
    Case("ntru821", "4096, 821, ntt::Cyclic", 1, 8),
    Case("ntru743", "2048, 743, ntt::Cyclic, ntt::method::Toom", None, 8),
    Case("lac1024", "251, 1024", 1, 8),
    Case("every", "3329, 256", None, None, source="every_call.cpp"),
    Case("every_extern", "3329, 256", None, None, source="every_call.cpp", elsewhere=True),
    Case("dynamic", "DynamicRing", None, None, source="dynamic.cpp"),
]


def compile_once(case: Case, include: Path) -> Cost:
    command = [*shlex.split(os.environ.get("CXX", "c++")), *shlex.split(os.environ.get("CXXFLAGS", ""))]
    command += ["-std=c++20", "-O2", f"-I{include}", f"-DRING={case.ring}"]
    command += [f"-DSMALL={case.bound}"] if case.bound else []
    command += ["-DELSEWHERE"] if case.elsewhere else []
    with tempfile.TemporaryDirectory() as folder:
        unit = f"{folder}/unit.o"
        command += ["-c", str(HERE / case.source), "-o", unit]
        with subprocess.Popen(command) as compiler:
            _, status, usage = os.wait4(compiler.pid, 0)
        if status != 0:
            sys.exit(f"failed: {shlex.join(command)}")
        counter = ROOT / "tests/builds/count_kernels"  # it needs GNU's binutils
        kernels = int(subprocess.check_output([counter, unit])) if sys.platform == "linux" else None
    maxrss_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime, usage.ru_maxrss * maxrss_unit / 1e6, kernels)


def fastest(jobs: list[tuple[Case, Path]], runs: int) -> list[Cost]:
    """The jobs take turns, so that a change in the machine's load meets them all."""
    rounds = [[compile_once(*job) for job in jobs] for _ in range(runs)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def cells(case: Case, cost: Cost) -> list[str]:
    measured = [f"{cost.seconds:.1f} s", f"{cost.megabytes:.0f} MB", kernels_cell(cost)]
    limit = verdict = ""
    if case.max_seconds:
        met = cost.seconds < case.max_seconds and cost.megabytes < (case.max_megabytes or math.inf)
        limit = f"{case.max_seconds} s" + (f", {case.max_megabytes} MB" if case.max_megabytes else "")
        verdict = "met" if met else "MISSED"
    return [case.name, f"`{case.ring}`", *measured, limit, verdict]


def kernels_cell(cost: Cost) -> str:
    return "" if cost.kernels is None else str(cost.kernels)


def headers(text: str) -> Path:
    """The compiler would otherwise fall back on an installed copy."""
    if not Path(text, "ntt/ntt.hpp").is_file():
        raise argparse.ArgumentTypeError(f"{text} holds no ntt/ntt.hpp")
    return Path(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench compile", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="a regular expression on the names")
    parser.add_argument("--runs", type=int, default=3, help="the fastest run counts (default: 3)")
    parser.add_argument(
        "--include", type=headers, default=ROOT / "include", help="the headers, as of another version"
    )
    parser.add_argument(
        "--against", type=headers, metavar="INCLUDE", help="also give our time over that of these headers"
    )
    options = parser.parse_args()
    cases = [case for case in CASES if re.search(options.filter, case.name)]
    if not cases or options.runs < 1:
        parser.error(f"nothing to measure; the names are {', '.join(case.name for case in CASES)}")

    widths = {"name": 12, "ring": 43, "time": 7, "memory": 7, "kernels": 7, "limit": 11, "verdict": 7}
    if options.against:
        widths |= {"their time": 10, "their kernels": 13, "ratio": 5}

    def print_row(row: list[str]) -> None:
        print("|", " | ".join(map(str.ljust, row, widths.values())), "|", flush=True)

    print_row(list(widths))
    print_row(["-" * width for width in widths.values()])
    for their_case, group in groupby(cases, Case.compiled_here):
        ours = list(group)
        jobs = [(case, options.include) for case in ours]
        jobs += [(their_case, options.against)] if options.against else []
        costs = fastest(jobs, options.runs)
        for case, cost in zip(ours, costs, strict=False):
            row = cells(case, cost)
            if options.against:
                theirs = costs[-1]
                row += [
                    f"{theirs.seconds:.1f} s",
                    kernels_cell(theirs),
                    f"{cost.seconds / theirs.seconds:.2f}",
                ]
            print_row(row)


if __name__ == "__main__":
    main()
