"""Scott, "A note on the implementation of the Number Theoretic Transform"."""

from tables import Table, json_of, markdown, number, ratio, rows_of

# Tables 1 and 2: cycles of the naive, constant-time and lazy methods, forward and inverse.
CORTEX_A53 = {
    12289: ((161701, 127879), (102306, 91223), (74174, 78108)),
    8383489: ((96369, 74126), (48478, 43273), (35537, 39784)),
    16760833: ((196473, 133014), (102208, 91059), (74206, 84088)),
}
CORE_I5 = {
    12289: ((70327, 46997), (47017, 42424), (34300, 35110)),
    8383489: ((37455, 23350), (21891, 19587), (15863, 16703)),
    16760833: ((71800, 51446), (47392, 43160), (35165, 37655)),
}
DEGREES = {12289: 1024, 8383489: 512, 16760833: 1024}


def times() -> str:
    command = "./dev bench reducers_papers scott"
    ours = rows_of(command, "name")
    rows = [
        [q, f"{method}, {way}"]
        + [ratio(table[q][slow][i], table[q][2][i]) for table in (CORTEX_A53, CORE_I5)]
        + [ratio(number(ours[f"scott/{q}/{method}/{way}"]["ratio"]))]
        for q in DEGREES
        for slow, method in enumerate(("naive", "eager"))
        for i, way in enumerate(("forward", "inverse"))
    ]
    return markdown(
        ["q", "over the lazy method's time", "Table 1, Cortex-A53", "Table 2, Core i5", "ours"],
        rows,
        command,
        labels=2,
    )


def excesses() -> str:
    rows = []
    for q, n in DEGREES.items():
        answer = json_of(f"./dev explain {q} {n} --scott")
        for way in ("forward", "inverse"):
            layers = [layer for layer in answer["layers"] if layer["stage"] == way]
            rows.append(
                [f"{q}, {n}", way, answer["L"] if way == "inverse" else ""]
                + [max(layer["excess"] for layer in layers), sum(layer["reductions"] for layer in layers)]
                + [
                    ratio(max(layer["our_excess"] for layer in layers)),
                    sum(layer["our_reductions"] for layer in layers),
                ]
            )
    header = [
        "q, n",
        "transform",
        "his L",
        "his largest excess",
        "his reductions",
        "our largest",
        "our reductions",
    ]
    return markdown(header, rows, "./dev explain Q N --scott", labels=2)


TABLES = [Table("scott-times", times, timed=True), Table("scott-excesses", excesses)]
