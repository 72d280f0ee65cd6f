#!/usr/bin/env python3
"""Times isoscope's cold CUDA extraction beside diso's DiffMC, on the float32 workloads.

diso makes a welded mesh without normals, and needs a border of outside samples, which caps the
surface. It is timed twice, from samples on the GPU until the GPU is idle:

  diso core   its extraction alone, of a volume that already has the border
  diso call   the public DiffMC, which also finds the range, adds the border and widens indices

The triangle counts leave out the caps, which isoscope does not make here. The times include them.

Needs: pip install numpy torch && pip install --no-build-isolation diso
diso's licence is CC BY-NC 4.0. Only this script uses it.
"""

import gc
import sys
from collections.abc import Callable

import numpy as np
import torch
from diso import DiffMC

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

# The volume, two copies with a border, diso's index of cells, and a dense mesh several times over.
BYTES_PER_SAMPLE = 28


def walls_are_mostly_below(samples: Samples, level: float) -> bool:
    return bool(np.mean([samples.take([0, -1], axis).ravel() < level for axis in range(3)]) > 0.5)


def time_on_gpu(run: Callable[[], object], repeats: int) -> float:
    def finished() -> None:
        run()
        torch.cuda.synchronize()

    return median_milliseconds(finished, repeats, warm_ups=3)


def time_diso(samples: Samples, level: float, repeats: int) -> dict[str, Timing]:
    grid = torch.from_numpy(samples).cuda()
    # diso's border is above the level. The walls should be too, to spare it most of the caps.
    if walls_are_mostly_below(samples, level):
        grid, level = -grid, -level
    bordered = torch.nn.functional.pad(grid, (1,) * 6, value=level + 1)
    mesher = DiffMC(dtype=torch.float32)
    with torch.no_grad():
        core = time_on_gpu(lambda: mesher.func.apply(bordered, None, level), repeats)
        call = time_on_gpu(lambda: mesher(grid, isovalue=level, normalize=False), repeats)
        vertices, triangles = mesher(grid, isovalue=level, normalize=False)
    within = ((vertices >= 0) & (vertices <= len(samples) - 1)).all(1)
    count = int(within[triangles].all(1).sum())
    note(f"Caps add {len(triangles) - count:,} triangles to diso's {count:,}")
    return {"diso core": Timing(core, count), "diso call": Timing(call, count)}


def main() -> None:
    options = argument_parser(__doc__, repeats=21).parse_args()
    workloads = chosen_workloads(options, [512, 1024], ["float32"])
    if not torch.cuda.is_available():
        sys.exit("PyTorch finds no CUDA device")
    setup: dict[str, str] = {}
    rows = []
    for workload in workloads:
        # diso does not stop when it runs out of memory.
        if torch.cuda.mem_get_info()[0] < BYTES_PER_SAMPLE * workload.side**3:
            note(f"{workload.name} is left out: the GPU has too little free memory for diso")
            continue
        note(f"Timing {workload.name}")
        samples = workload.samples(options.head)
        setup["isoscope"], ours = time_isoscope(options, "cuda", workload.name)
        setup["diso"] = f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}"
        rows.append(Row(workload.name, ours, time_diso(samples, workload.level, options.repeats)))
        gc.collect()  # a reference cycle holds DiffMC's scratch memory
        torch.cuda.empty_cache()
    report(options, setup, rows)


if __name__ == "__main__":
    main()
