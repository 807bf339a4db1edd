"""Chung et al., "NTT Multiplication for NTT-unfriendly Rings"."""

from tables import Table, markdown, number, ratio, rows_of, thousands

STEPS = ("generate", "encapsulate", "decapsulate")

# Tables 5, 7 and 9: thousands of cycles on the Cortex-M4, by the names of `./dev bench m4`.
M4_PRODUCTS = {
    "LightSaber matrix by vector": 66,
    "Saber matrix by vector": 125,
    "FireSaber matrix by vector": 205,
    "LightSaber inner product": 41,
    "Saber inner product": 57,
    "FireSaber inner product": 73,
    "NTRU 509": 101,
    "NTRU 677": 156,
    "NTRU 701": 156,
    "NTRU 821": 199,
    "LAC 512": 65,
    "LAC 1024": 131,
}

# Tables 6, 8 and 10: the same for each step of the CCA schemes.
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
SABER_AVX2 = {
    "matvec2": (5215, 7002),
    "matvec3": (9579, 14145),
    "matvec4": (14959, 24342),
    "dot2": (2125, 4016),
    "dot3": (2706, 5977),
    "dot4": (3278, 8040),
}
NTRU_AVX2 = {509: (8540, 6643), 677: (10373, 11103), 701: (10373, 11242), 821: (13247, 15507)}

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


def m4_products() -> str:
    command = "./dev bench m4 'Saber matrix' 'Saber inner' 'NTRU ' LAC"
    ours = {name: number(row["cycles"]) for name, row in rows_of(command, "work").items()}
    rows = [
        [name, f"{theirs}k", thousands(ours[name]), ratio(ours[name], 1000 * theirs)]
        for name, theirs in M4_PRODUCTS.items()
    ]
    return markdown(["Tables 5, 7 and 9", "their cycles", "our modelled cycles", "ratio"], rows, command)


def m4_schemes() -> str:
    command = "python3 examples/firmware/kem/run.py --costs all"
    ours = rows_of(command, "protocol", "step")
    rows = [
        [name, " / ".join(f"{count:,}k" for count in theirs)]
        + [
            " / ".join(thousands(number(ours[f"{name}/{step}"][column])) for step in STEPS)
            for column in ("instructions", "in the ring")
        ]
        for name, theirs in M4_SCHEMES.items()
    ]
    return markdown(
        ["Tables 6, 8 and 10", "their cycles", "our instructions", "of those, in the ring"], rows, command
    )


def avx2_products() -> str:
    commands = ["./dev bench saber", "./dev bench ntru"]
    saber, ntru = (rows_of(command, "name") for command in commands)
    rows = [
        [saber[f"saber/{name}"]["work"], ratio(*theirs), ratio(number(saber[f"saber/{name}"]["ratio"])), ""]
        for name, theirs in SABER_AVX2.items()
    ]
    rows += [
        [
            f"NTRU {n}",
            ratio(*theirs),
            *(ratio(number(ntru[f"ntru/{n}/{method}"]["ratio"])) for method in ("transform", "toom")),
        ]
        for n, theirs in NTRU_AVX2.items()
    ]
    return markdown(
        ["Tables 5 and 7, over the scheme's own Toom-Cook", "their transform", "our transform", "our Toom"],
        rows,
        *commands,
    )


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


def avx2_lac() -> str:
    command = "./dev bench lac"
    ours = rows_of(command, "name")
    rows = [
        [f"LAC {n}", theirs, ours[f"lac/{n}"]["ours"]] for n, theirs in ((512, "4,552"), (1024, "10,119"))
    ]
    return markdown(["Table 9", "their cycles on Skylake", "our time"], rows, command)


def twisting() -> str:
    command = "./dev bench twisting"
    rows = [
        [name.split("/")[1], *(row[side].split()[1] for side in ("against", "work")), row["ratio"]]
        for name, row in rows_of(command, "name").items()
    ]
    header = ["q", "vector products, reducing", "twisting", "time, twisting over reducing"]
    return markdown(header, rows, command)


TABLES = [
    Table("chung-m4-products", m4_products),
    Table("chung-m4-schemes", m4_schemes),
    Table("chung-avx2-products", avx2_products, timed=True),
    Table("chung-avx2-lac", avx2_lac, timed=True),
    Table("chung-avx2-schemes", avx2_schemes, timed=True),
    Table("chung-twisting", twisting, timed=True),
]
