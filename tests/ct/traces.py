"""Compares the paths that a probe takes through the code on different secrets, as qemu logs them.

qemu logs the address of each block of straight-line code that it runs, so equal logs mean equal sequences of
instructions. Runs are compared only if they released the same verdicts.
"""

import os
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cells import Target

RUNS = 5  # for each probe; see main.cpp


@dataclass
class Run:
    verdicts: list[bool]
    blocks: list[int]


def addresses(log: Iterable[bytes]) -> Iterator[int]:
    """A line reads `Trace 0: host [base/address/flags/flags]`. One that starts `Stopped` takes it back."""
    pending = None
    for line in log:
        if line.startswith(b"Trace"):
            if pending is not None:
                yield pending
            pending = int(line.split(b"/", 2)[1], 16)
        elif line.startswith(b"Stopped"):
            pending = None


def cut(log: Iterable[bytes], markers: dict[int, str]) -> Iterator[Run]:
    """The stretches from ct_begin to ct_end."""
    run = None
    for address in addresses(log):
        marker = markers.get(address)
        if marker == "ct_begin":
            run = Run([], [])
        elif run is None:
            continue
        elif marker is None:
            run.blocks.append(address)
        elif marker == "ct_end":
            yield run
            run = None
        else:
            run.verdicts.append(marker == "ct_yes")


def difference(runs: list[Run]) -> int | None:
    """The last block that two runs share before they part, if any do."""
    first: dict[tuple[bool, ...], list[int]] = {}
    for run in runs:
        model = first.setdefault(tuple(run.verdicts), run.blocks)
        if model != run.blocks:
            pairs = enumerate(zip(model, run.blocks, strict=False))
            return model[next((i for i, (a, b) in pairs if a != b), 0) - 1]
    if len(first) == len(runs) or not all(first.values()):
        raise RuntimeError("the traces leave nothing to compare")
    return None


def markers_of(nm: str, program: Path) -> dict[int, str]:
    table = subprocess.run([nm, program], check=True, capture_output=True, text=True).stdout
    return {
        int(fields[0], 16): fields[2]
        for fields in map(str.split, table.splitlines())
        if fields[-1] in ("ct_begin", "ct_end", "ct_yes", "ct_no")
    }


def trace(target: Target, program: Path) -> tuple[str, list[int | None]]:
    """The program's output, and the `difference` of each probe in turn."""
    markers = markers_of(target.tool("nm"), program)
    # Each line of the log would end in a function's name, and those run to kilobytes.
    stripped = program.with_suffix(".stripped")
    subprocess.run([target.tool("strip"), program, "-o", stripped], check=True)

    reader, writer = os.pipe()
    command = [
        *target.emulator,
        "-d",
        "exec,nochain",
        "-D",
        f"/dev/fd/{writer}",
        *target.loader,
        str(stripped),
    ]
    differences = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        pass_fds=[writer],
    ) as emulator:
        os.close(writer)
        with open(reader, "rb") as log:
            runs = []
            for run in cut(log, markers):
                runs.append(run)
                if len(runs) == RUNS:
                    differences.append(difference(runs))
                    runs = []
        output, errors = emulator.communicate()
    if emulator.returncode != 0:
        raise RuntimeError(f"{program} ended with status {emulator.returncode}\n{errors}")
    return output, differences
