"""Reruns the result tables of the five papers, and rewrites them in docs/papers.md."""

import argparse
import re
import sys
from pathlib import Path

import chung
import dai_whyte_zhang
import longa_naehrig
import scott
import weenink
from tables import ROOT, Table, machine

PAPERS = {
    "longa-naehrig": longa_naehrig.TABLES,
    "scott": scott.TABLES,
    "chung": chung.TABLES,
    "dai-whyte-zhang": dai_whyte_zhang.TABLES,
    "weenink": weenink.TABLES,
}


def paper_named(text: str) -> str:
    """Any of its name's words will do, in either case."""
    words = set(re.findall(r"[a-z]+", text.lower())) - {"and", "et", "al"}
    for name in PAPERS:
        if words and words <= set(name.split("-")):
            return name
    raise argparse.ArgumentTypeError(f"no paper is named '{text}'; there are: {' '.join(PAPERS)}")


def place_of(table: Table, page: Path) -> re.Match[str]:
    begin, end = f"<!-- begin: {table.name} -->", f"<!-- end: {table.name} -->"
    if place := re.search(f"(?s){begin}\n(.*){end}", page.read_text(encoding="utf-8")):
        return place
    sys.exit(f"ntt: {page} must hold the line {begin} and, after it, {end}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev papers", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        type=paper_named,
        metavar="NAME",
        help=f"some of: {' '.join(PAPERS)}; default: all",
    )
    parser.add_argument(
        "--only", choices=["timed", "counted"], help="the tables that need a quiet machine, or the others"
    )
    parser.add_argument("--page", type=Path, default=ROOT / "docs/papers.md", help="the file to rewrite")
    options = parser.parse_args()
    if not options.page.is_file():
        parser.error(f"{options.page} is not a file")

    tables = [table for name, some in PAPERS.items() if name in (options.names or PAPERS) for table in some]
    tables = [table for table in tables if options.only in (None, "timed" if table.timed else "counted")]
    if not tables:
        parser.error(f"there is no {options.only} table in {' or '.join(options.names)}")
    for table in tables:
        place_of(table, options.page)  # before any long run
    for table in tables:
        text = table.make() + (machine() if table.timed else "")
        print(text, flush=True)
        place = place_of(table, options.page)
        options.page.write_text(
            place.string[: place.start(1)] + text + place.string[place.end(1) :], encoding="utf-8"
        )
    print(f"rewrote {len(tables)} of the tables in {options.page}")


if __name__ == "__main__":
    main()
