"""Compares the instructions and the addresses of a probe on different secrets, as stepper.cpp logs them.

The program runs on the processor itself, so this serves for AVX-512, which neither Valgrind nor qemu has.
The disassembly tells which registers make up each instruction's address.
"""

import os
import re
import struct
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import BinaryIO

import scan
from traces import RUNS, markers_of

# One entry of the log; see stepper.cpp.
REGISTERS = (
    *(f"r{i}" for i in range(8, 16)),
    *("rdi", "rsi", "rbp", "rbx", "rdx", "rax", "rcx", "rsp", "rip"),
    *(f"k{i}" for i in range(8)),
)
STEP = struct.Struct(f"{len(REGISTERS)}Q")
RIP = REGISTERS.index("rip")

NO_ACCESS = re.compile(r"\b(lea|nop)[wlq]? ")
# The mask of a move says which bytes it touches. Arithmetic is taken to read its whole operand.
MOVE = re.compile(r"\bvp?(mov|compress|expand)")
# What these touch depends on more than the registers in their parentheses.
HIDDEN_ADDRESS = re.compile(r"maskmov|xlat|\bbt[crs]? +%.*\(")
WIDE_PRODUCT = re.compile(r"(mul|madd|msub).*%zmm")


@cache
def address_registers(instruction: str) -> tuple[int, ...] | None:
    """Their places in a step, or None if the log lacks one, as it does the indices of a gather."""
    names = ["rsp"]  # for push, pop, call and ret
    memory = re.findall(r"\(([^)]*%[^)]*)\)", instruction)
    if memory and not NO_ACCESS.search(instruction):
        names += re.findall(r"%(\w+)", ",".join(memory))
        if MOVE.search(instruction):
            names += re.findall(r"\{%(k\d)\}", instruction)
    if HIDDEN_ADDRESS.search(instruction) or not set(names) <= set(REGISTERS):
        return None
    return tuple(map(REGISTERS.index, names))


@dataclass
class Run:
    path: list[int] = field(default_factory=list)
    addresses: list[list[int]] = field(default_factory=list)  # their registers, for each step of the path


@dataclass
class Outcome:
    faults: dict[str, int]  # kind of finding -> the instruction's address
    steps: int
    wide_products: int  # multiplications on 512 bits


def disassemble(program: Path) -> dict[int, str]:
    text = scan.dump("objdump", program, "-d", "--no-show-raw-insn")
    return {int(at, 16): code for at, code in re.findall(r"(?m)^ *([0-9a-f]+):\t([^#<\n]*)", text)}


def read_steps(log: BinaryIO) -> Iterator[tuple[int, ...]]:
    while chunk := log.read(256 * STEP.size):
        yield from STEP.iter_unpack(chunk)


def cut(log: Iterable[tuple[int, ...]], markers: dict[int, str], code: dict[int, str]) -> Iterator[Run]:
    """The stretches from ct_begin to ct_end."""
    run = None
    for step in log:
        at = step[RIP]
        marker = markers.get(at)
        if marker == "ct_begin":
            run = Run()
        elif run is None:
            continue
        elif marker == "ct_end":
            yield run
            run = None
        elif at not in code:
            raise RuntimeError(f"the instruction at {at:#x} is outside the program")
        else:
            run.path.append(at)
            run.addresses.append([step[place] for place in address_registers(code[at]) or ()])


def compare(runs: list[Run], code: dict[int, str]) -> Outcome:
    model = runs[0]
    unchecked = [at for at in model.path if address_registers(code[at]) is None]
    faults = {"unchecked": unchecked[0]} if unchecked else {}
    for run in runs[1:]:
        if run.path != model.path:
            shared = os.path.commonprefix([model.path, run.path])
            faults["trace"] = shared[-1]
        elif run.addresses != model.addresses:
            steps = zip(model.path, model.addresses, run.addresses, strict=True)
            faults["address"] = next(at for at, ours, theirs in steps if ours != theirs)
    return Outcome(faults, len(model.path), sum(bool(WIDE_PRODUCT.search(code[at])) for at in model.path))


def trace(program: Path) -> tuple[str, list[Outcome]]:
    """The output of a statically linked program, and the outcome of each probe in turn."""
    code = disassemble(program)
    markers = markers_of("nm", program)
    reader, writer = os.pipe()
    environment = {**os.environ, "CT_STEP_LOG": str(writer)}
    outcomes = []
    with subprocess.Popen(
        [program], stdout=subprocess.PIPE, text=True, env=environment, pass_fds=[writer]
    ) as process:
        os.close(writer)
        with open(reader, "rb") as log:
            runs = []
            for run in cut(read_steps(log), markers, code):
                runs.append(run)
                if len(runs) == RUNS:
                    outcomes.append(compare(runs, code))
                    runs = []
        output, _ = process.communicate()
    if process.returncode != 0:
        raise RuntimeError(f"{program} ended with status {process.returncode}")
    return output, outcomes
