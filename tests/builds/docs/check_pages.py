"""Checks the manual against the tree.

usage: check_pages.py links | assumptions
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
HEADERS = ROOT / "include/ntt"


def prose_of(page: Path) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.+)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links() -> list[str]:
    faults = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = re.sub(r"`[^`\n]*`", "", prose_of(page))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                faults.append(f"{page.name} links to {path}#{anchor}, which is not there")
    return faults


def unlisted_assumptions() -> list[str]:
    """docs/proof.md names each header that calls `assume`, and each class that derives from `Trusted`."""
    classes, uses = (ROOT / "docs/proof.md").read_text().split("### Every use of `assume`")
    listed = set(re.findall(r"`([\w/]+\.hpp)`", uses.split("\n## ")[0]))
    texts = {path.relative_to(HEADERS).as_posix(): path.read_text() for path in HEADERS.rglob("*.hpp")}
    assuming = {name for name, text in texts.items() if re.search(r"\bassume<", text)}
    derived = re.compile(r"(?m)^(?:class|struct) (\w+) : (?:\w+ )?(?:Trusted|Math) \{")
    trusted = {name for text in texts.values() for name in derived.findall(text)}
    missing = (assuming - listed) | {name for name in trusted if f"| `{name}`" not in classes}
    return [f"docs/proof.md lacks {name}" for name in sorted(missing)] + [
        f"docs/proof.md lists {name}, which assumes nothing" for name in sorted(listed - assuming)
    ]


if __name__ == "__main__":
    found = {"links": broken_links, "assumptions": unlisted_assumptions}[sys.argv[1]]()
    print("\n".join(found) or "as documented")
    sys.exit(1 if found else 0)
