"""Plants one fault at a time in a copy of the planner, and checks that the kernels' types refuse its plan.

usage: check_faults.py COMPILER
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from check_errors import ROOT, compile_source, errors_in


class Fault(NamedTuple):
    name: str
    header: str  # in include/ntt/plan
    right: str
    wrong: str
    use: str  # a call of uses.hpp
    message: str


SHORT = "Ring<3329, 32, Word<std::int16_t>, Scalar>"
DEEP = "Ring<3329, 256, Word<std::int16_t>, reduce::Montgomery, Scalar>"
PADDED = "Ring<15361, 100, Word<std::int16_t>, method::Ntt, Layers<7>, Scalar>"
LIFTED = "Ring<8192, 32, Word<std::int16_t>, method::Ntt, Scalar>"
TIGHT = "Ring<2048, 32, Word<std::int16_t>, method::Ntt, Scalar>"
UNSIGNED = "Ring<3329, 256, Word<std::uint16_t>, reduce::Montgomery, Scalar>"
SMALLER_INPUT = "planned for a smaller input"
LEAVES_BUFFER = "can leave its buffer's range"

FAULTS = [
    Fault(
        "forward skips its last step into [0, q)",
        "plan.hpp",
        "spec.canonical = output.lo == 0;",
        "spec.canonical = false;",
        f"transform_buffer<{SHORT}>",
        "does not fit the type that stores it",
    ),
    Fault(
        "the input range of a padded product is understated",
        "plan.hpp",
        "return converted ? model.canonical() : given;",
        "return Range{0, given.hi / 8};",
        f"product<{PADDED}>",
        LEAVES_BUFFER,
    ),
    Fault(
        "the input range is understated",
        "plan.hpp",
        "return converted ? model.canonical() : given;",
        "return Range{0, given.hi - 1};",
        f"product<{SHORT}>",
        SMALLER_INPUT,
    ),
    Fault(
        "a Toom plan keeps too few bits of the result",
        "toom_plan.hpp",
        "const int needed = bits_needed(bound, ring.q, true);",
        "const int needed = bit_length(ring.q);",
        "product<Ring<65537, 32, method::Karatsuba, Scalar>>",
        "loses bits that the result needs",
    ),
    Fault(
        "a pass understates what it stores",
        "transform_plan.hpp",
        "stored = hull(stored, writer.stored(reg));",
        "stored = writer.stored(reg);",
        f"product<{DEEP}>",
        LEAVES_BUFFER,
    ),
    Fault(
        "a pass is planned for the transform's input, and not for the last pass's output",
        "transform_plan.hpp",
        "bounds = plan.passes[i].output;",
        "",
        f"product<{DEEP}>",
        "can leave",
    ),
    Fault(
        "a pass is left out",
        "factorization.hpp",
        "PassShapes passes{.count = backward.count};",
        "PassShapes passes{.count = backward.count - 1};",
        f"product<{DEEP}>",
        "does not take up what the last one left",
    ),
    Fault(
        "a pass skips a store",
        "butterflies.hpp",
        "constexpr void store(int reg) {",
        "constexpr void store(int reg) { if (reg == 1) return;",
        f"product<{SHORT}>",
        "leaves part of its tile as it was",
    ),
    Fault(
        "the base product's output is understated",
        "basemul_plan.hpp",
        "plan.output = sum_range(model, sum_range(model, chunk, per_column), column_chunks);",
        "plan.output = {0, model.q / 2};",
        f"product<{SHORT}>",
        LEAVES_BUFFER,
    ),
    Fault(
        "a base product sums too many terms",
        "basemul_plan.hpp",
        "step.times(Int{plan.chunk_columns} * plan.chunk_steps)",
        "step",
        "long_dot<Ring<15361, 32, Word<std::int16_t>, Scalar>>",
        "can leave",
    ),
    Fault(
        "a Sum takes too many terms",
        "basemul_plan.hpp",
        "return {plan, term, capacity};",
        "return {plan, term, 4 * capacity};",
        f"running_sum<{SHORT}>",
        "can leave",
    ),
    Fault(
        "an inverse leaves its scale, under a reducer that has a factor",
        "plan.hpp",
        "plan.inverse = inverse.spec;",
        "plan.inverse = inverse.spec; plan.inverse.unscaled = true;",
        f"product<{DEEP}>",
        "leaves its scale",
    ),
    Fault(
        "an inverse leaves its scale, under a reducer that has none",
        "plan.hpp",
        "plan.inverse = inverse.spec;",
        "plan.inverse = inverse.spec; plan.inverse.unscaled = true;",
        "product<Ring<3329, 32, reduce::Barrett, Scalar>>",
        "leaves its scale",
    ),
    Fault(
        "a lift has too few primes",
        "search.hpp",
        "bound_(integer_bound(ring.q, ring.n, product)),",
        "bound_{1, ring.q, 1},",
        f"product<{LIFTED}>",
        "the primes are too small",
    ),
    Fault(
        "a padded transform is too short",
        "search.hpp",
        "const int least = (2 * n + blocks - 1) / blocks;",
        "const int least = (n + blocks) / blocks;",
        f"product<{PADDED}>",
        "the transform is too short",
    ),
    Fault(
        "a Spectrum's range does not fit its memory",
        "plan.hpp",
        "choice.stored = {-size, size - 1};",
        "choice.stored = {-8 * size, 8 * size - 1};",
        "spectrum<Ring<3329, 32, Word<std::int32_t>, Scalar>>",
        "does not fit the type that stores it",
    ),
    Fault(
        "forward leaves a Spectrum's range",
        "plan.hpp",
        "if (!spec.canonical) spec.ceiling = output.hi;",
        "",
        f"spectrum<{DEEP}>",
        LEAVES_BUFFER,
    ),
    Fault(
        "the bound on a sum of products leaves out its columns",
        "lift.hpp",
        " * static_cast<std::uint64_t>(product.columns),",
        ",",
        f"long_dot_of_polynomials<{LIFTED}>",
        "the primes are too small",
    ),
    Fault(
        "the top prime is not doubled for the sign",
        "lift.hpp",
        "2 * static_cast<std::uint64_t>(size) + 1;",
        "static_cast<std::uint64_t>(size) + 1;",
        f"product_of_spectra<{TIGHT}, 600>",  # two of its primes exceed the bound, but not twice it
        "the primes are too small",
    ),
    Fault(
        "a difference is planned one q smaller",
        "reduction.hpp",
        "x.hi - y.lo + added};",
        "x.hi - y.lo + added - model.q};",
        f"product<{UNSIGNED}>",
        "can leave",
    ),
    Fault(
        "a correction is planned to leave one q less",
        "reduction.hpp",
        "down ? x.hi - amount : x.hi)};",
        "down ? x.hi - amount : x.hi) - model.q};",
        f"product<{UNSIGNED}>",
        "can leave",
    ),
]


def program(faults: list[Fault]) -> str:
    calls = "".join(f"{fault.use}();\n" for fault in faults)
    return f'#include "proof/errors/uses.hpp"\nnamespace uses {{\nvoid all() {{\n{calls}}}\n}}\n'


def complaint(compiler: str, fault: Fault) -> str:
    text = (ROOT / "include/ntt/plan" / fault.header).read_text()
    if text.count(fault.right) != 1:
        return f"{fault.header} no longer has this line once: {fault.right}"
    with tempfile.TemporaryDirectory() as folder:
        header = Path(folder, "ntt/plan", fault.header)
        header.parent.mkdir(parents=True)
        header.write_text(text.replace(fault.right, fault.wrong))
        errors = errors_in(compile_source(compiler, program([fault]), f"-iquote{folder}"))
    if not errors:
        return "it compiles"
    if "ntt: " not in errors[0] or fault.message not in errors[0]:
        return f"the first error lacks '{fault.message}': {errors[0]}"
    return ""


def main(compiler: str) -> int:
    failures = [f"with no fault: {error}" for error in errors_in(compile_source(compiler, program(FAULTS)))]
    failures += [f"{fault.name}: {text}" for fault in FAULTS if (text := complaint(compiler, fault))]
    print("\n".join(failures) or f"{len(FAULTS)} planted faults are refused, and their controls compile")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
