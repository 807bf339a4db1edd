"""Scott, "A note on the implementation of the Number Theoretic Transform"."""

from statistics import geometric_mean

from tables import Headline, Paper, Table, json_of, markdown, number, ratio, rows_of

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
TIMES = "./dev bench reducers_papers scott"
WAYS = ("forward", "inverse")


def eager_over_lazy() -> tuple[float, float]:
    ours = rows_of(TIMES, "name")
    return (
        geometric_mean(eager[i] / lazy[i] for _, eager, lazy in CORE_I5.values() for i in (0, 1)),
        geometric_mean(number(ours[f"scott/{q}/eager/{way}"]["ratio"]) for q in DEGREES for way in WAYS),
    )


def times() -> str:
    ours = rows_of(TIMES, "name")
    rows = [
        [q, f"{method}, {way}"]
        + [ratio(table[q][slow][i], table[q][2][i]) for table in (CORTEX_A53, CORE_I5)]
        + [ratio(number(ours[f"scott/{q}/{method}/{way}"]["ratio"]))]
        for q in DEGREES
        for slow, method in enumerate(("naive", "eager"))
        for i, way in enumerate(WAYS)
    ]
    rows += [
        [65537, f"Montgomery over Fermat, {way}", "", "", ours[f"scott/65537/montgomery/{way}"]["ratio"]]
        for way in WAYS
    ]
    return markdown(
        ["q", "over the lazy method's time", "Table 1, Cortex-A53", "Table 2, Core i5", "ours"],
        rows,
        TIMES,
        labels=2,
    )


def excesses() -> str:
    rows = []
    for q, n in DEGREES.items():
        answer = json_of(f"./dev explain {q} {n} --scott")
        for way in WAYS:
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
        "our largest excess",
        "our reductions",
    ]
    return markdown(header, rows, "./dev explain Q N --scott", labels=2)


PAPER = Paper(
    "Scott",
    [
        Headline(
            "A transform is faster if it drops every reduction that its excesses allow.",
            eager_over_lazy,
            timed=True,
        )
    ],
    [Table("scott-times", times, timed=True), Table("scott-excesses", excesses)],
)
