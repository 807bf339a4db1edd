"""A model of the Cortex-M4's cycles, over a trace of the instructions that QEMU ran."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

TAKEN_BRANCH = 2


@dataclass(frozen=True)
class Instruction:
    function: str
    size: int
    cycles: int
    is_load: bool  # of one register; it takes a cycle less straight after another


def words_in(operands: str) -> int:
    """How many words a list such as {r4, r5, lr} or {d8-d11} names."""
    words = 0
    for item in operands[operands.index("{") + 1 : operands.index("}")].split(", "):
        span = re.fullmatch(r"\w(\d+)-\w(\d+)", item)
        words += (int(span[2]) - int(span[1]) + 1 if span else 1) * (2 if item.startswith("d") else 1)
    return words


def cost(mnemonic: str, operands: str) -> tuple[int, bool]:
    if re.match(r"v?(ldm|stm|push|pop)", mnemonic):
        return 1 + words_in(operands), False
    if re.match(r"ldrd|strd", mnemonic) or (re.match(r"vldr|vstr", mnemonic) and operands.startswith("d")):
        return 3, False
    if re.match(r"v?ldr", mnemonic):
        return 2, True
    return (2 if mnemonic.startswith("vmov") and operands.count(",") > 1 else 1), False


def read_listing(listing: str) -> dict[int, Instruction]:
    """The instructions of `objdump -d`, by address."""
    code = {}
    function = ""
    for line in listing.splitlines():
        if label := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            function = label[1]
        elif found := re.match(r" *([0-9a-f]+):\t((?:[0-9a-f]{4} ?){1,2}) *\t(\S+)\t?([^\t]*)", line):
            size = 2 * len(found[2].split())
            code[int(found[1], 16)] = Instruction(function, size, *cost(found[3], found[4]))
    return code


def charge(code: dict[int, Instruction], trace: Iterable[int], function: str) -> Iterator[tuple[int, int]]:
    """Each address and its cycles, from the first call of the function until it has returned."""
    addresses = iter(trace)
    caller, address = 0, next(addresses)
    while code[address].function != function:
        caller, address = address, next(addresses)
    after_load = False
    while address != caller + code[caller].size:
        this, following = code[address], next(addresses)
        branch = 0 if following == address + this.size else TAKEN_BRANCH
        yield address, this.cycles - (this.is_load and after_load) + branch
        after_load, address = this.is_load, following
