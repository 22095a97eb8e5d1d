"""Times `convert` and scoring from one file, on a dataset and on one ten times its size.

Patches are 1000x1000, georeferenced, with ten random lines of 30 vertices each. The peer turns the
same labelme files into masks with labelme's own functions.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, TiffImagePlugin

SIDE, LINES, VERTICES, STEP = 1000, 10, 30, 0.15
PEER = """
import json, pathlib, sys
import numpy as np
from PIL import Image
from labelme.utils import shape_to_mask
for path in pathlib.Path(sys.argv[1]).glob("*.json"):
    file = json.loads(path.read_text())
    shape = file["imageHeight"], file["imageWidth"]
    mask = np.zeros(shape, bool)
    for line in file["shapes"]:
        mask |= shape_to_mask(shape, line["points"], line["shape_type"], line_width=1)
    Image.fromarray(np.uint8(mask) * 255).convert("RGB").save(path.with_suffix(".png"))
"""


def write_dataset(root: Path, count: int) -> None:
    random = np.random.default_rng(count)
    picture = Image.new("1", (SIDE, SIDE))
    for folder in "cropped_tiff", "labels/annotation_seq":
        (root / folder).mkdir(parents=True)
    for number in range(count):
        row, col = divmod(number, 60)
        tags = TiffImagePlugin.ImageFileDirectory_v2()
        tags[33550] = (STEP, STEP, 0.0)
        tags[33922] = (0.0, 0.0, 0.0, 327000 + col * SIDE * STEP, 4692000 - row * SIDE * STEP, 0.0)
        tags[34735] = (1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32619)
        picture.save(root / f"cropped_tiff/{number}.tiff", tiffinfo=tags)
        steps = random.integers(-12, 13, (LINES, VERTICES, 2)).cumsum(axis=1)
        lines = np.clip(steps + random.integers(0, SIDE, (LINES, 1, 2)), 0, SIDE - 1)
        (root / f"labels/annotation_seq/{number}.json").write_text(json.dumps(lines.tolist()))


def measure(title: str, folder: Path, *command: object) -> None:
    log = folder / "time"
    subprocess.run(["/usr/bin/time", "--format=%e %U %S %M", f"--output={log}", *map(str, command)],
                   check=True, capture_output=True)
    seconds, user, system, peak = map(float, log.read_text().split())
    print(f"  {title:32} {seconds:6.2f} s, {user + system:6.2f} s of CPU, {peak / 1024:4.0f} MiB",
          flush=True)


def measure_files(cli: Path, folder: Path) -> None:
    root = folder / "city"
    for name in "all.xml", "all.gpkg", "all.geojson":
        measure(f"write {name}", folder, cli, "convert", root, "-o", folder / name)
        measure(f"score {name}", folder, cli, "score", root, "--predictions", folder / name)


def measure_masks(cli: Path, folder: Path) -> None:
    files = folder / "labelme"
    measure("write labelme, with pictures", folder, cli, "convert", folder / "city", "-o", files,
            "--to", "labelme")
    measure("labelme to masks", folder, cli, "convert", files, "-o", folder / "masks",
            "--to", "mask")
    measure("the same by labelme's functions", folder, sys.executable, "-c", PEER, files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the curbline-cli to time")
    parser.add_argument("--patches", type=int, default=150)
    options = parser.parse_args()
    for count in options.patches, 10 * options.patches:
        with tempfile.TemporaryDirectory(prefix="curbline-benchmark-") as name:
            write_dataset(Path(name) / "city", count)
            print(f"{count} patches")
            measure_files(options.cli, Path(name))
            if count == options.patches:
                measure_masks(options.cli, Path(name))


if __name__ == "__main__":
    main()
