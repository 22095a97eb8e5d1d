"""Trains data/curbline.model again: train.py CURBLINE-CLI DATA WORK.

DATA holds the boston, usgs, inria and cambridge datasets, and WORK is a new folder. README.md
beside this file says what each stage is for.
"""

import json
import subprocess
import sys
from pathlib import Path

# Settings were chosen on these, so the first stage does not see them.
HELD_OUT = ["usgs_3", "usgs_5", "usgs_72", "austin7", "bell7", "bell14",
            "common_10", "garden_00", "garden_10", "garden_20"]
# The labels of these tiles lie this many pixels south of the curbs.
SOUTHWARD = {"common": 4, "garden": 4}


def link_patch(image: Path, dataset: Path) -> None:
    label = Path("labels/annotation_seq", image.stem + ".json")
    shift = SOUTHWARD.get(image.stem.split("_")[0], 0)
    lines = [{"seq": [[point[0] - shift, point[1]] for point in line["seq"]]}
             for line in json.loads((image.parents[1] / label).read_text())]
    for folder in (label.parent, Path("cropped_tiff")):
        (dataset / folder).mkdir(parents=True, exist_ok=True)
    (dataset / label).write_text(json.dumps(lines))
    (dataset / "cropped_tiff" / image.name).symlink_to(image)


def lay_out(data: Path, work: Path) -> None:
    for name, early in [("boston", "tr-boston"), ("usgs", "tr-sub"), ("inria", "tr-sub"),
                        ("cambridge", None)]:
        for image in (data / name / "cropped_tiff").iterdir():
            link_patch(image, work / f"all-{name}")
            if early:
                link_patch(image, work / ("held-out" if image.stem in HELD_OUT else early))


def main(cli: Path, data: Path, work: Path) -> None:
    def run(command: str) -> None:
        subprocess.run([cli, *command.split()], cwd=work, check=True)

    work.mkdir()
    lay_out(data, work)
    run("demo synth --patches 60 --seed 100")
    early = "tr-boston tr-boston tr-sub tr-sub synth"
    run(f"train {early} -o base --steps 9000")
    run(f"train {early} -o no-cambridge --from base --policy-only --steps 3000")
    run("train all-boston all-boston all-usgs all-inria all-cambridge synth -o wide "
        "--from no-cambridge --steps 14000 --seed 2")
    run("train all-cambridge all-cambridge all-cambridge all-cambridge all-boston all-usgs "
        "all-inria synth -o surveyed --from wide --steps 2000 --seed 3")
    run("train all-cambridge all-boston all-boston all-usgs all-inria synth -o curbline.model "
        "--from surveyed --policy-only --steps 9000 --seed 4")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
