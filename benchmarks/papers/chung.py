"""Chung et al., "NTT Multiplication for NTT-unfriendly Rings"."""

from statistics import geometric_mean

from tables import Headline, Paper, Table, markdown, number, ratio, rows_of, thousands

STEPS = ("generate", "encapsulate", "decapsulate")

M4_PRODUCTS = "./dev bench m4 'Saber matrix' 'Saber inner' 'NTRU ' LAC"

# Tables 6, 8 and 10: thousands of cycles on the Cortex-M4, for each step of the CCA schemes.
M4_SCHEMES = {
    "lightsaber": (360, 513, 498),
    "saber": (658, 864, 835),
    "firesaber": (1008, 1255, 1227),
    "ntruhps2048509": (79660, 564, 538),
    "ntruhps2048677": (143725, 821, 818),
    "ntruhrss701": (154403, 377, 871),
    "ntruhps4096821": (207495, 1027, 1030),
    "lac128": (282, 450, 565),
    "lac192": (373, 610, 824),
    "lac256": (459, 748, 1111),
}

# Tables 5 and 7: cycles on Skylake by transform and by Toom-Cook.
AVX2_PRODUCTS = {
    "Saber matrix by vector": (9579, 14145),
    "NTRU 509": (8540, 6643),
    "NTRU 677": (10373, 11103),
    "NTRU 701": (10373, 11242),
    "NTRU 821": (13247, 15507),
}

# Tables 6 and 8: the same for each step of the CCA schemes.
AVX2_SCHEMES = {
    "lightsaber": ((59831, 61325), (72473, 75876), (64859, 70228)),
    "saber": ((99715, 104832), (118446, 125835), (107264, 118553)),
    "firesaber": ((148729, 157915), (171993, 184322), (159950, 177864)),
    "ntruhps2048509": ((218887, 208653), (73176, 71018), (42953, 38950)),
    "ntruhps2048677": ((333278, 332906), (95953, 96293), (58406, 59169)),
    "ntruhrss701": ((298505, 299066), (56084, 56616), (61199, 62503)),
    "ntruhps4096821": ((451664, 458614), (113935, 114986), (70917, 74182)),
}


def m4_cycles(column: str) -> dict[str, float]:
    """Ours are the column `cycles`, and theirs `reference`."""
    return {name: number(row[column]) for name, row in rows_of(M4_PRODUCTS, "work").items()}


def toom_over_transform(column: str, name: str) -> float:
    cycles = m4_cycles(column)
    return cycles[f"{name}, by Toom"] / cycles[f"{name}, their way"]


def m4_headline(scheme: str) -> tuple[float, float]:
    names = [name for name in m4_cycles("cycles") if scheme in name and "," not in name]
    theirs, ours = (
        geometric_mean(toom_over_transform(column, name) for name in names)
        for column in ("reference", "cycles")
    )
    return theirs, ours


def m4_products() -> str:
    theirs, ours = m4_cycles("reference"), m4_cycles("cycles")
    rows = [
        [name, thousands(theirs[name]), thousands(ours[f"{name}, their way"]), thousands(ours[name])]
        + [
            ratio(1, toom_over_transform(column, name)) if f"{name}, by Toom" in ours else ""
            for column in ("reference", "cycles")
        ]
        for name in ours
        if "," not in name
    ]
    header = [
        "Tables 5, 7 and 9",
        "their cycles",
        "ours, their way",
        "ours, the planner's way",
        "over Toom-Cook: theirs",
        "ours, their way",
    ]
    return markdown(header, rows, M4_PRODUCTS)


def m4_schemes() -> str:
    command = "python3 examples/firmware/kem/run.py --costs all"
    ours = rows_of(command, "protocol", "step")
    rows = [
        [name, " / ".join(f"{count:,}k" for count in theirs)]
        + [
            " / ".join(thousands(number(ours[f"{name}/{step}"][column])) for step in STEPS)
            for column in ("instructions", "in the ring")
        ]
        + [
            ratio(
                max(
                    number(ours[f"{name}/{step}"]["instructions"]) / count
                    for step, count in zip(STEPS, theirs, strict=True)
                ),
                1000,
            )
        ]
        for name, theirs in M4_SCHEMES.items()
    ]
    return markdown(
        ["Tables 6, 8 and 10", "their cycles", "our instructions", "of those, in the ring", "largest ratio"],
        rows,
        command,
    )


def avx2_products() -> str:
    command = "./dev bench primes"
    ours = rows_of(command, "name")
    rows = [
        [
            name,
            *(ours[f"{name}/planner"][column] for column in ("work", "against", "ratio")),
            ratio(*theirs),
            ours[f"{name}/toom"]["ratio"],
        ]
        for name, theirs in AVX2_PRODUCTS.items()
    ]
    header = [
        "Tables 5 and 7",
        "their way",
        "the planner's way",
        "time over the planner's",
        "over Toom-Cook: theirs",
        "ours",
    ]
    return markdown(header, rows, command, labels=3)


def avx2_schemes() -> str:
    command = "./dev bench protocols 'saber|ntruh'"
    ours = {key: number(row["whole us"]) for key, row in rows_of(command, "protocol", "step").items()}
    rows = [
        [
            name,
            " / ".join(ratio(*step) for step in theirs),
            " / ".join(ratio(ours[f"{name}/{step}"], ours[f"{name}-toom/{step}"]) for step in STEPS),
        ]
        for name, theirs in AVX2_SCHEMES.items()
    ]
    return markdown(["Tables 6 and 8, by transform over by Toom-Cook", "theirs", "ours"], rows, command)


def twisting() -> str:
    command = "./dev bench twisting"
    rows = [
        [name.split("/")[1], *(row[side].split()[1] for side in ("against", "work")), row["ratio"]]
        for name, row in rows_of(command, "name").items()
    ]
    header = ["q", "vector products, reducing", "twisting", "time, twisting over reducing"]
    return markdown(header, rows, command)


PAPER = Paper(
    "Chung et al.",
    [
        Headline(
            "On the Cortex-M4, Saber multiplies faster by a transform than by Toom-Cook.",
            lambda: m4_headline("Saber"),
        ),
        Headline("So does NTRU.", lambda: m4_headline("NTRU")),
    ],
    [
        Table("chung-m4-products", m4_products),
        Table("chung-m4-schemes", m4_schemes),
        Table("chung-avx2-products", avx2_products, timed=True),
        Table("chung-avx2-schemes", avx2_schemes, timed=True),
        Table("chung-twisting", twisting, timed=True),
    ],
)
