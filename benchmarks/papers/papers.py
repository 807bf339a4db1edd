"""Reruns the experiments of the five papers, and rewrites the tables and plots of docs/papers.md."""

import argparse
import re
import sys
from pathlib import Path

import chung
import dai_whyte_zhang
import longa_naehrig
import scott
import weenink
from tables import ROOT, Headline, Paper, Plot, Table, machine

PAPERS = {
    "longa-naehrig": longa_naehrig.PAPER,
    "scott": scott.PAPER,
    "chung": chung.PAPER,
    "dai-whyte-zhang": dai_whyte_zhang.PAPER,
    "weenink": weenink.PAPER,
}
Part = Headline | Table | Plot


def paper_named(text: str) -> str:
    """Any of its name's words will do, in either case."""
    words = set(re.findall(r"[a-z]+", text.lower())) - {"and", "et", "al"}
    for name in PAPERS:
        if words and words <= set(name.split("-")):
            return name
    raise argparse.ArgumentTypeError(f"no paper is named '{text}'; there are: {' '.join(PAPERS)}")


def place_of(part: Headline | Table, page: Path) -> re.Match[str]:
    """Its text is the match's first group."""
    if isinstance(part, Headline):
        wanted = f"a row with the claim '{part.claim}'"
        pattern = rf"(?m)^(\|[^|]*\| {re.escape(part.claim)} \|.*\n)"
    else:
        begin, end = f"<!-- begin: {part.name} -->", f"<!-- end: {part.name} -->"
        wanted, pattern = f"the line {begin} and, after it, {end}", f"(?s){begin}\n(.*){end}"
    return re.search(pattern, page.read_text(encoding="utf-8")) or sys.exit(f"ntt: {page} must hold {wanted}")


def rerun(paper: Paper, part: Part, page: Path) -> None:
    if isinstance(part, Plot):
        path = page.parent / "papers" / f"{part.name}.svg"
        drawing = part.draw()
        path.parent.mkdir(exist_ok=True)
        path.write_text(drawing, encoding="utf-8")
        print(f"drew {path}\n", flush=True)
        return
    if isinstance(part, Headline):
        anchor = re.sub(r"[^a-z -]", "", paper.title.lower()).replace(" ", "-")
        text = f"| [{paper.title}](#{anchor}) | {' | '.join(part.cells())} |\n"
    else:
        text = part.make() + (machine() if part.timed else "")
    print(text, flush=True)
    place = place_of(part, page)
    page.write_text(place.string[: place.start(1)] + text + place.string[place.end(1) :], encoding="utf-8")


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

    parts: list[tuple[Paper, Part]] = []
    for name in options.names or PAPERS:
        paper = PAPERS[name]
        of_paper: list[Part] = [*paper.tables, *paper.headlines, *paper.plots]
        parts += [
            (paper, part) for part in of_paper if options.only in (None, "timed" if part.timed else "counted")
        ]
    if not parts:
        parser.error(f"there is no {options.only} table in {' or '.join(options.names)}")
    for _, part in parts:
        if not isinstance(part, Plot):
            place_of(part, options.page)  # before any long run
    for paper, part in parts:
        rerun(paper, part, options.page)
    print(f"rewrote {len(parts)} of the figures of {options.page}")


if __name__ == "__main__":
    main()
