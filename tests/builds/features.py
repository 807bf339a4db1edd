"""Every x86 feature that any -march of this compiler turns on must change the build tag."""

import os
import re
import subprocess
import sys
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
COMPILER = os.environ.get("CXX", "c++")

# Only an intrinsic reaches the instructions of these.
INTRINSICS_ONLY = """AES AMX_BF16 AMX_COMPLEX AMX_FP16 AMX_INT8 AMX_TILE AVX5124FMAPS AVX512PF
AVX512VP2INTERSECT CLDEMOTE CLFLUSHOPT CLWB CLZERO ENQCMD FSGSBASE FXSR HRESET INVPCID KL LWP MOVDIR64B
MOVDIRI MWAITX PCONFIG PKU PREFETCHI PTWRITE RDPID RDPRU RDRND RDSEED RTM SERIALIZE SGX SHA SHA512 SHSTK SM3
SM4 TSXLDTRK UINTR USERMSR USER_MSR VAES WAITPKG WBNOINVD WIDEKL XSAVE XSAVEC XSAVEOPT XSAVES"""
# These follow from features that the tag holds.
IMPLIED = (
    """ABM AVX10_1 AVX10_1_256 AVX10_1_512 BFLT16_.* BIGGEST_ALIGNMENT EVEX256 FLT16_.* FLT_EVAL_METHOD.*"""
)
EXCUSED = re.compile("__(" + "|".join((INTRINSICS_ONLY + " " + IMPLIED).split()) + ")__")


def run(*flags: str, source: str = "") -> subprocess.CompletedProcess[str]:
    command = [COMPILER, "-std=c++20", "-E", "-w", f"-I{INCLUDE}", *flags, "-xc++", "-"]
    environment = {**os.environ, "LC_ALL": "C"}
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False, env=environment)


def processors() -> set[str]:
    """The compiler lists them when it is given one that it does not know."""
    names = re.search(r"(?:values|switch) are: (.*)", run("-march=unknown").stderr)
    return set(re.findall(r"[\w-]+", names[1])) - {"native"} if names else set()


def features(processor: str) -> set[str]:
    return set(re.findall(r"#define (__[A-Z0-9_]+__|__3dNOW\w*) ", run("-dM", f"-march={processor}").stdout))


def tag(*flags: str) -> str:
    return run("-P", *flags, source="#include <ntt/config.hpp>\nNTT_ISA").stdout.split()[-1]


def main() -> int:
    added = set().union(*map(features, processors())) - features("x86-64")
    if "__AVX512VNNI__" not in added:
        print("the compiler did not list its processors")
        return 1
    choices = [f"-D{macro}" for macro in sorted(added) if not EXCUSED.fullmatch(macro)]
    choices += ["-fno-exceptions", "-fno-threadsafe-statics", "-mgeneral-regs-only"]
    choices += ["-DNTT_FAIL(message)=", "-DNTT_DECLASSIFY(address,size)="]
    owners = {tag(): "no flag"}
    for choice in choices:
        owner = owners.setdefault(tag(choice), choice)
        if owner != choice:
            print(f"{choice} has the same tag as {owner}")
    print(f"{len(owners) - 1} of {len(choices)} choices have a tag of their own")
    return 0 if len(owners) == len(choices) + 1 else 1


if __name__ == "__main__":
    sys.exit(main())
