"""Checks compiled code for constant time. docs/security.md says what each check can and cannot see."""

import argparse
import os
import re
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import scan
import steps
import traces
from cells import CI_CELLS, EVERY_CELL, PARTS, ROOT, WIDE, Cell

HERE = Path(__file__).resolve().parent
BUILD = ROOT / "build/ct"
FLAGS = (
    *(f"-I{folder}" for folder in (ROOT / "include", ROOT / "tests")),
    *("-ffunction-sections", "-fdata-sections"),
)

# What may be found in a probe, and what that means.
MEANINGS = {
    "memcheck": "a branch or an address depends on a secret",
    "trace": "the instructions that run depend on a secret",
    "address": "an address, or the mask of a load or a store, depends on a secret",
    "unchecked": "it forms an address in a way that single-stepping does not follow",
    "division": "it can reach a division, or a routine that the scan does not know",
    "verdicts": "it releases another number of verdicts than it may",
    "untracked": "a result is not secret to Valgrind, so the probe proves nothing",
}
Findings = dict[str, dict[str, str]]  # probe -> kind of finding -> details


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(
            f"status {done.returncode} from {' '.join(map(str, command))}\n{done.stderr[:4000]}"
        )
    return done.stdout


def build(cell: Cell) -> tuple[Path, list[Path]]:
    """The program, and the object files of its probes."""
    folder = BUILD / cell.name
    folder.mkdir(parents=True, exist_ok=True)
    harness = ("main", "stepper") if cell.target.stepped else ("main",)
    objects = [folder / f"{part}.o" for part in (*harness, "controls", *cell.parts)]
    for path in objects:
        # The harness is not under test, and its unoptimised code would only lengthen the traces.
        level = ["-O1"] if path.stem in harness else []
        run(*cell.compile_command(), *FLAGS, *level, "-c", HERE / f"{path.stem}.cpp", "-o", path)
    program = folder / "probes"
    linked = [path for path in objects if cell.runs(path.stem)]
    run(cell.target.tool("g++"), "-std=c++20", *cell.target.flags, *linked, *cell.target.link, "-o", program)
    return program, objects[len(harness) :]


def reported(output: str) -> Findings:
    lines = map(str.split, output.splitlines())
    return {name: dict.fromkeys(kinds, "") for name, *kinds in lines if name != "#"}


def under_valgrind(program: Path) -> Findings:
    log = program.with_suffix(".log")
    found = reported(
        run("valgrind", "-q", "--error-limit=no", "--num-callers=40", f"--log-file={log}", program)
    )
    for kinds in found.values():
        if "memcheck" in kinds:
            kinds["memcheck"] = f"see {log}"
    return found


def place(cell: Cell, program: Path, address: int) -> str:
    function = run(cell.target.tool("addr2line"), "-f", "-e", program, hex(address)).split()[0]
    return f"at {address:#x} of {program}, in {scan.readable(function)}"


def under_qemu(cell: Cell, program: Path) -> Findings:
    output, differences = traces.trace(cell.target, program)
    found = reported(output)
    for kinds, address in zip(found.values(), differences, strict=True):
        if address is not None:
            kinds["trace"] = f"after the block {place(cell, program, address)}"
    return found


def single_stepped(cell: Cell, program: Path, notes: list[str]) -> Findings:
    """Notes what each probe ran on, since that depends on the processor."""
    output, outcomes = steps.trace(program)
    found = reported(output)
    backends = dict(re.findall(r"(?m)^# (\w+) (.+)$", output))
    for (name, kinds), outcome in zip(found.items(), outcomes, strict=True):
        kinds.update({kind: place(cell, program, address) for kind, address in outcome.faults.items()})
        if not name.startswith("leaky_"):
            backend = f" on {backends[name]}" if name in backends else ""
            wide = f"{outcome.wide_products} of them 512-bit products"
            width = wide if outcome.wide_products else "but AVX-512 is SKIPPED: it ran no 512-bit product"
            notes.append(f"{name}{backend}: {outcome.steps} steps, {width}")
    return found


