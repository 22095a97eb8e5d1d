"""Times cutting a 5000 x 5000 tile into 25 patches, beside GDAL's gdal_retile.py.

Both write uncompressed GeoTIFFs, which are checked to hold the same pixels in the same places. Each
run is a new process, with the tile in the system's cache.
"""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array
from scipy import ndimage

SIDE = 5000
PATCH = 1000
PLACE = (987500, 0.5, 0, 212500, 0, -0.5)
GOAL_RATIO = 2
STORAGE: dict[str, list[str]] = {
    "uncompressed": [],
    "tiled, Deflate": ["TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=2", "ZLEVEL=1"],
}


def write_tile(path: Path, options: list[str]) -> None:
    """Four bands of smooth noise, which compresses about as well as an orthophoto."""
    noise = np.random.default_rng(0).normal(128, 70, (4, PATCH, PATCH))
    part = ndimage.uniform_filter(noise, (1, 7, 7)).astype(np.uint8)
    tile = gdal_array.OpenArray(np.tile(part, (1, SIDE // PATCH, SIDE // PATCH)))
    tile.SetGeoTransform(PLACE)
    gdal.Translate(str(path), tile, outputSRS="EPSG:2263", creationOptions=options)


def write_blocks(path: Path) -> None:
    """The outlines of 100 city blocks."""
    turn = np.linspace(0, 2 * np.pi, 200)
    outline = 90 * np.clip(1.3 * np.c_[np.cos(turn), np.sin(turn)], -1, 1)
    outline[-1] = outline[0]
    lines = [(outline + [PLACE[0] + 250 * col + 200, PLACE[3] - 250 * row - 200]).tolist()
             for row in range(10) for col in range(10)]
    path.write_text(json.dumps({"type": "MultiLineString", "coordinates": lines}))


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str | Path], output: Path) -> tuple[float, float]:
    """Seconds on the clock and on the processor."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    clock, processor = time.perf_counter(), processor_seconds()
    subprocess.run([*command, output], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - clock, processor_seconds() - processor


def report(name: str, runs: list[tuple[float, float]]) -> tuple[float, float]:
    clock, processor = (statistics.median(values) for values in zip(*runs))
    print(f"  {name}: {clock:.3f} s, {processor:.3f} s of processor time", flush=True)
    return clock, processor


def check_same(ours: Path, theirs: Path) -> None:
    for row, col in np.ndindex(SIDE // PATCH, SIDE // PATCH):
        a = gdal.Open(str(ours / f"cropped_tiff/tile_{row}{col}.tiff"))
        b = gdal.Open(str(theirs / f"tile_{row + 1}_{col + 1}.tif"))
        assert a.GetGeoTransform() == b.GetGeoTransform()
        assert np.array_equal(a.ReadAsArray(), b.ReadAsArray())


def compare(cli: Path, root: Path, repeats: int) -> None:
    tile, ours, theirs = root / "tile.tif", root / "ours", root / "theirs"
    retile: list[str | Path] = ["gdal_retile.py", "-q", "-ps", str(PATCH), str(PATCH), tile]
    pairs = [(run([cli, "tile", tile, "-o"], ours), run([*retile, "-targetDir"], theirs))
             for _ in range(repeats)]
    check_same(ours, theirs)
    fast = report("curbline-cli tile", [pair[0] for pair in pairs])
    slow = report("gdal_retile.py", [pair[1] for pair in pairs])
    print(f"  {slow[0] / fast[0]:.1f} times as fast (goal {GOAL_RATIO}), "
          f"{slow[1] / fast[1]:.1f} times in processor time")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the curbline-cli to time")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory(prefix="curbline-benchmark-") as folder:
        root = Path(folder)
        for name, storage in STORAGE.items():
            print(f"{SIDE} x {SIDE}, four bands, {name}, median of {options.repeats}")
            write_tile(root / "tile.tif", storage)
            compare(options.cli, root, options.repeats)
        write_blocks(root / "blocks.geojson")
        command = [options.cli, "tile", root / "tile.tif", "--vectors", root / "blocks.geojson"]
        report("with 100 rings and all eight labels, once", [run([*command, "-o"], root / "ours")])
    return 0


if __name__ == "__main__":
    sys.exit(main())
