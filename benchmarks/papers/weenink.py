"""Weenink, "Parallelise the NTT, you must"."""

from tables import Table, columns_of, markdown, number, ratio, rows_of, thousands

CODES = ("Scalar", "Swar", "Mips64")

# Tables 6, 7 and 8, at -O3: cycles with the reference C, the packed C and the assembly.
PROTOCOL = {
    "Alice 1": (871441, 711952, 699600),
    "Bob": (1345723, 1106249, 1087820),
    "Alice 2": (342235, 262523, 256327),
}
MISMATCHES = {"8": 0, "16": 2, "32": 98, "64": 499}  # Table 10, of 500 runs
SPREADS = {"32": 8502, "16": 4381, "12": 3366, "10": 2819, "8": 2330, "6": 1794, "4": 1263, "RLWE": 2518}


def counts(program: str) -> dict[str, float]:
    rows = rows_of(f"./dev bench mips64 {program}", "work", "code")
    return {key: number(row["instructions"]) for key, row in rows.items()}


def transform() -> str:
    ours = counts("transforms")
    reference = ours.get("NewHope forward/reference") or number("")
    rows = [
        [what, f"`arch::{code}`", theirs, ratio(ours[f"NewHope forward/{code}"], reference)]
        for what, code, theirs in (("packed C", "Swar", "0.755"), ("assembly", "Mips64", "0.462"))
    ]
    header = ["Table 4, over the reference C", "option", "his cycles", "our instructions"]
    return markdown(header, rows, "./dev bench mips64 transforms", labels=2)


def variants() -> str:
    ours, products = counts("variants"), ("multiplications", "shifts and additions")
    rows = [
        [merging, *(f"{ours[f'{merging}/{kind}']:,.0f}" for kind in products)]
        for merging in ("no merging", "pendulum", "blockwise, 3 layers")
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


def spread() -> str:
    command = "./dev kem rlwr-spread --seed 1"
    rows = [
        [interval, SPREADS[interval], sigma, predicted]
        for interval, _, sigma, predicted, *_ in columns_of(command)
    ]
    return markdown(["interval length", "Table 12 and Figure 22", "ours", "predicted"], rows, command)


TABLES = [
    Table("weenink-transform", transform),
    Table("weenink-variants", variants),
    Table("weenink-protocol", protocol),
    Table("weenink-mismatches", mismatches),
    Table("weenink-spread", spread),
]
