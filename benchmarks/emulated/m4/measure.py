"""Builds each row for the Cortex-M4, runs it under QEMU, and prints its costs as a Markdown table."""

import argparse
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cycles import charge, read_listing

ROOT = Path(__file__).resolve().parents[3]
FIRMWARE = ROOT / "examples/firmware"
BUILD = ROOT / "build/m4"
LIBRARY_PREFIX = re.compile(r"ntt::v\w+::detail::")
COMPILER = ["arm-none-eabi-g++", "-std=c++20", "-O2", f"@{FIRMWARE}/flags.txt", f"-T{FIRMWARE}/mps2-an386.ld"]
QEMU = ["qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-monitor", "none", "-serial", "none"]
STACK_LIMIT = 24 * 1024


@dataclass(frozen=True)
class Row:
    name: str
    work: str  # a type of rows.cpp or jobs.hpp
    reference: int  # cycles; docs/backends.md names the sources


ROWS = [
    Row("ML-KEM forward, unreduced", "LazyForward<UnwipedRing<3329, 256>>", 4435),
    Row("ML-KEM forward", "Forward<UnwipedRing<3329, 256>>", 4435),
    Row("ML-KEM inverse", "Inverse<UnwipedRing<3329, 256>>", 4611),
    Row("ML-DSA forward, unreduced", "LazyForward<UnwipedRing<8380417, 256>>", 8007),
    Row("ML-DSA forward", "Forward<UnwipedRing<8380417, 256>>", 8007),
    Row("ML-DSA inverse", "Inverse<UnwipedRing<8380417, 256>>", 8376),
    Row("NTRU 821, both full size", "Product<UnwipedRing<4096, 821, Cyclic>>", 230000),
    Row("NTRUEncrypt 743, both full size", "Product<UnwipedRing<2048, 743, Cyclic>>", 230000),
    Row("ML-KEM-768 job, whole matrix", "mlkem::WholeMatrix", 60548),
    Row("ML-KEM-768 job, by entry", "mlkem::ByEntry", 60548),
    Row("ML-KEM-768 job, with Sum", "mlkem::WithSum", 60548),
    Row("Saber job, by entry", "saber::ByEntry", 125885),
    Row("Saber job, with Sum", "saber::WithSum", 125885),
    Row("ML-KEM product", "Product<UnwipedRing<3329, 256>>", 2 * 4435 + 2847 + 4611),
    Row(
        "ML-DSA 8 x 7 matrix by vector",
        "Product<UnwipedRing<8380417, 256>, 0, 8, 7>",
        63 * 8007 + 56 * 1991 + 8 * 8376,
    ),
    Row("NewHope and Falcon 1024 product", "Product<UnwipedRing<12289, 1024>>", 185004),
]


@dataclass(frozen=True)
class ChungProduct:
    """A product of Chung et al.'s tables 5, 7 and 9, and their cycles by transform and by Toom-Cook."""

    name: str
    ring: str
    shape: str  # the small operand's bound, the rows and the columns
    their_options: str
    by_transform: int
    by_toom: int = 0

    def rows(self) -> list[Row]:
        def product(*options: str, centred: str = "false") -> str:
            return f"Product<UnwipedRing<{', '.join((self.ring, *options))}>, {self.shape}, {centred}>"

        rows = [
            Row(self.name, product(), self.by_transform),
            Row(f"{self.name}, their way", product(self.their_options, centred="true"), self.by_transform),
        ]
        return rows + [Row(f"{self.name}, by Toom", product("Toom"), self.by_toom)] * (self.by_toom != 0)


