#!/usr/bin/env python3
"""Times isoscope's CPU evaluation of three presets at 512 samples an axis beside NumPy.

NumPy gets its best case: float32, open grids that broadcast, so that a function of one coordinate
is computed once, and slabs that stay in the cache, written into memory that is there. It runs on
one thread, so the table also gives isoscope on one.

Needs: pip install numpy
"""

import json
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from comparison import Floats, argument_parser, median_milliseconds, note, rows_of_isoscope

SIDE = 512
# The rows of one slice that a slab has.
SLAB = 64

Formula = Callable[[Floats, Floats, Floats], Floats]


def gyroid(x: Floats, y: Floats, z: Floats) -> Floats:
    x, y, z = (np.float32(2 * np.pi) * c for c in (x, y, z))
    result: Floats = np.sin(x) * np.cos(y) + (np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x))
    return result


def tangle(x: Floats, y: Floats, z: Floats) -> Floats:
    x, y, z = (9 * c * c for c in (x, y, z))
    result: Floats = 0.2 * (x * x + y * y + z * z - 5 * (x + y + z) + 11.8) + 0.5
    return result


def mandelbulb(x: Floats, y: Floats, z: Floats) -> Floats:
    a, b, c = x, y, z
    r = np.sqrt(a * a + b * b + c * c)
    slope = np.ones_like(r)
    for _ in range(4):
        goes = r < 2
        m = r**7
        up = 8 * np.arctan2(np.sqrt(a * a + b * b), c)
        turn = 8 * np.arctan2(b, a)
        s = m * r * np.sin(up)
        a = np.where(goes, x + s * np.cos(turn), a)
        b = np.where(goes, y + s * np.sin(turn), b)
        c = np.where(goes, z + m * r * np.cos(up), c)
        slope = np.where(goes, 8 * m * slope + 1, slope)
        r = np.sqrt(a * a + b * b + c * c)
    result: Floats = 0.5 * r * np.log(r + 1e-9) / slope
    return result


# With the ends of their bounds.
FORMULAS: dict[str, tuple[Formula, float, float]] = {
    "formula gyroid 512": (gyroid, 0, 8 * (SIDE - 1) / SIDE),
    "formula tangle 512": (tangle, -1, 1),
    "formula mandelbulb 512": (mandelbulb, -1.2, 1.2),
}


def time_numpy(name: str, repeats: int) -> float:
    formula, low, high = FORMULAS[name]
    axis = np.linspace(low, high, SIDE, dtype=np.float32)
    volume = np.ones((SIDE,) * 3, np.float32)

    def run() -> None:
        for k in range(SIDE):
            for j in range(0, SIDE, SLAB):
                volume[k, j : j + SLAB] = formula(axis, axis[j : j + SLAB, None], axis[k : k + 1])

    with np.errstate(all="ignore"):
        return median_milliseconds(run, repeats, warm_ups=0)


def main() -> None:
    options = argument_parser(__doc__, repeats=3).parse_args()
    cores = os.sched_getaffinity(0)
    rows = []
    for name in FORMULAS:
        if options.only not in name:
            continue
        note(f"Timing {name}")
        row: dict[str, Any] = {"workload": name}
        for column, allowed in (("isoscope", cores), ("one_thread", {min(cores)})):
            os.sched_setaffinity(0, allowed)
            row[column] = rows_of_isoscope(options, "cpu", name)[1][0]["evaluate_ms"]
        row["numpy"] = time_numpy(name, options.repeats)
        rows.append(row)
    if options.json:
        print(json.dumps({"threads": len(cores), "numpy": np.__version__, "rows": rows}, indent=2))
        return
    print(f"| Milliseconds | isoscope, {len(cores)} threads | One | NumPy {np.__version__} |")
    print("|---|--:|--:|--:|")
    for row in rows:
        print("| {workload} | {isoscope:.0f} | {one_thread:.0f} | {numpy:.0f} |".format(**row))


if __name__ == "__main__":
    main()
