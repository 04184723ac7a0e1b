"""Prints a chart, as SVG, of the first table in docs/benchmarks.md."""

import math
import re
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/benchmarks.md"
LEFT, OCTAVE, ROW, TOP, WIDTH = 270, 116, 34, 44, 780  # pixels
LEAST, MOST = 1, 16  # ratios at the ends of the axis
USUAL, TENFOLD, TARGET = "#3a7cb8", "#9cc7e8", "#db444c"


def x_of(ratio: float) -> float:
    return round(LEFT + OCTAVE * math.log2(ratio / LEAST), 1)


def text(x: float, y: float, words: str, anchor: str = "start", color: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{color}">{words}</text>'


def box(x: float, y: float, width: float, height: float, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{color}"/>'


def row(y: int, cells: list[str]) -> list[str]:
    name, _, peer, _, usual, tenfold, target = cells
    parts = [text(LEFT - 12, y + 16, f"{name.strip('`')} / {peer}", "end")]
    for down, figure, color in ((0, usual, USUAL), (12, tenfold, TENFOLD)):
        ratio = float(figure.split()[0])
        ends = sorted((x_of(1), x_of(ratio)))
        parts += [box(ends[0], y + down, ends[1] - ends[0], 11, color),
                  text(max(ends[1], x_of(float(target))) + 6, y + down + 10, f"{ratio:g}")]
    return [*parts, box(x_of(float(target)) - 1, y - 2, 2, 27, TARGET)]


def main() -> None:
    table = re.findall(r"(?:^\|.*\n)+", PAGE.read_text("utf-8"), re.MULTILINE)[0]
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    bottom = TOP + ROW * len(rows)
    parts = [box(0, 0, WIDTH, bottom + 44, "#fff"),
             text(LEFT, 22, "at the usual count", color=USUAL),
             text(LEFT + 140, 22, "at ten times that", color="#6fa8d4"),
             text(LEFT + 270, 22, "target", color=TARGET),
             text(x_of(3), bottom + 34, "times as fast as the peer", "middle")]
    for octave in range(round(math.log2(MOST / LEAST)) + 1):
        ratio = LEAST * 2 ** octave
        parts += [box(x_of(ratio), TOP - 8, 1, bottom - TOP + 6, "#ddd"),
                  text(x_of(ratio), bottom + 14, f"{ratio:g}", "middle")]
    for index, cells in enumerate(rows):
        parts += row(TOP + ROW * index, cells)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 44}" '
          'font-family="sans-serif" font-size="12">', *parts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
