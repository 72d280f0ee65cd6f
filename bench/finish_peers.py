#!/usr/bin/env python3
"""Times isoscope's pieces, measures, smoothing and subdivision on the CPU beside VTK's filters.

VTK works on Flying Edges' mesh of the same samples, which has no caps and so 3% fewer triangles,
and gets as many threads as isoscope has. It makes no normals, and its measures are only the area
and the volume.

Needs: pip install numpy vtk
"""

import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from vtkmodules.vtkFiltersCore import (
    vtkMassProperties,
    vtkPolyDataConnectivityFilter,
    vtkWindowedSincPolyDataFilter,
)
from vtkmodules.vtkFiltersModeling import vtkLoopSubdivisionFilter

from comparison import (
    argument_parser,
    chosen_workloads,
    median_milliseconds,
    note,
    rows_of_isoscope,
)
from cpu_peers import flying_edges, match_threads


def largest_piece() -> Any:
    peer = vtkPolyDataConnectivityFilter()
    peer.SetExtractionModeToLargestRegion()
    return peer


def ten_rounds() -> Any:
    peer = vtkWindowedSincPolyDataFilter()
    peer.SetNumberOfIterations(20)  # a round has two steps
    return peer


def two_levels() -> Any:
    peer = vtkLoopSubdivisionFilter()
    peer.SetNumberOfSubdivisions(2)
    return peer


# By workload, and by the name of isoscope's time.
PEERS: dict[str, dict[str, Callable[[], Any]]] = {
    "head 512 uint8": {
        "pieces": largest_piece,
        "measures": vtkMassProperties,
        "smooth": ten_rounds,
    },
    "tangle 512 uint8": {"subdivide": two_levels},
}


def time_filter(peer: Any, mesh: Any, repeats: int) -> float:
    peer.SetInputData(mesh)

    def run() -> None:
        peer.Modified()
        peer.Update()

    return median_milliseconds(run, repeats, warm_ups=0)


def main() -> None:
    options = argument_parser(__doc__, repeats=3).parse_args()
    rows = []
    for workload in chosen_workloads(options, [512], ["uint8"]):
        if workload.name not in PEERS:
            continue
        note(f"Timing {workload.name}")
        device, ours = rows_of_isoscope(options, "cpu", workload.name)
        match_threads(device)
        edges = flying_edges(workload.samples(options.head), workload.level)
        edges.ComputeNormalsOff()
        edges.Update()
        for job, make in PEERS[workload.name].items():
            peer = make()
            rows.append(
                {
                    "job": f"{job}, {workload.name}",
                    "isoscope": ours[0][f"{job}_ms"],
                    "filter": peer.GetClassName(),
                    "vtk": time_filter(peer, edges.GetOutput(), options.repeats),
                }
            )
    if options.json:
        print(json.dumps({"vtk": version("vtk"), "rows": rows}, indent=2))
        return
    print(f"| Milliseconds | isoscope | VTK {version('vtk')} | Its filter |\n|---|--:|--:|---|")
    for row in rows:
        print("| {job} | {isoscope:.0f} | {vtk:.0f} | {filter} |".format(**row))


if __name__ == "__main__":
    main()