SABER = "Primes<25166081>, Layers<6>"
CHUNG_PRODUCTS = [
    ChungProduct("LightSaber matrix by vector", "8192, 256", "5, 2, 2", SABER, 66000, 159000),
    ChungProduct("Saber matrix by vector", "8192, 256", "4, 3, 3", SABER, 125000, 317000),
    ChungProduct("FireSaber matrix by vector", "8192, 256", "3, 4, 4", SABER, 205000, 528000),
    ChungProduct("LightSaber inner product", "8192, 256", "5, 1, 2", SABER, 41000, 73000),
    ChungProduct("Saber inner product", "8192, 256", "4, 1, 3", SABER, 57000, 99000),
    ChungProduct("FireSaber inner product", "8192, 256", "3, 1, 4", SABER, 73000, 126000),
    ChungProduct("NTRU 509", "2048, 509, Cyclic", "1, 1, 1", "Primes<1043969>, Layers<8>", 101000, 104000),
    ChungProduct(
        "NTRU 677", "2048, 677, Cyclic", "1, 1, 1", "Primes<1389569>, Good, Layers<9>", 156000, 175000
    ),
    ChungProduct(
        "NTRU 701", "8192, 701, Cyclic", "1, 1, 1", "Primes<5747201>, Good, Layers<9>", 156000, 173000
    ),
    ChungProduct("NTRU 821", "4096, 821, Cyclic", "1, 1, 1", "Primes<3365569>, Layers<8>", 199000, 230000),
    ChungProduct("LAC 512", "251, 512", "1, 1, 1", "Primes<133121>, Layers<9>", 65000),
    ChungProduct("LAC 1024", "251, 1024", "1, 1, 1", "Primes<270337>, Layers<9>", 131000),
]
ROWS += [row for product in CHUNG_PRODUCTS for row in product.rows()]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, check=False, stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}\nntt: status {done.returncode} from: {' '.join(map(str, command))}")
    return done


def measure(row: Row, profile: bool) -> int:
    """Prints the row's line, and returns its stack."""
    unit, image, alone, log = (BUILD / name for name in ("row.o", "row.elf", "alone.elf", "trace.log"))
    includes = [
        f"-I{folder}" for folder in (ROOT / "include", ROOT / "tests", ROOT / "benchmarks/support", FIRMWARE)
    ]
    run(*COMPILER, *includes, f"-DROW={row.work}", "-c", ROOT / "benchmarks/emulated/m4/rows.cpp", "-o", unit)
    run(*COMPILER, unit, BUILD / "start.o", "-o", image)
    run(*COMPILER, unit, "-Wl,--entry=work", "-o", alone)  # keeps only what `work` reaches
    flash = sum(map(int, run("arm-none-eabi-size", alone).stdout.splitlines()[1].split()[:2]))

    old = "one-insn-per-tb" not in run(QEMU[0], "-help").stdout
    stepping = ["-singlestep"] if old else ["-accel", "tcg,one-insn-per-tb=on"]
    stack = int(
        run(
            *QEMU, "-semihosting", *stepping, "-d", "exec,nochain", "-D", log, "-kernel", image
        ).stderr.split()[-1]
    )
    code = read_listing(run("arm-none-eabi-objdump", "-dC", image).stdout)
    with log.open() as trace:
        charges = list(charge(code, (int(line.split("/")[1], 16) for line in trace), "work"))
    log.unlink()

    cycles = sum(spent for _, spent in charges)
    against = f"{row.reference:,} | {cycles / row.reference:.2f}"
    print(f"| {row.name} | {len(charges):,} | {cycles:,} | {against} | {stack:,} | {flash:,} |", flush=True)
    if profile:
        by_function: Counter[str] = Counter()
        for address, spent in charges:
            by_function[code[address].function] += spent
        for function, spent in by_function.items():
            print(f"{spent:10,}  {LIBRARY_PREFIX.sub('', function)[:100]}")
    return stack


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench m4", description=__doc__)
    parser.add_argument("filter", nargs="*", default=[""], help="only the rows whose name holds one of these")
    parser.add_argument("--profile", action="store_true", help="also show the cycles of each function")
    arguments = parser.parse_args()
    rows = [row for row in ROWS if any(text.lower() in row.name.lower() for text in arguments.filter)]
    if not rows:
        parser.error(f"no row's name holds any of {arguments.filter}")

    BUILD.mkdir(parents=True, exist_ok=True)
    run(*COMPILER, "-c", FIRMWARE / "start.cpp", "-o", BUILD / "start.o")
    print("Under QEMU. Cycles are modelled, not measured on hardware. Stack and flash are in bytes.\n")
    print("| work | instructions | cycles | reference | ratio | stack | flash |\n|---|" + "--:|" * 6)
    if too_deep := [row.name for row in rows if measure(row, arguments.profile) > STACK_LIMIT]:
        sys.exit(f"ntt: more than {STACK_LIMIT} bytes of stack: {', '.join(too_deep)}")


if __name__ == "__main__":
    main()
