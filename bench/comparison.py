"""What the peer benchmarks share: the workloads, isoscope's own row, timing and the report."""

import argparse
import gzip
import json
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Samples = NDArray[np.float32 | np.uint8]

# Case tables settle ambiguous cells differently, but that moves a count by less than this.
TRIANGLE_TOLERANCE = 0.01


@dataclass(frozen=True)
class Shape:
    float_level: float
    byte_level: float
    byte_slope: float
    byte_intercept: float


SHAPES = {
    "tangle": Shape(0.2, 76.5, 64, 64),
    "gyroid": Shape(0.1, 136.5, 85, 127.5),
    "head": Shape(60.5, 60.5, 1, 0),
}


@dataclass(frozen=True)
class Workload:
    """A volume and a level of docs/performance.md."""

    shape: str
    side: int
    dtype: str

    @property
    def name(self) -> str:
        return f"{self.shape} {self.side} {self.dtype}"

    @property
    def level(self) -> float:
        shape = SHAPES[self.shape]
        return shape.byte_level if self.dtype == "uint8" else shape.float_level

    def samples(self, head: Path) -> Samples:
        """Indexed by z, y, x."""
        shape = SHAPES[self.shape]
        volume = np.empty((self.side,) * 3, self.dtype)
        for z, values in enumerate(self._slices(head)):
            if self.dtype == "uint8":
                volume[z] = np.rint(values * shape.byte_slope + shape.byte_intercept).clip(0, 255)
            else:
                volume[z] = values
        return volume

    def _slices(self, head: Path) -> Iterator[Floats]:
        if self.shape == "tangle":
            square = np.linspace(-3, 3, self.side).astype(np.float32) ** 2
            term = square * (square - 5)
            in_slice = np.add.outer(term, term)
            return (0.2 * (in_slice + of_z + 11.8) + 0.5 for of_z in term)
        if self.shape == "gyroid":
            angle = np.linspace(0, 16 * np.pi, self.side, endpoint=False)
            sin, cos = np.sin(angle).astype(np.float32), np.cos(angle).astype(np.float32)
            in_slice = np.outer(cos, sin)
            return (in_slice + sin[:, None] * cos[z] + sin[z] * cos for z in range(self.side))
        volume = read_head(head)
        for axis in (2, 1):
            volume = np.stack(list(resampled(np.moveaxis(volume, axis, 0), self.side)), axis)
        return resampled(volume, self.side)


def read_head(path: Path) -> Floats:
    """The samples of a gzipped, little-endian NIfTI-1 file of bytes, as ch2.nii.gz is."""
    try:
        data = gzip.decompress(path.read_bytes())
        x, y, z = struct.unpack_from("<3h", data, 42)
        if struct.unpack_from("<i66xh", data) != (348, 2):
            sys.exit(f"{path} is not NIfTI-1 of uint8; --head takes a copy of ch2.nii.gz")
        offset = int(struct.unpack_from("<f", data, 108)[0])
        return np.frombuffer(data, np.uint8, x * y * z, offset).reshape(z, y, x).astype(np.float32)
    except (OSError, EOFError, ValueError, struct.error) as error:
        sys.exit(f"cannot read {path}: {error}")


def resampled(layers: Floats, count: int) -> Iterator[Floats]:
    """`count` layers from the first to the last, by linear interpolation."""
    for place in np.linspace(0, len(layers) - 1, count):
        low, high = layers[int(place)], layers[min(int(place) + 1, len(layers) - 1)]
        yield low + (high - low) * np.float32(place % 1)


@dataclass(frozen=True)
class Timing:
    milliseconds: float
    triangles: int


@dataclass(frozen=True)
class Row:
    workload: str
    isoscope: Timing
    peers: dict[str, Timing]

    def speed_up(self, peer: str) -> float:
        return self.peers[peer].milliseconds / self.isoscope.milliseconds


