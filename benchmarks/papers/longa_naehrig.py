"""Longa and Naehrig, "Speeding up the Number Theoretic Transform for Faster Ideal Lattice-Based Cryptography"."""

from tables import Table, json_of, markdown, number, ratio, rows_of


def times() -> str:
    commands = [
        "./dev bench reducers_papers kred",
        "./dev bench newhope kred",
        "./dev bench protocols newhope/",
    ]
    scalar, avx2 = rows_of(commands[0], "name"), rows_of(commands[1], "name")
    steps = rows_of(commands[2], "protocol", "step").values()
    montgomery, kred = (
        sum(number(row["whole us"]) for row in steps if row["protocol"] == f"newhope-{reducer}")
        for reducer in ("montgomery", "kred")
    )
    rows = [
        [
            f"scalar {way}: eager Montgomery over K-RED",
            theirs,
            scalar[f"kred/12289/eager-montgomery/{way}"]["ratio"],
        ]
        for way, theirs in (("forward", "1.84"), ("inverse", "1.88"))
    ]
    rows.append(["a key exchange in vector code: Montgomery over K-RED", "1.21", ratio(montgomery, kred)])
    rows.append(
        ["a product on AVX2: our K-RED over their assembly", "", ratio(number(avx2["newhope/kred"]["ratio"]))]
    )
    return markdown(["time", "the paper's", "ours"], rows, *commands)


def reductions() -> str:
    rows: list[list[object]] = [["the paper's Algorithms 3 and 4", "int32", 1024, 1024]]
    for arch in ("scalar", "avx2"):
        plan = json_of(f"./dev explain 12289 1024 --reducer kred --arch {arch}")
        rows.append(
            [f"ours on {arch}", plan["word"], plan["forward"]["reductions"], plan["inverse"]["reductions"]]
        )
    header = ["extra reductions, in coefficients", "word", "forward", "inverse"]
    return markdown(header, rows, "./dev explain 12289 1024 --reducer kred --arch ARCH", labels=2)


TABLES = [Table("kred-times", times, timed=True), Table("kred-reductions", reductions)]
