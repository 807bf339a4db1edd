"""Runs the benchmark against the peers, and rewrites the table and the chart of docs/performance.md."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import chart

ROOT = Path(__file__).resolve().parents[2]
BEGIN, END = "<!-- begin: ./dev bench publish -->", "<!-- end: ./dev bench publish -->"
# These rows are held against other work than their own, so a bar beside the others would mislead.
NOT_CHARTED = re.compile(r"lac/|toom/|large/growth|convolve/any|ntruplus")

Row = dict[str, str]


def output_of(command: list[str], **environment: str) -> str:
    try:
        run = subprocess.run(
            command, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"nothing was published: {error}")
    return run.stdout


def measure(compiler: str, repetitions: int) -> list[Row]:
    table = output_of([str(ROOT / "dev"), "bench", f"--benchmark_repetitions={repetitions}"], CXX=compiler)
    header, _, *lines = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    if not all(row["ratio"] for row in rows):
        sys.exit("nothing was published: the peers did not run")
    return rows


def version_of(compiler: str) -> str:
    family = "clang++" if "clang" in output_of([compiler, "--version"]) else "g++"
    return f"{family} {output_of([compiler, '-dumpfullversion', '-dumpversion']).strip()}"


def processor() -> str:
    fields = dict(re.findall(r"(?m)^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text()))
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def peer_versions() -> str:
    manifest = (ROOT / "benchmarks/peers/crate/Cargo.toml").read_text()
    pins = re.findall(r'(?m)^([\w-]+) = .*?"=([\d.]+)"', manifest)
    return ", ".join(f"{crate} {version}" for crate, version in pins)


def markdown(compilers: list[str], runs: list[list[Row]]) -> str:
    lines = [
        ["work", "against", f"our time, {compilers[0]}", *(f"ratio, {name}" for name in compilers)]
        + ["target"],
        ["---", "---"] + ["--:"] * (len(compilers) + 2),
    ]
    for rows in zip(*runs, strict=True):
        first = rows[0]
        target = first["goal"] or first["required"]
        ratios = [
            f"**{row['ratio']}**" if target and float(row["ratio"]) > float(target) else row["ratio"]
            for row in rows
        ]
        lines.append([first["work"], first["against"], first["ours"], *ratios, target])
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return (
        f"![Our time over the peer's, for each piece of work](performance.svg)\n\n{table}\n\n"
        "A ratio is our time over the other's; one in bold misses its target.\n\n"
        f"- Processor: {processor()}.\n"
        f"- Our code: {' and '.join(compilers)}, at `-O2` with no `-m` flag.\n"
        f"- Peers, from these crates: {peer_versions()}. Built with gcc "
        f"{output_of(['gcc', '-dumpfullversion']).strip()} and rustc {output_of(['rustc', '-V']).split()[1]}.\n"
    )


def svg(compilers: list[str], runs: list[list[Row]]) -> str:
    bars = [
        chart.Bars(rows[0]["work"], rows[0]["against"], [float(row["ratio"]) for row in rows])
        for rows in zip(*runs, strict=True)
        if not NOT_CHARTED.match(rows[0]["name"])
    ]
    return chart.draw("Our time over the peer's (shorter is faster)", compilers, bars)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench publish", description=__doc__)
    parser.add_argument("compilers", nargs="*", default=["g++", "clang++-19"], help="default: g++ clang++-19")
    parser.add_argument("--repetitions", type=int, default=30, help="turns for each row (default: 30)")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder to write in")
    options = parser.parse_args()

    page = options.docs / "performance.md"
    if not page.is_file() or not re.search(f"(?s){BEGIN}.*{END}", page.read_text()):
        sys.exit(f"{page} must hold the line {BEGIN} and, after it, {END}")
    names = [version_of(compiler) for compiler in options.compilers]
    runs = [measure(compiler, options.repetitions) for compiler in options.compilers]

    text = page.read_text()
    before, after = text[: text.index(BEGIN)], text[text.rindex(END) :]
    page.write_text(f"{before}{BEGIN}\n{markdown(names, runs)}{after}")
    (options.docs / "performance.svg").write_text(svg(names, runs))
    print(f"wrote {page} and performance.svg beside it")


if __name__ == "__main__":
    main()