def argument_parser(description: str, repeats: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    program = Path(__file__).resolve().parent.parent / "build" / "isoscope"
    head = "/usr/share/mricron/templates/ch2.nii.gz"
    add = parser.add_argument
    add("--isoscope", default=str(program), metavar="PATH", help="default: build/isoscope")
    add("--head", type=Path, default=head, metavar="FILE", help=f"default: {head}")
    add("--only", default="", metavar="TEXT", help="time the workloads whose names contain this")
    add("--repeats", type=int, default=repeats, help=f"timed runs of a peer; default: {repeats}")
    add("--json", action="store_true", help="print JSON in place of a Markdown table")
    return parser


def chosen_workloads(
    options: argparse.Namespace, sides: Sequence[int], dtypes: Sequence[str]
) -> list[Workload]:
    if options.repeats < 1:
        sys.exit("--repeats must be at least 1")
    every = [Workload(shape, side, dtype) for side in sides for dtype in dtypes for shape in SHAPES]
    chosen = [workload for workload in every if options.only in workload.name]
    if not chosen:
        sys.exit(f'no workload matches "{options.only}"; their names are like "{every[0].name}"')
    if any(workload.shape == "head" for workload in chosen) and not options.head.is_file():
        sys.exit(f"{options.head} is missing: install mricron-data, or give --head FILE")
    return chosen


def rows_of_isoscope(options: argparse.Namespace, backend: str, name: str) -> tuple[str, list[Any]]:
    """The device that isoscope names, and its rows for the workloads with `name` in theirs."""
    command = [options.isoscope, "bench", "--backend", backend, "--extractor", "bitplane"]
    command += ["--no-frame", "--json", "--only", name, "--head", str(options.head)]
    try:
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    except OSError as error:
        sys.exit(f"cannot run isoscope: {error}; build it, or give --isoscope PATH")
    except subprocess.CalledProcessError as error:
        sys.exit(f"isoscope failed on {name}, with status {error.returncode}")
    return result["device"], result["rows"]


def time_isoscope(options: argparse.Namespace, backend: str, name: str) -> tuple[str, Timing]:
    """The device that isoscope names, and its cold extraction of a workload."""
    device, rows = rows_of_isoscope(options, backend, name)
    for row in rows:
        if row["workload"] == name and row["extractor"] == "bitplane":
            return device, Timing(row["cold_ms"], row["triangles"])
    sys.exit(f"isoscope did not time {name}")


def median_milliseconds(run: Callable[[], object], repeats: int, warm_ups: int) -> float:
    """By the wall clock. `run` returns with its work complete."""
    times = []
    for _ in range(warm_ups + repeats):
        start = time.perf_counter()
        run()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[warm_ups:])


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def markdown_table(rows: Sequence[Row]) -> str:
    peers = list(rows[0].peers)
    header = ["Workload", "Triangles", "isoscope"]
    for peer in peers:
        header += [peer, "Its triangles", "Speed-up"]
    lines = [f"| {' | '.join(header)} |", "|---|" + "--:|" * (len(header) - 1)]
    for row in rows:
        decimals = 2 if row.isoscope.milliseconds < 10 else 0
        cells = [row.workload, f"{row.isoscope.triangles:,}"]
        cells.append(f"{row.isoscope.milliseconds:.{decimals}f}")
        for peer in peers:
            timing = row.peers[peer]
            cells += [f"{timing.milliseconds:.{decimals}f}", f"{timing.triangles:,}"]
            cells.append(f"{row.speed_up(peer):.1f}")
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def report(options: argparse.Namespace, setup: dict[str, str], rows: Sequence[Row]) -> None:
    """Prints the results, then fails if a peer seems to have meshed another surface."""
    if not rows:
        sys.exit("no workload was timed")
    if options.json:
        described = [
            asdict(row) | {"speed_ups": {peer: row.speed_up(peer) for peer in row.peers}}
            for row in rows
        ]
        print(json.dumps({"setup": setup, "rows": described}, indent=2))
    else:
        print("\n".join(f"- {name}: {text}" for name, text in setup.items()))
        print(f"\nMedians in milliseconds.\n\n{markdown_table(rows)}")
    faults = [
        f"{row.workload}: {peer} made {timing.triangles:,} triangles "
        f"and isoscope {row.isoscope.triangles:,}, so their times do not compare"
        for row in rows
        for peer, timing in row.peers.items()
        if abs(timing.triangles / row.isoscope.triangles - 1) > TRIANGLE_TOLERANCE
    ]
    if faults:
        sys.exit("\n".join(faults))
