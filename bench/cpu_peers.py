#!/usr/bin/env python3
"""Times isoscope's cold CPU extraction beside VTK's Flying Edges and scikit-image.

Each makes a welded mesh with normals from samples in memory. Flying Edges gets as many threads as
isoscope has; scikit-image can use only one.

Needs: pip install numpy vtk scikit-image
"""

import re
import sys
from importlib.metadata import version

from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

from comparison import (
    Row,
    Samples,
    Timing,
    argument_parser,
    chosen_workloads,
    median_milliseconds,
    note,
    report,
    time_isoscope,
)


def match_threads(device: str) -> str:
    """Gives VTK the threads of isoscope's `device`, and describes them. By default it has one."""
    found = re.search(r"(\d+) threads?", device)
    if found is None:
        sys.exit(f'isoscope names no count of threads in "{device}"')
    wanted = int(found[1])
    tools = vtkSMPTools()
    if tools.GetBackend() == "Sequential":
        tools.SetBackend("STDThread")
    tools.Initialize(wanted)
    backend, threads = tools.GetBackend(), tools.GetEstimatedNumberOfThreads()
    if threads != wanted:
        sys.exit(f"isoscope has {wanted} threads, but VTK's {backend} back end has {threads}")
    return f"{backend} back end, {found[0]}"


def flying_edges(samples: Samples, level: float) -> vtkFlyingEdges3D:
    image = vtkImageData()
    image.SetDimensions(*reversed(samples.shape))
    image.GetPointData().SetScalars(numpy_to_vtk(samples.ravel()))
    edges = vtkFlyingEdges3D()
    edges.SetInputData(image)
    edges.SetValue(0, level)
    edges.ComputeNormalsOn()
    edges.ComputeScalarsOff()
    edges.ComputeGradientsOff()
    return edges


def time_flying_edges(samples: Samples, level: float, repeats: int) -> Timing:
    edges = flying_edges(samples, level)

    def run() -> None:
        edges.Modified()
        edges.Update()

    milliseconds = median_milliseconds(run, repeats, warm_ups=2)
    return Timing(milliseconds, edges.GetOutput().GetNumberOfPolys())


def time_scikit_image(samples: Samples, level: float, repeats: int) -> Timing:
    from skimage.measure import marching_cubes  # not needed with --no-scikit-image

    counts: list[int] = []

    def run() -> None:
        _vertices, triangles, _normals, _values = marching_cubes(samples, level)
        counts.append(len(triangles))

    # A run takes seconds, beside which warming up is nothing.
    return Timing(median_milliseconds(run, repeats, warm_ups=0), counts[-1])


def main() -> None:
    parser = argument_parser(__doc__, repeats=5)
    parser.add_argument(
        "--no-scikit-image", action="store_true", help="leave it out: it takes seconds a run"
    )
    options = parser.parse_args()
    setup: dict[str, str] = {}
    rows = []
    for workload in chosen_workloads(options, [512], ["uint8", "float32"]):
        note(f"Timing {workload.name}")
        samples = workload.samples(options.head)
        setup["isoscope"], ours = time_isoscope(options, "cpu", workload.name)
        setup["Flying Edges"] = f"VTK {version('vtk')}, {match_threads(setup['isoscope'])}"
        peers = {"Flying Edges": time_flying_edges(samples, workload.level, options.repeats)}
        if not options.no_scikit_image:
            setup["scikit-image"] = f"{version('scikit-image')}, Lewiner's method, 1 thread"
            peers["scikit-image"] = time_scikit_image(samples, workload.level, options.repeats)
        rows.append(Row(workload.name, ours, peers))
    report(options, setup, rows)


if __name__ == "__main__":
    main()
