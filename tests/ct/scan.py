"""Finds the divisions that a probe can reach, in object files with a section for each function.

It follows every relocation, so a function counts as reached when it is called, or its address is taken, or
a table that holds its address is used.
"""

import re
import subprocess
from collections import defaultdict, deque
from pathlib import Path

PREFIX = "ct_probe_"

# Integer and floating-point division on x86, Arm and MIPS.
DIVISION = re.compile(r"^\s*[0-9a-f]+:\t((?:[isuvfd]?div|vf?div|d?mod)[a-z0-9.]*)\s", re.MULTILINE)

# Functions that divide public numbers, as their names are mangled. The scan does not enter them.
BUILDERS = (
    "build_table",
    "build_tables",
    "build_root",
    "make_ring",
    "make_modulus",
    "public_exponent",
    "public_reciprocal",
)
# Functions for the planner. A plan holds their addresses, but only the builders call them.
MODELS = ("arch_model", "reducer_model", "encoder")
# At -O0, g++ rounds the size of an alloca by a division.
SIZES = ("wipe_stack",)
# At -O0, clang for AArch64 subtracts pointers by way of a division. These standard functions find lengths so.
LENGTHS = (r"_ZNKSt6vectorI\w+E4sizeEv$", r"_ZNSt12_Vector_baseI\w+ED2Ev$", "_ZSt10__distanceI", "8__copy_mI")
EXEMPT = tuple(f"{len(name)}{name}[EI]" for name in BUILDERS + MODELS + SIZES)

# All that a probe may use from outside. Anything else is reported: it may be a division routine.
HARMLESS = re.compile(
    r"""ct_keep | ct_release | mem(cpy|move|set) | strlen | abort | __aeabi_mem\w+
      | _Z(nw|dl)\w+                                      # new and delete
      | __cxa_\w+ | _Unwind_Resume | __gxx_personality_v0 | _ZSt9terminatev | _ZT[VI]\w+
      | _ZNK?St(16invalid_argument|11logic_error|9exception)\w+ | _ZSt\d+__throw_\w+
      | __tls_get_addr | __libc_single_threaded | __aarch64_(ldadd|cas|swp)\w+ | __aeabi_unwind_cpp_pr\d
      | __stack_chk_\w+ | __dso_handle | _GLOBAL_OFFSET_TABLE_
    """,
    re.VERBOSE,
)


def dump(objdump: str, path: Path, *options: str) -> str:
    return subprocess.run([objdump, *options, path], check=True, capture_output=True, text=True).stdout


def by_section(text: str, heading: str) -> list[tuple[str, str]]:
    pieces = re.split(heading, text, flags=re.MULTILINE)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def divisions(objdump: str, path: Path, also_exempt: tuple[str, ...] = ()) -> dict[str, list[list[str]]]:
    """For each probe, the chains of sections that end in a division or in an unknown routine."""
    exempt = re.compile("|".join(EXEMPT + also_exempt))
    symbols = re.findall(r"^[0-9a-f]+ .{7} (\S+)\t.* (\S+)$", dump(objdump, path, "-t"), re.MULTILINE)
    home = {symbol: section for section, symbol in symbols}

    faults: dict[str, set[str]] = defaultdict(set)
    code = dump(objdump, path, "-d", "--no-show-raw-insn")
    for section, text in by_section(code, r"^Disassembly of section (\S+):$"):
        faults[section].update(DIVISION.findall(text))

    uses: dict[str, set[str]] = defaultdict(set)
    for section, text in by_section(dump(objdump, path, "-r"), r"^RELOCATION RECORDS FOR \[(\S+)\]:$"):
        for symbol in re.findall(r"^[0-9a-f]+ R_\w+ +([^\s+-]+)", text, re.MULTILINE):
            if home.get(symbol) != "*UND*":
                uses[section].add(home.get(symbol, symbol))
            elif not HARMLESS.fullmatch(symbol):
                faults[section].add(symbol)

    def search(entry: str) -> list[list[str]]:
        chains = {entry: [entry]}
        waiting = deque([entry])
        while waiting:
            section = waiting.popleft()
            for used in sorted(uses[section] - chains.keys()):
                if not exempt.search(used):
                    chains[used] = [*chains[section], used]
                    waiting.append(used)
        return [[*chain, fault] for section, chain in chains.items() for fault in sorted(faults[section])]

    return {
        name.removeprefix(PREFIX): search(home[name]) for name in home if re.fullmatch(PREFIX + r"\w+", name)
    }


def readable(section: str) -> str:
    """A function's name, without its arguments of either kind."""
    symbol = re.sub(r"^\.text\.(unlikely\.)?", "", section)
    name = subprocess.run(
        ["c++filt", "-p", "--no-recurse-limit", symbol], check=True, capture_output=True, text=True
    ).stdout.strip()
    count = 1
    while count:
        name, count = re.subn(r"<[^<>]*>|ntt::v\w+::detail::(isa\w+::)?|\[abi:\w+\]", "", name)
    return name[:160]
