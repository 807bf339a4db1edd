"""Writes the library as one header that needs only the standard library.

A header that needs another library is left out, unless its macro is defined before the whole is included.
"""

import argparse
import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
INCLUDE = ROOT / "include"
OPTIONAL = {"format.hpp": "NTT_WITH_FMT", "simd.hpp": "NTT_WITH_XSIMD"}
OWN_INCLUDE = re.compile(r'\s*#\s*include\s*(?:<(ntt/.+?)>|"(.+?)")')
OPENS, CLOSES = re.compile(r"\s*#\s*if"), re.compile(r"\s*#\s*endif")


def expand(header: Path, seen: set[Path]) -> list[str]:
    """The header's lines, with the library's own headers pasted in where they are first needed.

    What is pasted under an #if may not take effect, so it is forgotten at the #endif, and pasted again if
    it is needed later. A guard on each copy lets only the first active one count.
    """
    if header in seen:
        return []
    lines = header.read_text().splitlines()
    once = "#pragma once" in lines
    if once:
        seen.add(header)
    scopes, out = [seen], []
    for line in lines:
        if OPENS.match(line):
            scopes.append(set(scopes[-1]))
        elif re.match(r"\s*#\s*el", line):
            scopes[-1] = set(scopes[-2])
        elif CLOSES.match(line):
            scopes.pop()
        if match := OWN_INCLUDE.match(line):
            out += expand(find(match[1] or match[2], header), scopes[-1])
        elif line != "#pragma once":
            out.append(line)
    name = header.relative_to(INCLUDE).as_posix()
    guard = re.sub(r"\W", "_", name).upper()
    return [f"#ifndef {guard}", f"#define {guard}", *out, f"#endif  // {name}"] if once else out


def find(name: str, includer: Path) -> Path:
    for folder in (includer.parent, INCLUDE):
        if (folder / name).is_file():
            return (folder / name).resolve()
    sys.exit(f"{includer} includes {name}, which does not exist")


def amalgamate() -> str:
    library = INCLUDE / "ntt"
    lines = [f"// {line}".rstrip() for line in (ROOT / "LICENSE").read_text().splitlines()]
    lines += [
        "//",
        "// Made by `./dev amalgamate`. Define NTT_WITH_FMT for the fmt formatters, and NTT_WITH_XSIMD for Simd.",
    ]
    seen: set[Path] = set()
    for header in [
        library / "ntt.hpp",
        *sorted(library.glob("*.hpp")),
        *sorted(library.glob("schemes/*.hpp")),
    ]:
        if header.name not in OPTIONAL:
            lines += expand(header, seen)
    for name, macro in OPTIONAL.items():
        lines += [f"#ifdef {macro}", *expand(library / name, set(seen)), "#endif"]
    return "\n".join([*lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev amalgamate", description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default=ROOT / "build/ntt.hpp", help="default: build/ntt.hpp"
    )
    output = parser.parse_args().file
    text = amalgamate()
    # The first lines are the licence and our notice, so they tell our own output from somebody's file.
    if (
        output.is_file()
        and output.stat().st_size
        and "./dev amalgamate" not in output.read_text(errors="replace")[:4096]
    ):
        parser.error(f"{output} exists, and was not made by this command")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(text)
    except OSError as error:
        sys.exit(f"cannot write {output}: {error.strerror}")
    print(f"wrote {os.path.relpath(output)} ({len(text) // 1024} KiB)", file=sys.stderr)


if __name__ == "__main__":
    main()
