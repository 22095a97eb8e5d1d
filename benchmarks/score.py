"""Times `curbline-cli score` from PNG masks against the reference implementation.

Patches are the real ones of topo-nyc, flipped, turned and shifted so that files differ. Each run is
a new process with nothing cached but the system's file pages. Needs CURBLINE_SHARED.
"""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIDE = 1000
MAX_SHIFT = 40
# Ten source patches fill a large one, in two rows of five.
LARGE_GRID = (2, 5)
GOAL_RATIO = 45
GOAL_MIB = 200
SKIPPED = 77

Points = NDArray[np.int64]


def load_oracle(shared: Path) -> Any:
    spec = importlib.util.spec_from_file_location("oracle", shared / "tools/score_oracle.py")
    assert spec and spec.loader
    oracle = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(oracle)
    return oracle


def move(points: Points, variant: int, shift: Points) -> Points:
    """One of the square's eight symmetries, then a shift that stops at the border."""
    turned = points[:, ::-1] if variant & 4 else points
    flipped = np.where([variant & 1, variant & 2], SIDE - 1 - turned, turned)
    moved: Points = np.clip(flipped + shift, 0, SIDE - 1)
    return moved


def save_mask(path: Path, pixels: Points, shape: tuple[int, int]) -> None:
    mask = np.zeros((*shape, 3), np.uint8)
    mask[pixels[:, 0], pixels[:, 1]] = 255
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(mask).save(path)


def save_lines(path: Path, lines: list[Points]) -> None:
    sequences = [line.tolist() for line in lines]
    rows = [{"init_vertex": seq[0], "end_vertex": seq[-1], "seq": seq} for seq in sequences]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(rows))


def write_patch(shared: Path, root: Path, grid: tuple[int, int], number: int) -> None:
    oracle, random = load_oracle(shared), np.random.default_rng(number)
    source = shared / "data/topo-nyc"
    masks = sorted(source.glob("predictions/*/skeleton/*.png"))
    lines: list[Points] = []
    predicted: list[Points] = []
    for cell in np.ndindex(*grid):
        mask = masks[random.integers(len(masks))]
        variant, shift = int(random.integers(8)), random.integers(-MAX_SHIFT, MAX_SHIFT + 1, 2)
        origin = np.array(cell) * SIDE
        rows = json.loads((source / f"labels/annotation_seq/{mask.stem}.json").read_text())
        moved = [move(np.array(row["seq"]), variant, shift) + origin for row in rows]
        lines += [line for line in moved if np.ptp(line, axis=0).any()]
        predicted.append(move(np.argwhere(oracle.read_mask(mask)), variant, shift) + origin)
    shape = (grid[0] * SIDE, grid[1] * SIDE)
    dense = [oracle.densify(line) for line in lines]
    save_lines(root / f"labels/annotation_seq/{number}.json", lines)
    save_lines(root / f"labels/dense_seq/{number}.json", dense)
    save_mask(root / f"labels/binary_map/{number}.png", np.concatenate(dense), shape)
    save_mask(root / f"run/{number}.png", np.concatenate(predicted), shape)


def time_curbline(cli: Path, root: Path, jobs: int) -> tuple[float, float, Any]:
    """Seconds, peak MiB and the report."""
    command = [str(cli), "score", str(root), "--predictions", str(root / "run")]
    # A child's peak memory starts from its parent's, so a small program has to launch it.
    launcher = ["/usr/bin/time", "--format=%M", f"--output={root / 'peak'}"]
    start = time.perf_counter()
    output = subprocess.check_output([*launcher, *command, "--format=json", f"--jobs={jobs}"])
    seconds = time.perf_counter() - start
    return seconds, int((root / "peak").read_text()) / 1024, json.loads(output)


def time_oracle(shared: Path, root: Path, count: int, report: Any) -> float:
    """Seconds a patch, having checked that both programs did the same work."""
    oracle, names = load_oracle(shared), [str(number) for number in range(count)]
    start = time.perf_counter()
    expected = [oracle.score_benchmark(root, root / "run", name) for name in names]
    seconds = time.perf_counter() - start
    for name, scores in zip(names, expected):
        np.testing.assert_allclose(report["patches"][name]["benchmark"]["f1"], scores["f1"])
    return seconds / count


def measure(options: argparse.Namespace, shared: Path, grid: tuple[int, int]) -> None:
    cells = grid[0] * grid[1]
    count = max(options.patches // cells, 1)
    subset = min(max(options.oracle_patches // cells, 1), count)
    with tempfile.TemporaryDirectory(prefix="curbline-benchmark-") as folder:
        root = Path(folder)
        with ProcessPoolExecutor() as pool:
            list(pool.map(partial(write_patch, shared, root, grid), range(count)))
        runs = [time_curbline(options.cli, root, options.jobs) for _ in range(options.repeats)]
        seconds, _, report = sorted(runs, key=lambda run: run[0])[len(runs) // 2]
        assert report["summary"]["counts"]["scored"] == count
        oracle = time_oracle(shared, root, subset, report)
    print(f"{count} patches of {grid[1] * SIDE} x {grid[0] * SIDE} pixels")
    print(f"  curbline-cli, both protocols, {options.jobs} jobs, median of {len(runs)}: "
          f"{seconds:.2f} s, {1000 * seconds / count:.2f} ms a patch")
    print(f"  oracle, benchmark protocol, first {subset} patches: {1000 * oracle:.1f} ms a patch")
    print(f"  {oracle * count / seconds:.1f} times as fast (goal {GOAL_RATIO}), "
          f"peak {max(run[1] for run in runs):.0f} MiB (goal {GOAL_MIB})", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the curbline-cli to time")
    parser.add_argument("--patches", type=int, default=3289)
    parser.add_argument("--oracle-patches", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    shared = os.environ.get("CURBLINE_SHARED")
    if not shared:
        print("Skipped: CURBLINE_SHARED is not set")
        return SKIPPED
    for grid in (1, 1), LARGE_GRID:
        measure(options, Path(shared), grid)
    return 0


if __name__ == "__main__":
    sys.exit(main())
