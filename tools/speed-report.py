#!/usr/bin/env python3
"""speed-report.py BENCH [PART...]: runs the benchmark, and rewrites those tables of docs/performance.md, or all.

The parts are scenes (with the chart), threads, sweep and features. Run it on an idle machine with AVX-512.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable

Row = dict[str, Any]
DOCS = Path(__file__).resolve().parent.parent / "docs"
WIDTHS = {"avx512": "AVX-512", "avx2": "AVX2", "sse2": "SSE2"}
# The kernels were tuned on seed 1.
SEEDS = (101, 102, 103)


def run(bench: str, *arguments: str, isa: str = "avx512", threads: int = 1) -> list[Row]:
    settings = {**os.environ, "TILEBEAM_ISA": isa, "TILEBEAM_THREADS": str(threads)}
    output = subprocess.run([bench, "--json", *arguments], env=settings, check=True, stdout=subprocess.PIPE, text=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def ratio(value: float) -> str:
    return f"{value:.2f}×" if value >= 0.1 else f"1/{1 / value:,.0f} of"


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [head, ["---"] * len(head), *rows])


def speed_up(row: Row) -> float:
    return float(min(row["us"]["sdl2"], row["us"]["pixman"]) / row["us"]["tilebeam"])


def chart(by_width: dict[str, list[Row]]) -> str:
    left, scale, step, colors = 80, 24, 40, ("#1f5fa8", "#5b9bd9", "#b4d0ec")
    count = len(by_width["avx512"])
    bottom = 40 + step * count
    parts = [f'<rect width="760" height="{bottom + 30}" fill="#fff"/>']
    for times in (1, 2, 5, 10, 15, 20, 25):
        x = left + times * scale
        parts.append(f'<path d="M{x} 34V{bottom}" stroke="#ddd"/><text x="{x - 8}" y="{bottom + 16}">{times}×</text>')
    parts.append('<text x="8" y="20">Times as fast as the faster of SDL2 and pixman, on one thread</text>')
    for place, (isa, rows) in enumerate(by_width.items()):
        parts.append(f'<rect x="{480 + 90 * place}" y="10" width="11" height="11" fill="{colors[place]}"/>')
        parts.append(f'<text x="{496 + 90 * place}" y="20">{WIDTHS[isa]}</text>')
        for index, row in enumerate(rows):
            y, width = 40 + step * index + 11 * place, round(speed_up(row) * scale)
            parts.append(f'<rect x="{left}" y="{y}" width="{width}" height="10" fill="{colors[place]}"/>')
            parts.append(f'<text x="{left + width + 4}" y="{y + 9}" font-size="10">{speed_up(row):.1f}</text>')
            if place == 1:
                parts.append(f'<text x="8" y="{y + 9}">{row["scene"]}</text>')
    size = f'width="760" height="{bottom + 30}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])


def scenes(bench: str) -> str:
    by_width = {}
    for isa in WIDTHS:
        runs = [run(bench, "--seed", str(seed), isa=isa) for seed in SEEDS]
        by_width[isa] = [sorted(rows, key=speed_up)[len(SEEDS) // 2] for rows in zip(*runs)]
    (DOCS / "pictures" / "speed.svg").write_text(chart(by_width), encoding="utf-8")
    rows = [
        [f"`{row['scene']}`", figure(row["us"]["sdl2"]), figure(row["us"]["pixman"])]
        + [f"{figure(each['us']['tilebeam'])} (**{speed_up(each):.1f}×**)" for each in (row, *narrower)]
        + [figure(row["floor_us"]), f"{row['peak_bytes'] // 1024:,}"]
        for row, *narrower in zip(*by_width.values())
    ]
    return table(["Scene", "SDL2", "pixman", *WIDTHS.values(), "`memcpy`", "Peak KiB"], rows)


def threads(bench: str) -> str:
    def time(scene: str, count: int) -> float:
        runs = [run(bench, "--alone", "--scene", scene, "--seed", str(seed), threads=count) for seed in SEEDS]
        return float(min(rows[0]["us"]["tilebeam"] for rows in runs))

    times = {scene: (time(scene, 1), time(scene, 2)) for scene in ("console", "swarm", "hd32", "affine", "smooth")}
    rows = [[f"`{scene}`", figure(one), figure(two), f"{one / two:.2f}×"] for scene, (one, two) in times.items()]
    return table(["Scene", "One thread", "Two", "Gain"], rows)


def sweep(bench: str) -> str:
    columns = [run(bench, "--feature", "sweep", "--seed", str(SEEDS[0]), isa=isa) for isa in ("avx512", "avx2")]
    gains = [[f"{row['against_us'] / row['us']:.1f}×" for row in rows] for rows in columns]
    rows = [
        [columns[0][at]["input"].removesuffix(", 565"), *gains[0][at : at + 2], *gains[1][at : at + 2]]
        for at in range(0, len(gains[0]), 2)
    ]
    return table(["Case", "AVX-512, 565", "8888", "AVX2, 565", "8888"], rows)


def features(bench: str) -> str:
    usage = subprocess.run([bench, "--help"], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = []
    for name in usage.split("features:")[1].split():
        for row in run(bench, "--feature", name) if name != "sweep" else []:
            measured = figure(row["us"]) if "us" in row else f"{figure(row['value'])} {row['unit']}"
            against = f"{ratio(row['us'] / row['against_us'])} {row['against']}" if "against" in row else ""
            rows.append([row["feature"], row["input"], measured, against])
    return table(["Feature", "Input", "µs", "Time against"], rows)


def main(bench: str, *wanted: str) -> None:
    parts: list[Callable[[str], str]] = [scenes, threads, sweep, features]
    page = DOCS / "performance.md"
    for part in parts:
        if not wanted or part.__name__ in wanted:
            mark, made = f"<!-- {part.__name__} -->\n", part(bench)
            text = re.sub(f"{mark}(\\|.*\n)*", lambda _: mark + made, page.read_text(encoding="utf-8"))
            page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
