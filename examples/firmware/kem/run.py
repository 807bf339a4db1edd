"""Builds whole protocols for the Cortex-M4 and MIPS64, runs them under QEMU, and checks their known answers."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIRMWARE, EXAMPLES, ROOT = HERE.parents[:3]
RECORDS = 3
SKIPPED = 77
SHARED = [
    *sorted(EXAMPLES.glob("common/portable/*.cpp")),
    EXAMPLES / "common/bytes.cpp",
    *(EXAMPLES / f"kem/{name}.cpp" for name in ("bch", "random", "ternary")),
]


@dataclass(frozen=True)
class Board:
    name: str
    compiler: tuple[str, ...]
    emulator: tuple[str, ...]
    sources: tuple[Path, ...] = ()


# Unlike the library, the protocols use the heap and exceptions.
M4 = Board(
    "Cortex-M4",
    (
        "arm-none-eabi-g++",
        f"@{FIRMWARE}/flags.txt",
        f"-T{FIRMWARE}/mps2-an386.ld",
        "-fexceptions",
    ),
    (
        *shlex.split("qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -semihosting"),
        *("-icount", "shift=0", "-kernel"),
    ),
    (FIRMWARE / "start.cpp",),
)
MIPS64 = Board(
    "MIPS64",
    ("mips64-linux-gnuabi64-g++", "-march=mips64r2", "-static"),
    ("qemu-mips64", "-cpu", "MIPS64R2-generic"),
)

# The folder of each protocol's vectors.
FAMILIES = {
    **dict.fromkeys(["mlkem512", "mlkem768", "mlkem1024"], "mlkem"),
    **dict.fromkeys(["lightsaber", "saber", "firesaber"], "saber"),
    **dict.fromkeys(["ntruhps2048509", "ntruhps2048677", "ntruhrss701", "ntruhps4096821"], "ntru"),
    **dict.fromkeys(["lac128", "lac192", "lac256"], "lac"),
    "newhope-simple": "newhope-simple",
}
ONE_OF_EACH = ["mlkem768", "saber", "ntruhps2048509", "lac128", "newhope-simple"]
NEWHOPE_FIELDS = {"pk": "msg_a", "ct": "msg_b", "ss": "key"}


def board_of(protocol: str) -> Board:
    return MIPS64 if protocol == "newhope-simple" else M4


def output_of(*command: str | Path) -> str:
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(f"{done.stdout}\nFAILED: status {done.returncode} from: {shlex.join(map(str, command))}")
    return done.stdout


def compile_for(board: Board, *arguments: str | Path) -> None:
    warnings = shlex.split(os.environ.get("NTT_WARNINGS", "-Wall"))
    includes = [f"-I{folder}" for folder in (ROOT / "include", EXAMPLES)]
    output_of(*board.compiler, "-std=c++20", "-O2", *warnings, *includes, *arguments)


@cache
def shared_objects(board: Board, build: Path) -> list[Path]:
    objects = {source: build / f"{board.name}-{source.stem}.o" for source in (*SHARED, *board.sources)}
    for source, path in objects.items():
        compile_for(board, "-c", source, "-o", path)
    return list(objects.values())


@cache
def aes_by_tables(build: Path) -> list[Path]:
    """BearSSL's AES for the Cortex-M4."""
    if not shutil.which("cargo"):
        sys.exit("ntt: LAC's costs need cargo on the PATH, to fetch an AES")
    shutil.copy(HERE / "aes/Cargo.toml", build)  # cargo writes its lock file beside the manifest
    fetch: list[str | Path] = [ROOT / "scripts/crate_folder", "bearssl"]
    crate = subprocess.run(fetch, cwd=build, stdout=subprocess.PIPE, text=True, check=True).stdout
    bearssl = Path(crate.strip()) / "BearSSL"
    headers: list[str | Path] = ["-isystem", bearssl / "inc", "-isystem", bearssl / "src"]
    objects = [build / "by_tables.o"]
    compile_for(M4, *headers, "-c", HERE / "aes/by_tables.cpp", "-o", objects[0])
    for name in ("aes_big_ctr", "aes_big_enc", "aes_common"):
        objects.append(build / f"{name}.o")
        source = bearssl / f"src/symcipher/{name}.c"
        output_of(*M4.compiler, "-O2", *headers, "-xc", "-w", "-c", source, "-o", objects[-1])
    return objects


