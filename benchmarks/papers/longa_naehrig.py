"""Longa and Naehrig, "Speeding up the Number Theoretic Transform for Faster Ideal Lattice-Based Cryptography"."""

from tables import Headline, Paper, Table, json_of, markdown, number, ratio, rows_of

EXCHANGE = "./dev bench exchange"


def whole_exchange() -> tuple[float, float]:
    return 1.44, number(rows_of(EXCHANGE, "name")["exchange/eager"]["ratio"])


def times() -> str:
    commands = ["./dev bench reducers_papers kred", EXCHANGE, "./dev bench protocols newhope/"]
    scalar = rows_of(commands[0], "name")
    steps = rows_of(commands[2], "protocol", "step").values()
    montgomery, kred = (
        sum(number(row["whole us"]) for row in steps if row["protocol"] == f"newhope-{reducer}")
        for reducer in ("montgomery", "kred")
    )
    rows = [
        [f"scalar {way}, eager Montgomery", theirs, scalar[f"kred/12289/eager-montgomery/{way}"]["ratio"]]
        for way, theirs in (("forward", "1.84"), ("inverse", "1.88"))
    ]
    rows += [
        ["scalar key exchange, lazy Montgomery", "", rows_of(EXCHANGE, "name")["exchange/lazy"]["ratio"]],
        ["key exchange in vector code, lazy Montgomery", "1.21", ratio(montgomery, kred)],
    ]
    return markdown(["time over K-RED's", "Table 1", "ours"], rows, *commands)


def reductions() -> str:
    rows: list[list[object]] = [["the paper's Algorithms 3 and 4", "int32", 1024, 1024]]
    for arch in ("scalar", "avx2"):
        plan = json_of(f"./dev explain 12289 1024 --reducer kred --layers 10 --arch {arch}")
        rows.append(
            [f"ours on {arch}", plan["word"], plan["forward"]["reductions"], plan["inverse"]["reductions"]]
        )
    header = ["extra reductions in ten layers, in coefficients", "word", "forward", "inverse"]
    return markdown(header, rows, "./dev explain 12289 1024 --reducer kred --layers 10 --arch ARCH", labels=2)


PAPER = Paper(
    "Longa and Naehrig",
    [
        Headline(
            "NewHope's key exchange in portable code is faster by K-RED than by Montgomery.",
            whole_exchange,
            timed=True,
        )
    ],
    [Table("kred-times", times, timed=True), Table("kred-reductions", reductions)],
)