def examine(cell: Cell, notes: list[str]) -> Findings:
    program, objects = build(cell)
    if cell.target.stepped:
        found = single_stepped(cell, program, notes)
    elif cell.target.emulator:
        found = under_qemu(cell, program)
    else:
        found = under_valgrind(program)
    lengths = scan.LENGTHS if (cell.machine, cell.compiler, cell.level) == ("aarch64", "clang", "O0") else ()
    for path in objects:
        for name, chains in scan.divisions(cell.target.tool("objdump"), path, lengths).items():
            excused = not cell.runs(path.stem) or (cell.target.emulator and name.startswith("long_"))
            if name not in found and not excused:
                raise RuntimeError(f"{name} did not run")
            if chains:
                examples = (" > ".join(map(scan.readable, chain[-4:])) for chain in chains[:8])
                found.setdefault(name, {})["division"] = "\n      ".join(examples)
    return found


def judge(cell: Cell, found: Findings) -> list[str]:
    """What is wrong: any finding in a true probe, and any planted leak that went unseen."""
    planted = {"leaky_division": "division", "leaky_naive": "division", "leaky_verdict": "verdicts"}
    if cell.target.stepped:
        planted |= {"leaky_branch": "trace", "leaky_address": "address"}
        planted |= {"leaky_mask": "address", "leaky_gather": "unchecked"}
    elif cell.target.emulator:
        planted |= {"leaky_branch": "trace"}
    else:
        planted |= {"leaky_branch": "memcheck", "leaky_address": "memcheck", "leaky_result": "untracked"}
    missed = [f"{name}: not caught" for name, kind in planted.items() if kind not in found.get(name, {})]
    return missed + [
        f"{name}: {MEANINGS[kind]}\n      {details}".rstrip()
        for name, kinds in found.items()
        if not name.startswith("leaky_")
        for kind, details in kinds.items()
    ]


def check(cell: Cell) -> bool:
    notes: list[str] = []
    try:
        faults = judge(cell, examine(cell, notes))
    except (RuntimeError, OSError, subprocess.CalledProcessError) as error:
        faults = [str(error)]
    lines = [f"{'FAILED' if faults else 'ok':6} {describe(cell)}", *notes, *faults]
    print("\n    ".join(lines), flush=True)
    return not faults


def has_avx512() -> bool:
    flags = set(Path("/proc/cpuinfo").read_text().split())
    return flags >= {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}


def describe(cell: Cell) -> str:
    return f"{cell.name:24} {' '.join(cell.parts)}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev ct", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the cells whose names match this regex")
    parser.add_argument("--ci", action="store_true", help="only the selection that CI runs")
    parser.add_argument(
        "--part", action="append", choices=PARTS + WIDE, help="only this file of probes; repeatable"
    )
    parser.add_argument("--list", action="store_true", help="name the cells and run nothing")
    options = parser.parse_args()

    cells = [
        cell for cell in (CI_CELLS if options.ci else EVERY_CELL) if re.search(options.pattern, cell.name)
    ]
    if options.part:
        cells = [replace(cell, parts=tuple(p for p in cell.parts if p in options.part)) for cell in cells]
    cells = [cell for cell in cells if cell.parts]
    if not cells:
        parser.error("no cell matches; --list names them")
    if options.list:
        print("\n".join(map(describe, cells)))
        return 0

    skipped = [cell for cell in cells if cell.target.stepped and not has_avx512()]
    for cell in skipped:
        print(f"SKIPPED: {cell.name}, since this processor has no AVX-512")
        cells.remove(cell)

    with ThreadPoolExecutor(int(os.environ.get("NTT_JOBS") or os.cpu_count() or 1)) as pool:
        passed = sum(pool.map(check, cells))
    seconds = sum(
        sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(
        f"{passed} of {len(cells)} cells passed, {len(skipped)} skipped, in {seconds:.0f} s of processor time"
    )
    return 0 if passed == len(cells) else 1


if __name__ == "__main__":
    sys.exit(main())
