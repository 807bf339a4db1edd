"""The builds that are checked, and the selection of them that CI runs."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRMWARE = ROOT / "examples/firmware"

LEVELS = ("O0", "O2", "O3", "Os")
COMPILERS = ("gcc", "clang")
# The files of probes. Every cell takes controls.cpp as well.
PARTS = ("operations", "words", "methods", "options", "ntru", "large", "dynamic")
# DynamicRing names no back end, so it is built only where the cell's back end is the one that it takes.
STATIC = PARTS[:-1]
# Larger rings, for AVX-512.
WIDE = ("wide_rings", "wide_dynamic")


@dataclass(frozen=True)
class Backend:
    arch: str  # in ntt::arch; empty for the default
    parts: tuple[str, ...] = STATIC
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Target:
    triple: str  # of the GNU tools; empty for this machine
    backends: dict[str, Backend]
    flags: tuple[str, ...] = ()
    link: tuple[str, ...] = ("-static",)
    emulator: tuple[str, ...] = ()  # with none, Valgrind runs the program,
    stepped: bool = False  # or it single-steps itself
    loader: tuple[str, ...] = ()  # what stands before the program's name
    compilers: tuple[str, ...] = COMPILERS
    levels: tuple[str, ...] = LEVELS

    def tool(self, name: str) -> str:
        return f"{self.triple}-{name}" if self.triple else name


def firmware(backends: dict[str, Backend], *flags: str) -> Target:
    others = (FIRMWARE / "flags.txt").read_text().split()
    if flags:  # with two processors named, g++ would link a C library for neither
        others = [flag for flag in others if not flag.startswith("-m")]
    return Target(
        "arm-none-eabi",
        backends,
        (*flags, *others),
        link=(f"-T{FIRMWARE}/mps2-an386.ld", f"{FIRMWARE}/start.cpp"),
        emulator=(
            *("qemu-system-arm", "-M", "mps2-an386", "-nodefaults", "-display", "none"),
            *("-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out"),
        ),
        loader=("-kernel",),
        compilers=("gcc",),
    )


TARGETS = {
    "x86": Target(
        "",
        {
            "scalar": Backend("Scalar", PARTS, ("-DCT_WITHOUT_AVX2",)),
            "swar": Backend("Swar"),
            "simd": Backend("Simd", flags=("-DNTT_WITH_XSIMD",)),
            "avx2": Backend("Avx2", PARTS),
        },
        ("-DCT_MEMCHECK",),
        link=(),
    ),
    "avx512": Target(
        "",
        {"default": Backend("", WIDE)},
        ("-DCT_STEPS",),
        stepped=True,
        levels=LEVELS[1:],  # unoptimised code takes too many steps
    ),
    "m4": firmware({"m4": Backend("CortexM4")}),
    # The board's Cortex-M4 runs this code too.
    "m0": firmware({"scalar": Backend("Scalar")}, "-mcpu=cortex-m0plus", "-mthumb", "-mfloat-abi=soft"),
    "mips64": Target(
        "mips64el-linux-gnuabi64",
        {"mips64": Backend("Mips64", PARTS)},
        ("-march=mips64r2",),
        emulator=("qemu-mips64el", "-cpu", "MIPS64R2-generic"),
    ),
    "aarch64": Target("aarch64-linux-gnu", {"neon": Backend("Neon", PARTS)}, emulator=("qemu-aarch64",)),
}


@dataclass(frozen=True)
class Cell:
    machine: str
    compiler: str
    level: str
    backend: str
    parts: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.machine}-{self.compiler}-{self.level}-{self.backend}"

    @property
    def target(self) -> Target:
        return TARGETS[self.machine]

    def runs(self, part: str) -> bool:
        """A log of DynamicRing's unoptimised planner would take many minutes, so there it is only scanned."""
        return not (self.target.emulator and self.level == "O0" and part == "dynamic")

    def compile_command(self) -> list[str]:
        target = self.target
        backend = target.backends[self.backend]
        clang = ["clang++-19", *([f"--target={target.triple}"] if target.triple else [])]
        driver = clang if self.compiler == "clang" else [target.tool("g++")]
        named = [f"-DCT_BACKEND={backend.arch}"] if backend.arch else []
        return [*driver, *target.flags, *backend.flags, "-std=c++20", f"-{self.level}", *named]


EVERY_CELL = [
    Cell(machine, compiler, level, name, backend.parts)
    for machine, target in TARGETS.items()
    for compiler, level, (name, backend) in product(target.compilers, target.levels, target.backends.items())
]

# The longest come first, so that the jobs end together.
CI_CELLS = [
    Cell("avx512", "gcc", "O2", "default", WIDE),
    Cell("x86", "gcc", "O2", "avx2", ("operations", "words", "methods", "options", "ntru")),
    Cell("x86", "clang", "O2", "scalar", ("operations", "words", "methods", "options", "ntru")),
    Cell("x86", "clang", "O3", "avx2", ("operations", "dynamic")),
    Cell("m4", "gcc", "O2", "m4", ("operations", "words", "ntru")),
    Cell("m0", "gcc", "O2", "scalar", ("operations", "words")),
    Cell("x86", "gcc", "Os", "scalar", ("operations", "words", "large")),
    Cell("avx512", "clang", "O2", "default", WIDE[:1]),
    Cell("mips64", "clang", "O2", "mips64", ("operations",)),
    Cell("aarch64", "gcc", "Os", "neon", ("operations", "words")),
    Cell("x86", "clang", "O0", "simd", ("operations",)),
    Cell("x86", "clang", "Os", "swar", ("operations",)),
    Cell("x86", "gcc", "O0", "scalar", ("methods",)),
    Cell("x86", "gcc", "O3", "simd", ("words",)),
]
