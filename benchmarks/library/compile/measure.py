"""Prints the time and memory that the compiler in CXX needs at -O2 for a file that uses one ring."""

import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent


class Case(NamedTuple):
    name: str
    ring: str
    bound: int | None
    max_seconds: int | None
    max_megabytes: int | None = None
    source: str = "product.cpp"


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
    Case("dynamic", "DynamicRing", None, None, source="dynamic.cpp"),
]


def compile_once(case: Case, include: Path) -> tuple[float, float]:
    """Returns processor seconds, which other load disturbs less than the clock, and peak megabytes."""
    command = [*shlex.split(os.environ.get("CXX", "c++")), *shlex.split(os.environ.get("CXXFLAGS", ""))]
    command += ["-std=c++20", "-O2", f"-I{include}", f"-DRING={case.ring}"]
    command += [f"-DSMALL={case.bound}"] if case.bound else []
    command += ["-c", str(HERE / case.source), "-o", os.devnull]
    with subprocess.Popen(command) as compiler:
        _, status, usage = os.wait4(compiler.pid, 0)
    if status != 0:
        sys.exit(f"failed: {shlex.join(command)}")
    maxrss_unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * maxrss_unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench compile", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help="a regular expression on the names")
    parser.add_argument("--runs", type=int, default=3, help="the fastest run counts (default: 3)")
    parser.add_argument(
        "--include", type=Path, default=HERE.parents[2] / "include", help="the headers, as of another version"
    )
    options = parser.parse_args()
    cases = [case for case in CASES if re.search(options.filter, case.name)]
    if not cases or options.runs < 1:
        parser.error(f"nothing to measure; the names are {', '.join(case.name for case in CASES)}")

    row = "| {:8} | {:43} | {:>7} | {:>6} | {:11} | {:7} |".format
    print(row("name", "ring", "time", "memory", "limit", "verdict"))
    print(row(*("-" * width for width in (8, 43, 7, 6, 11, 7))))
    for case in cases:
        seconds, megabytes = min(compile_once(case, options.include) for _ in range(options.runs))
        cells = case.name, f"`{case.ring}`", f"{seconds:.1f} s", f"{megabytes:.0f} MB"
        limit = verdict = ""
        if case.max_seconds:
            met = seconds < case.max_seconds and (not case.max_megabytes or megabytes < case.max_megabytes)
            limit = f"{case.max_seconds} s" + (f", {case.max_megabytes} MB" if case.max_megabytes else "")
            verdict = "met" if met else "MISSED"
        print(row(*cells, limit, verdict), flush=True)


if __name__ == "__main__":
    main()
