"""Runs the benchmarks against the peers, and rewrites the tables and the chart of docs/performance.md."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import chart

ROOT = Path(__file__).resolve().parents[3]
Row = dict[str, str]


class Table(NamedTuple):
    benchmark: str
    rows: str  # a regular expression on their names


TABLES = {
    "avx2": Table("peers", "."),
    "full-width": Table(
        "wide", "^(DynamicRing/.*/13/|Modulus|jobs|wrapping|goldilocks|lde|bigint|own|raccoon)"
    ),
}
IN_THE_PAPERS = re.compile(r"toom/(karatsuba|reference|splits)")
CHARTED = re.compile(r"jobs/(mlkem|mldsa)/|jobs/key-switch|saber/")


def output_of(command: list[str], **environment: str) -> str:
    try:
        run = subprocess.run(
            command, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"nothing was published: {error}")
    return run.stdout


def measure(table: Table, compiler: str, repetitions: int) -> list[Row]:
    command = [str(ROOT / "dev"), "bench", table.benchmark, table.rows]
    text = output_of([*command, f"--benchmark_repetitions={repetitions}"], CXX=compiler)
    header, _, *lines = ([cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines())
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    if not all(row["ratio"] for row in rows):
        sys.exit("nothing was published: the peers did not run")
    return [row for row in rows if not IN_THE_PAPERS.match(row["name"])]


def version_of(compiler: str) -> str:
    family = "clang++" if "clang" in output_of([compiler, "--version"]) else "g++"
    return f"{family} {output_of([compiler, '-dumpfullversion', '-dumpversion']).strip()}"


def processor() -> str:
    fields = dict(re.findall(r"(?m)^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text()))
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def peer_versions(table: Table) -> str:
    manifest = (ROOT / "benchmarks" / table.benchmark / "crate/Cargo.toml").read_text()
    pins = re.findall(r'(?m)^([\w-]+) = .*?"=([\d.]+)"', manifest)
    return ", ".join(f"{crate} {version}" for crate, version in pins)


def markdown(table: Table, compilers: list[str], runs: list[list[Row]]) -> str:
    lines = [
        ["work", "against", f"our time, {compilers[0]}", *(f"ratio, {name}" for name in compilers)],
        ["---", "---"] + ["--:"] * (len(compilers) + 1),
    ]
    for rows in zip(*runs, strict=True):
        lines.append([rows[0]["work"], rows[0]["against"], rows[0]["ours"], *(row["ratio"] for row in rows)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + (
        "\n"
        f"- Processor: {processor()}.\n"
        f"- Peers, from these crates: {peer_versions(table)}. Built with gcc "
        f"{output_of(['gcc', '-dumpfullversion']).strip()} and rustc {output_of(['rustc', '-V']).split()[1]}.\n"
    )


def svg(compilers: list[str], runs: list[list[Row]]) -> str:
    bars = [
        chart.Bars(rows[0]["work"], rows[0]["against"], [float(row["ratio"]) for row in rows])
        for rows in zip(*runs, strict=True)
        if CHARTED.match(rows[0]["name"])
    ]
    return chart.draw("Our time over the peer's (shorter is faster)", compilers, bars)


def place_of(name: str, page: Path) -> re.Match[str]:
    begin, end = f"<!-- begin: {name} -->", f"<!-- end: {name} -->"
    if page.is_file() and (place := re.search(f"(?s){begin}\n(.*){end}", page.read_text())):
        return place
    sys.exit(f"{page} must hold the line {begin} and, after it, {end}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench publish", description=__doc__)
    parser.add_argument("compilers", nargs="*", default=["g++", "clang++-19"], help="default: g++ clang++-19")
    parser.add_argument("--repetitions", type=int, default=30, help="turns for each row (default: 30)")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder to write in")
    parser.add_argument("--table", choices=TABLES, action="append", help="only this table; repeatable")
    options = parser.parse_args()

    page = options.docs / "performance.md"
    chosen = options.table or list(TABLES)
    for name in chosen:
        place_of(name, page)  # before any long run
    versions = [version_of(compiler) for compiler in options.compilers]
    for name in chosen:
        runs = [measure(TABLES[name], compiler, options.repetitions) for compiler in options.compilers]
        place = place_of(name, page)
        table = markdown(TABLES[name], versions, runs)
        page.write_text(place.string[: place.start(1)] + table + place.string[place.end(1) :])
        if name == "avx2":
            (options.docs / "performance.svg").write_text(svg(versions, runs))
        print(f"rewrote the table {name} of {page}")


if __name__ == "__main__":
    main()
