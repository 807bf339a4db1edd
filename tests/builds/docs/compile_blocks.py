"""Compiles the ```cpp and ```c blocks of Markdown pages, by the convention in docs/contributing.md."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

INCLUDE = Path(__file__).resolve().parents[3] / "include"
COMPILER = [os.environ.get("CXX", "c++"), f"-I{INCLUDE}"]
COMPILE = [*COMPILER, "-std=c++20", "-DFMT_HEADER_ONLY", "-x", "c++", "-"]
CHECK_C = [*COMPILER, "-std=c99", "-Wall", "-Werror", "-fsyntax-only", "-x", "c", "-"]


class Block(NamedTuple):
    origin: str  # a #line directive, so that errors point into the page
    code: str


def blocks_of(page: str, language: str) -> list[Block]:
    text = Path(page).read_text()
    fences = re.finditer(rf"(?ms)^[ \t]*```(?:{language})[ \t]*\n(.*?)^[ \t]*```", text)
    lines_and_code = ((text.count("\n", 0, fence.start(1)) + 1, fence[1]) for fence in fences)
    return [Block(f'#line {line} "{page}"\n', code) for line, code in lines_and_code]


def succeeds(command: list[str], source: str = "") -> bool:
    return subprocess.run(command, input=source, text=True, check=False).returncode == 0


def program_runs(block: Block) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/program"
        return succeeds([*COMPILE, "-o", program], block.origin + block.code) and succeeds([program])


def fragments_compile(blocks: list[Block]) -> bool:
    """The fragments of a page share one file, so that a ring which several use is compiled once."""
    include = re.compile(r"(?m)^[ \t]*#include.*$")
    source = "#include <ntt/ntt.hpp>\n"
    for index, block in enumerate(blocks):
        source += "".join(f"{line}\n" for line in include.findall(block.code))
        source += f"void block{index}() {{\n{block.origin}{include.sub('', block.code)}}}\n"
    # Nothing is linked, so the run-time kernels can stay uncompiled.
    return succeeds([*COMPILE, "-fsyntax-only", "-DNTT_COMPILED"], source)


def main() -> int:
    total, failed = 0, []
    for page in sys.argv[1:]:
        blocks, c_blocks = blocks_of(page, r"cpp|c\+\+"), blocks_of(page, "c")
        programs = [block for block in blocks if re.search(r"\bint main\(", block.code)]
        fragments = [block for block in blocks if block not in programs]
        results = [program_runs(block) for block in programs]
        results += [succeeds(CHECK_C, block.origin + block.code) for block in c_blocks]
        if not all(results) or (fragments and not fragments_compile(fragments)):
            failed.append(page)
        total += len(blocks) + len(c_blocks)
    if total == 0:
        print("SKIPPED: no page shows any C++")
        return 77
    print(f"{total} blocks; pages that fail: {', '.join(failed) or 'none'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
