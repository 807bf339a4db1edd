"""Histograms and scatter plots as SVG, in panels of one size."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import quantiles

WIDTH, HEIGHT = 320, 110  # of a panel's data
LEFT, TOP, GAP = 70, 30, 30  # around it
COLOURS = ("#0072b2", "#d55e00", "#009e73")


def text(x: float, y: float, words: object, anchor: str = "middle", colour: str = "black") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>\n'


def frame(title: str, across: tuple[float, float], up: tuple[float, float]) -> str:
    """Axes, with the numbers at their ends."""
    return (
        f'<path d="M0 0V{HEIGHT}H{WIDTH}" fill="none" stroke="gray"/>\n'
        + text(WIDTH / 2, -10, title)
        + text(0, HEIGHT + 14, f"{across[0]:,g}", "start")
        + text(WIDTH, HEIGHT + 14, f"{across[1]:,g}", "end")
        + text(-4, HEIGHT, f"{up[0]:,g}", "end")
        + text(-4, 10, f"{up[1]:,g}", "end")
    )


def bars(title: str, counts: Mapping[int, int]) -> str:
    low, high, fullest = min(counts), max(counts), max(counts.values())
    step = min((b - a for a, b in pairwise(sorted(counts))), default=1)
    scale = WIDTH / (high - low + step)
    path = "".join(
        f"M{(place - low + step / 2) * scale:.1f} {HEIGHT}v{-HEIGHT * count / fullest:.1f}"
        for place, count in sorted(counts.items())
    )
    return frame(title, (low, high), (0, fullest)) + (
        f'<path d="{path}" stroke="{COLOURS[0]}" stroke-width="{0.85 * step * scale:.1f}"/>\n'
    )


def scatter(title: str, series: Mapping[str, Sequence[float]]) -> str:
    """Each series in order, with a dot for each pixel that it meets. The highest 1% are left out."""
    everything = [value for values in series.values() for value in values]
    low, high = min(everything), quantiles(everything, n=100)[-1]
    count = max(map(len, series.values()))
    panel = frame(title, (1, count), (round(low, 2), round(high, 2)))
    for index, (name, values) in enumerate(series.items()):
        dots = {
            (WIDTH * i // count, round(HEIGHT * (high - value) / (high - low)))
            for i, value in enumerate(values)
            if value <= high
        }
        path = "".join(f"M{x} {y}h1" for x, y in sorted(dots))
        panel += f'<path d="{path}" stroke="{COLOURS[index]}" stroke-opacity="0.6"/>\n'
        panel += text(WIDTH * (0.2 + 0.27 * index), HEIGHT + 14, name, colour=COLOURS[index])
    return panel


def page(panels: Iterable[str]) -> str:
    """Two panels to a row."""
    across, down = LEFT + WIDTH + GAP, TOP + HEIGHT + GAP
    placed = [
        f'<g transform="translate({LEFT + i % 2 * across} {TOP + i // 2 * down})">\n{panel}</g>\n'
        for i, panel in enumerate(panels)
    ]
    size = f'width="{2 * across}" height="{(len(placed) + 1) // 2 * down}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">\n'
        f'<rect {size} fill="white"/>\n{"".join(placed)}</svg>\n'
    )
