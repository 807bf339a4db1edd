"""Compiles each example of docs/errors.md, and checks the error against its row.

usage: check_errors.py COMPILER
"""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[3]
PAGE = (ROOT / "docs/errors.md").read_text()
MOST_LINES = 30
# What an example needs beside <ntt/ntt.hpp>, by a name that it uses.
HEADERS = {
    "Custom": "ntt/extend.hpp",
    "DynamicRing": "ntt/dynamic.hpp",
    "MlKem": "ntt/schemes/mlkem.hpp",
    "convolve": "ntt/convolve.hpp",
    "std::views": "ranges",
}


class Case(NamedTuple):
    message: str
    example: str
    numbers: list[str]
    ours: bool  # the library wrote the message

    def source(self) -> str:
        is_ring = not self.example.endswith(";")
        body = f"Poly<{self.example}> a{{1}}; a = a + a;" if is_ring else self.example
        includes = "".join(f"#include <{header}>\n" for name, header in HEADERS.items() if name in body)
        return f"{includes}#include <ntt/ntt.hpp>\nusing namespace ntt;\nint main() {{ {body} }}\n"


def documented_cases() -> list[Case]:
    ours, theirs = PAGE.split("the compiler's own words")
    row = re.compile(r"^\| ([^|]+) \| `([^`]+)` \| ([^|]+) \|", re.MULTILINE)
    return [
        Case(message, example, re.findall(r"`([^`]+)`", numbers), text is ours)
        for text in (ours, theirs)
        for message, example, numbers in row.findall(text)
    ]


def compile_source(compiler: str, source: str, *flags: str) -> str:
    command = [
        compiler,
        "-std=c++20",
        "-fsyntax-only",
        f"-I{ROOT}/include",
        f"-I{ROOT}/tests",
        *flags,
    ]
    result = subprocess.run(
        [*command, "-xc++", "-"],
        input=source,
        text=True,
        capture_output=True,
        check=False,
        env={**os.environ, "LC_ALL": "C"},
    )
    return result.stderr


def errors_in(output: str) -> list[str]:
    return [line for line in output.splitlines() if "error: " in line]


def faults_of(case: Case, output: str) -> list[str]:
    errors = errors_in(output)
    if not errors:
        return ["it compiles"]
    faults = [f"{number} is not shown" for number in case.numbers if number not in output]
    if case.message not in errors[0] or (case.ours and "ntt: " not in errors[0]):
        faults.append(f"the first error lacks '{case.message}'")
    if case.ours and len(errors) > 1:
        faults.append(f"there are {len(errors)} errors")
    if case.ours and len(output.splitlines()) >= MOST_LINES:
        faults.append(f"there are {len(output.splitlines())} lines")
    return faults


def unmatched_messages() -> list[str]:
    """Each message in a header needs a row that quotes part of it, and each such row needs a message."""
    assertion = re.compile(r'(?:,|#error)\s*"ntt: ((?:[^"]|"\s+")+)"')
    messages = {
        re.sub(r'"\s+"', "", text)
        for header in (ROOT / "include/ntt").rglob("*.hpp")
        for text in assertion.findall(header.read_text())
    }
    ours = re.sub(r"(?s)the compiler's own words.*?\n## ", "", PAGE.split("## At run time")[0])
    quoted = set(re.findall(r"(?m)^\| ([^|]+) \|", ours)) - {"message"}
    missing = [text for text in messages if not any(part in text for part in quoted)]
    stale = [part for part in quoted if not any(part in text for text in messages)]
    return [f"docs/errors.md lacks '{text}'" for text in missing] + [f"no header says '{x}'" for x in stale]


def main(compiler: str) -> int:
    cases = documented_cases()
    failures = unmatched_messages()
    for case in cases:
        if "Mips64" in case.example and "mips64" in platform.machine():
            continue
        output = compile_source(compiler, case.source(), "-DNTT_COMPILED")
        if faults := faults_of(case, output):
            failures.append(f"{case.example}: {'; '.join(faults)}\n{output}")

    output = compile_source(compiler, "#include <ntt/config.hpp>\n", "-std=c++17")
    if "ntt: needs C++20" not in "".join(errors_in(output)[:1]):
        failures.append(f"C++17 gets no plain message\n{output}")

    tampered = (ROOT / "tests/proof/errors/tampered.cpp").read_text()
    output = compile_source(compiler, tampered, "-DTAMPER")
    if "ntt: overflow" not in "".join(errors_in(output)[:1]):
        failures.append(f"a plan without one of its reductions is not refused\n{output}")

    # Three quarters of each compiler's own limit.
    is_clang = "error" in compile_source(compiler, "#ifdef __clang__\n#error\n#endif\n")
    limit = f"-fconstexpr-steps={3 << 18}" if is_clang else f"-fconstexpr-ops-limit={3 << 23}"
    if errors := errors_in(compile_source(compiler, '#include "proof/errors/effort.cpp"\n', limit)):
        failures.append(f"the planner works too hard: {errors[0]}")

    print("\n".join(failures) or f"{len(cases) + 2} errors are as documented")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
