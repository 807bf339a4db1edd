"""No macro of a program's own may change a build tag, on any processor."""

import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
COMPILER = os.environ.get("CXX", "c++")
TAG_HEADERS = "".join((INCLUDE / "ntt" / name).read_text() for name in ("support/features.hpp", "config.hpp"))

# What compilers predefine, with enough features that some digits are letters.
TARGETS = {
    "x86-64": "__x86_64__ __MMX__ __SSE__ __SSE2__",
    "AVX-512": "__x86_64__ __SSE2__ __SSE4_1__ __AVX__ __AVX2__ __FMA__ __AVX512F__ __AVX512BW__",
    "Arm": "__arm__ __ARM_ARCH=7 __ARM_FP=0xE __ARM_NEON __ARM_FEATURE_DOTPROD",
    "MIPS": "__mips__ __mips=64 __mips_isa_rev=2 __mips_msa __mips_dsp",
    "another": "__cpp_exceptions __cpp_threadsafe_static_init",
}


def programs_names() -> set[str]:
    """Every word in the tags' headers that is not ours or the compiler's, and every short run of digits."""
    words = set(re.findall(r"\b(?!NTT_|__|_[A-Z])[A-Za-z_]\w*", TAG_HEADERS))
    digits = {"".join(run) for run in product("ABCDEF", *[["", *"0123456789ABCDEF"]] * 3)}
    return (words | digits) - {"defined", "and", "or", "not"}


def tags(predefined: str, names: set[str]) -> str:
    """Only the two headers' own text is read, so the host's standard headers need not suit the target."""
    source = "".join(f"#define {name} 7\n" for name in sorted(names))
    source += re.sub(r"(?m)^#(include|pragma) .*", "", TAG_HEADERS)
    source += "\nTAGS: NTT_ISA"
    macros = [f"-D{macro}" for macro in predefined.split()]
    command = [COMPILER, "-std=c++20", "-E", "-P", "-w", "-undef", *macros, "-xc++", "-"]
    result = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    return result.stdout.split("TAGS:")[1].strip()


def main() -> int:
    names = programs_names()
    status = 0
    for target, predefined in TARGETS.items():
        alone, among_macros = tags(predefined, set()), tags(predefined, names)
        print(f"{target}: {alone}")
        if not alone.startswith("isa") or among_macros != alone:
            print(f"  but after {len(names)} macros: {among_macros}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
