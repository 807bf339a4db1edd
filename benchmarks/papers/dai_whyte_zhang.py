"""Dai, Whyte and Zhang, "Optimizing polynomial convolution for NTRUEncrypt"."""

from tables import Table, markdown, rows_of

# Table 1: the share of polynomial arithmetic in the reference code.
SHARES = {"generate": "93.6%", "encapsulate": "77.4%", "decapsulate": "88.8%"}


def products() -> str:
    command = "./dev bench toom"
    ours = rows_of(command, "name")
    rows = [
        ["with AVX2", "2.23", ours["toom/karatsuba"]["ratio"]],
        ["without", "1.6", ours["toom/karatsuba-scalar"]["ratio"]],
    ]
    return markdown(["Table 4: Karatsuba's time over Toom's", "the paper's", "ours"], rows, command)


def shares() -> str:
    command = "./dev bench protocols ntruencrypt743"
    ours = rows_of(command, "step")
    rows = [[step, theirs, ours[step]["share"]] for step, theirs in SHARES.items()]
    return markdown(["Table 1: the share of time in the ring", "the reference code", "ours"], rows, command)


TABLES = [Table("dai-products", products, timed=True), Table("dai-shares", shares, timed=True)]
