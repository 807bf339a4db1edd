"""Dai, Whyte and Zhang, "Optimizing polynomial convolution for NTRUEncrypt"."""

import csv
from collections import defaultdict
from statistics import fmean, quantiles, stdev

import plots
from tables import Headline, Paper, Plot, Table, markdown, number, output_of, rows_of

PRODUCTS = "./dev bench toom"
SCENARIOS = "./dev bench scenarios"
# Table 5: the deviation over the mean in each scenario, for C and for AVX2.
DEVIATIONS = (0.0032, 0.0032, 0.0032, 0.0184, 0.0117, 0.0254)
# Table 1: the share of polynomial arithmetic in the reference code.
SHARES = {"generate": "93.6%", "encapsulate": "77.4%", "decapsulate": "88.8%"}


def ratio_of(row: str) -> float:
    return number(rows_of(PRODUCTS, "name")[f"toom/{row}"]["ratio"])


def products() -> str:
    rows = [
        [f"`{option}`", f"{ratio_of(row):.2f}", f"{ratio_of(f'{row}-scalar'):.2f}"]
        for option, row in (("Split<2, 4, 3>", "splits"), ("Karatsuba", "karatsuba"))
    ]
    return markdown(["time over `Toom`'s, on the same back end", "AVX2", "`Scalar`"], rows, PRODUCTS)


def times() -> dict[str, dict[str, list[float]]]:
    """By back end and scenario, in microseconds."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(
        lambda: {"a and b fixed": [], "a fixed": [], "neither fixed": []}
    )
    for row in csv.DictReader(output_of(SCENARIOS).splitlines()):
        samples[row["back end"]][row["scenario"]].append(float(row["nanoseconds"]) / 1000)
    return samples


def scenarios() -> str:
    rows = []
    for backend, groups in times().items():
        limit = quantiles((time for group in groups.values() for time in group), n=100)[-1]
        kept = {name: [time for time in group if time <= limit] for name, group in groups.items()}
        first = fmean(kept["a and b fixed"])
        rows += [
            [backend, name, f"{fmean(group) / first:.4f}", f"{stdev(group) / fmean(group):.4f}"]
            for name, group in kept.items()
        ]
    rows = [[*row, str(theirs)] for row, theirs in zip(rows, DEVIATIONS, strict=False)]
    header = ["back end", "scenario", "our mean over the first's", "our deviation over the mean", "Table 5's"]
    return markdown(header, rows, SCENARIOS, labels=2)


def plot_of_times() -> str:
    return plots.page(
        plots.scatter(
            f"{backend}: microseconds of {count:,} products",
            {name: group[:count] for name, group in groups.items()},
        )
        for backend, groups in times().items()
        for count in (10000, 1000)
    )


def shares() -> str:
    command = "./dev bench protocols ntruencrypt743"
    ours = rows_of(command, "step")
    rows = [[step, theirs, ours[step]["share"]] for step, theirs in SHARES.items()]
    return markdown(["Table 1: the share of time in the ring", "the reference code", "ours"], rows, command)


PAPER = Paper(
    "Dai, Whyte and Zhang",
    [
        Headline(
            "Their splits with AVX2 multiply faster than five scalar Karatsubas.",
            lambda: (2.23, ratio_of("reference")),
            timed=True,
        ),
        Headline("They do so in scalar code too.", lambda: (1.6, ratio_of("reference-scalar")), timed=True),
    ],
    [
        Table("dai-products", products, timed=True),
        Table("dai-shares", shares, timed=True),
        Table("dai-scenarios", scenarios, timed=True),
    ],
    [Plot("dai-times", plot_of_times, timed=True)],
)
