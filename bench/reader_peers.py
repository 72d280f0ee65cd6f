#!/usr/bin/env python3
"""Times opening a volume in isoscope and in SimpleITK, in each format that both read.

isoscope's time is a whole run of `info --backend cpu`: start, read, statistics and histogram.
SimpleITK's leaves out Python's start, and is given for the read alone and with its statistics.
The files are uint16 waves with noise, written by SimpleITK, and are in the page cache.

Needs: pip install numpy SimpleITK
"""

import argparse
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")


class Format(NamedTuple):
    name: str
    suffix: str
    is_compressed: bool = False
    is_folder: bool = False


FORMATS = [
    Format("NIfTI, gzip", ".nii.gz", is_compressed=True),
    Format("MetaImage", ".mha"),
    Format("MetaImage, zlib", ".mha", is_compressed=True),
    Format("MRC", ".mrc"),
    Format("VTK legacy", ".vtk"),
    Format("TIFF", ".tif"),
    Format("PNG folder", ".png", is_folder=True),
    Format("DICOM folder", ".dcm", is_folder=True),
]


def in_new_process(function: Callable[..., Result], *arguments: object) -> Result:
    """Keeps this process small, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def simple_itk() -> Any:
    import SimpleITK

    return SimpleITK


def write(form: Format, side: int, folder: Path) -> Path:
    import numpy as np

    sitk = simple_itk()
    wave = (300 * np.sin(np.arange(side) / 20) + 300).astype(np.uint16)
    samples = np.random.default_rng(0).integers(0, 16, (side,) * 3, dtype=np.uint16)
    samples += wave[:, None, None] + wave[:, None] + wave
    image = sitk.GetImageFromArray(samples)
    if not form.is_folder:
        path = folder / f"volume{form.suffix}"
        sitk.WriteImage(image, str(path), form.is_compressed, 1 if form.is_compressed else -1)
        return path
    writer = sitk.ImageFileWriter()
    writer.KeepOriginalImageUIDOn()
    for z in range(side):
        picture = image[:, :, z]
        tags = {"0008|0060": "CT", "0020|000e": "2.25.1", "0020|0013": str(z)}
        tags |= {"0020|0032": f"0\\0\\{z}", "0020|0037": "1\\0\\0\\0\\1\\0"}
        for tag, value in tags.items():
            picture.SetMetaData(tag, value)
        writer.SetFileName(str(folder / f"slice{z:04}{form.suffix}"))
        writer.Execute(picture)
    return folder


def open_in_simple_itk(form: Format, path: Path) -> tuple[float, float, int, float]:
    """Seconds to read, seconds with statistics, peak KiB, and the mean."""
    sitk = simple_itk()
    start = time.perf_counter()
    if form.suffix == ".dcm":
        image = sitk.ReadImage(sitk.ImageSeriesReader.GetGDCMSeriesFileNames(str(path)))
    else:
        image = sitk.ReadImage(sorted(map(str, path.iterdir())) if form.is_folder else str(path))
    read = time.perf_counter() - start
    statistics = sitk.StatisticsImageFilter()
    statistics.Execute(image)
    whole = time.perf_counter() - start
    return read, whole, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, statistics.GetMean()


def open_in_isoscope(program: Path, path: Path) -> tuple[float, int, float]:
    """Seconds, peak KiB, and the mean."""
    start = time.perf_counter()
    command = [str(program), "info", str(path), "--backend", "cpu", "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    assert process.stdout is not None
    report = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"isoscope could not open {path}")
    return time.perf_counter() - start, usage.ru_maxrss, json.loads(report)["mean"]


def cells_for(form: Format, side: int, program: Path, repeats: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = in_new_process(write, form, side, Path(folder))
        ours = [open_in_isoscope(program, path) for _ in range(repeats)]
        theirs = [in_new_process(open_in_simple_itk, form, path) for _ in range(repeats)]
    seconds, peak, mean = map(median, zip(*ours, strict=True))
    read, whole, their_peak, their_mean = map(median, zip(*theirs, strict=True))
    if abs(mean / their_mean - 1) > 1e-6:
        sys.exit(f"{form.name}: the means differ, {mean} and {their_mean}")
    return f"{seconds:.2f} | {read:.2f} | {whole:.2f} | {peak / 1024:.0f} | {their_peak / 1024:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--isoscope", type=Path, default=Path("build/isoscope"))
    parser.add_argument("--sides", type=int, nargs="+", default=[256, 552])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| Format | Side | isoscope | SimpleITK read | With statistics | Our MiB | Its MiB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for form in FORMATS:
        for side in options.sides:
            cells = cells_for(form, side, options.isoscope, options.repeats)
            print(f"| {form.name} | {side} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