def run(program: str, protocol: str, build: Path, tables: bool) -> str:
    board, image = board_of(protocol), build / f"{protocol}-{program}.elf"
    objects = shared_objects(board, build)
    if tables and FAMILIES[protocol] == "lac":
        objects = [path for path in objects if not path.stem.endswith("aes256")] + aes_by_tables(build)
    choice = f"-DPROTOCOL={protocol.replace('-', '_')}"
    compile_for(board, choice, HERE / f"{program}.cpp", *objects, "-o", image)
    return output_of(*board.emulator, image)


def records_of(text: str) -> list[dict[str, str]]:
    return [dict(re.findall(r"(?m)^(\w+) = (\w+)", record)) for record in text.split("count = ")[1:]]


def check(protocol: str, build: Path, vectors: Path, tables: bool) -> bool:
    """Exits if an answer is wrong. Returns whether there were answers to compare with."""
    ours = records_of(run("answers", protocol, build, tables))
    path = vectors / FAMILIES[protocol] / f"{protocol}.rsp"
    if not path.is_file():
        print(f"SKIPPED: {protocol} agrees with itself, but there are no test vectors at {path}")
        return False
    published = records_of(path.read_text())[:RECORDS]
    if len(ours) != RECORDS or len(published) != RECORDS:
        sys.exit(
            f"FAILED: {protocol} printed {len(ours)} records, and {path} has {len(published)} of {RECORDS}"
        )
    fields = NEWHOPE_FIELDS if protocol == "newhope-simple" else {name: name for name in ours[0]}
    for count, (record, expected) in enumerate(zip(ours, published, strict=True)):
        for name, their_name in fields.items():
            if record[name] != expected.get(their_name):
                sys.exit(f"FAILED: {protocol}: {name} of record {count} differs from that in {path}")
    print(f"{protocol} on {board_of(protocol).name}: {RECORDS} known answers match", flush=True)
    return True


def print_costs(protocols: list[str], build: Path) -> None:
    print("| protocol | step | instructions | in the ring | stack |\n|---|---|--:|--:|--:|")
    for protocol in protocols:
        lines = run("costs", protocol, build, tables=True).splitlines()
        for step, line in zip(("generate", "encapsulate", "decapsulate"), lines, strict=True):
            cells = (f"{int(x):,}" if int(x) else "" for x in line.split())  # ML-KEM does not time its ring
            print(f"| {protocol} | {step} | {' | '.join(cells)} |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "protocols", nargs="*", help=f"all, or some of: {' '.join(FAMILIES)}; default: one of each family"
    )
    parser.add_argument(
        "--costs", action="store_true", help="count instructions and stack on the Cortex-M4 instead"
    )
    parser.add_argument(
        "--aes-tables", action="store_true", help="check LAC with BearSSL's AES, which --costs counts"
    )
    parser.add_argument(
        "--vectors", type=Path, default=ROOT.parent / "shared/vectors", help="the known answers"
    )
    parser.add_argument("--build", type=Path, default=ROOT / "build/boards", help="the folder to build in")
    options = parser.parse_args()

    offered = [name for name in FAMILIES if board_of(name) == M4 or not options.costs]
    protocols = [name.lower() for name in options.protocols] or [
        name for name in ONE_OF_EACH if name in offered
    ]
    protocols = offered if protocols == ["all"] else protocols
    if unknown := [name for name in protocols if name not in offered]:
        parser.error(f"'{unknown[0]}' is not one of: {' '.join(offered)}")
    tools = {command[0] for board in map(board_of, protocols) for command in (board.compiler, board.emulator)}
    if missing := sorted(tool for tool in tools if not shutil.which(tool)):
        print(f"SKIPPED: needs {', '.join(missing)}")
        return SKIPPED

    options.build.mkdir(parents=True, exist_ok=True)
    if options.costs:
        print_costs(protocols, options.build)
        return 0
    compared = [check(protocol, options.build, options.vectors, options.aes_tables) for protocol in protocols]
    return 0 if all(compared) else SKIPPED


if __name__ == "__main__":
    sys.exit(main())
