"""Weenink, "Parallelise the NTT, you must"."""

from collections import Counter

import plots
from tables import (
    Headline,
    Paper,
    Plot,
    Table,
    columns_of,
    histograms_of,
    markdown,
    number,
    ratio,
    rows_of,
    thousands,
)

CODES = ("Scalar", "Swar", "Mips64")

# Tables 6, 7 and 8, at -O3: cycles with the reference C, the packed C and the assembly.
PROTOCOL = {
    "Alice 1": (871441, 711952, 699600),
    "Bob": (1345723, 1106249, 1087820),
    "Alice 2": (342235, 262523, 256327),
}
MISMATCHES = {"8": 0, "16": 2, "32": 98, "64": 499}  # Table 10, of 500 runs
SPREADS = {"32": 8502, "16": 4381, "12": 3366, "10": 2819, "8": 2330, "6": 1794, "4": 1263, "RLWE": 2518}
SPREAD = "./dev kem rlwr-spread --seed 1"
DIFFERENCES = "./dev kem rlwr-differences --seed 1 --p 20,16,12,8 --runs 1000"


def counts(program: str) -> dict[str, float]:
    rows = rows_of(f"./dev bench mips64 {program}", "work", "code")
    return {key: number(row["instructions"]) for key, row in rows.items()}


def over_reference(code: str) -> float:
    ours = counts("transforms")
    return ours[f"NewHope forward/{code}"] / (ours.get("NewHope forward/reference") or number(""))


def transform() -> str:
    rows = [
        [what, *(ratio(1, over_reference(f"{arch}{suffix}")) for arch in ("Swar", "Mips64"))]
        for what, suffix in (
            ("packed Barrett alone, four layers", ", Barrett"),
            ("ours: Plantard, three layers", ""),
        )
    ]
    return markdown(
        ["the reference C's instructions over these", "`Swar`", "`Mips64`"],
        rows,
        "./dev bench mips64 transforms",
    )


def variants() -> str:
    ours, products = counts("variants"), ("multiplications", "shifts and additions")
    rows = [
        [merging, *(f"{ours[f'{merging}/{kind}']:,.0f}" for kind in products)]
        for merging in ("no merging", "pendulum", "blockwise, 3 layers", "blockwise, 4 layers")
    ]
    return markdown(["instructions", *products], rows, "./dev bench mips64 variants")


def protocol() -> str:
    ours = counts("protocol")
    rows = [
        [
            step,
            " / ".join(map(thousands, theirs)),
            " / ".join(thousands(ours[f"{step}/{code}"]) for code in CODES),
        ]
        for step, theirs in PROTOCOL.items()
    ]
    header = [
        "Tables 6 to 8",
        "his cycles: reference / packed C / assembly",
        f"our instructions: {' / '.join(CODES)}",
    ]
    return markdown(header, rows, "./dev bench mips64 protocol")


def mismatches() -> str:
    command = "./dev kem rlwr-failures --seed 1 --runs 20000"
    rows = [
        [p, MISMATCHES[p], *(f"{500 * number(count) / number(runs):.1f}" for count in found)]
        for p, runs, *found in columns_of(command)
    ]
    return markdown(["p", "Table 10", "ours, any wrong bit", "ours, 20 wrong bits or more"], rows, command)


def differences() -> str:
    rows = [
        [p, *(f"{100 * number(count) / number(total):.2f}%" for count in large)]
        for p, total, *large in columns_of(DIFFERENCES)
    ]
    return markdown(["p", "differences of p/4 or more", "the same modulo p"], rows, DIFFERENCES)


def plot_of_differences() -> str:
    panels = []
    for title, histogram in histograms_of(DIFFERENCES).items():
        sizes: Counter[int] = Counter()
        for difference, count in histogram.items():
            sizes[abs(difference)] += count
        panels += [plots.bars(f"{title}: c - v", histogram), plots.bars(f"{title}: |c - v|", sizes)]
    return plots.page(panels)


def plot_of_spread() -> str:
    return plots.page(plots.bars(title, histogram) for title, histogram in histograms_of(SPREAD).items())


def noise_over_rounding() -> tuple[float, float]:
    ours = {interval: number(sigma) for interval, _, sigma, *_ in columns_of(SPREAD)}
    return SPREADS["RLWE"] / SPREADS["8"], ours["RLWE"] / ours["8"]


def spread() -> str:
    rows = [
        [interval, SPREADS[interval], sigma, predicted]
        for interval, _, sigma, predicted, *_ in columns_of(SPREAD)
    ]
    return markdown(["interval length", "Table 12 and Figure 22", "ours", "predicted"], rows, SPREAD)


PAPER = Paper(
    "Weenink",
    [
        Headline(
            "Two coefficients in a register make NewHope's transform faster, in C.",
            lambda: (1 / 0.755, 1 / over_reference("Swar, Montgomery")),
        ),
        Headline(
            "In MIPS64 assembly, with four layers merged, it is faster still.",
            lambda: (1 / 0.462, 1 / over_reference("Mips64, Montgomery")),
        ),
        Headline(
            "Rounding in intervals of 8 leaves a narrower error than NewHope's noise.", noise_over_rounding
        ),
    ],
    [
        Table("weenink-transform", transform),
        Table("weenink-variants", variants),
        Table("weenink-protocol", protocol),
        Table("weenink-mismatches", mismatches),
        Table("weenink-differences", differences),
        Table("weenink-spread", spread),
    ],
    [Plot("weenink-differences", plot_of_differences), Plot("weenink-spread", plot_of_spread)],
)
