"""Draws ratios as an SVG bar chart."""

from html import escape
from typing import NamedTuple

COLOURS = ["#1f6fb2", "#e08a1e", "#3a9d5d", "#9356b0"]
LEFT, SCALE, TOP, BAR = 470, 220, 72, 10  # pixels; SCALE is the length of a ratio of 1
LONGEST = 1.6  # a longer bar is cut, and keeps its true label


class Bars(NamedTuple):
    work: str
    against: str
    ratios: list[float]  # one for each series


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def draw(title: str, series: list[str], rows: list[Bars]) -> str:
    pitch = BAR * len(series) + 8
    width, height = LEFT + int(SCALE * LONGEST) + 60, TOP + pitch * len(rows) + 12
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11" fill="#222">'
        ),
        box(0, 0, width, height, "#fff"),
        text(12, 22, title, 'font-size="14" font-weight="bold"'),
        text(LEFT + SCALE, TOP - 10, "the peer", 'text-anchor="middle"'),
        box(LEFT + SCALE, TOP - 6, 1, height - TOP, "#888"),
    ]
    for i, name in enumerate(series):
        parts += [box(12 + 160 * i, 36, BAR, BAR, COLOURS[i % len(COLOURS)]), text(28 + 160 * i, 45, name)]
    for index, row in enumerate(rows):
        y = TOP + pitch * index
        middle = y + BAR * len(series) / 2 + 4
        parts += [text(12, middle, row.work), text(280, middle, row.against, 'fill="#666"')]
        for i, ratio in enumerate(row.ratios):
            length = SCALE * min(ratio, LONGEST)
            parts.append(box(LEFT, y + BAR * i, length, BAR - 1, COLOURS[i % len(COLOURS)]))
            parts.append(text(LEFT + length + 4, y + BAR * i + 8, f"{ratio:.2f}", 'font-size="9"'))
    return "\n".join([*parts, "</svg>\n"])
