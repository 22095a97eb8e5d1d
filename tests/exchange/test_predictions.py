"""Predictions in every format score as the lines that they were made from."""

import json
import shutil

import numpy as np
from exchange_case import (ELL, LINES, SHAPE, VECTORS, ExchangeCase, on_map, write_image,
                           write_layer)
from harness import write_lines
from PIL import Image
from scipy import ndimage


class Predictions(ExchangeCase):
    def score(self, run, *options):
        done = self.cli("score", self.root, "--predictions", run, "--format", "json", *options,
                        env={"XDG_CACHE_HOME": str(self.folder / "cache")})
        return json.loads(done.stdout)["patches"]

    def recall(self, run):
        return self.score(run, "--cache")["west"]["exact"]["recall"][0]

    def test_every_format_gives_the_same_scores_and_picture(self):
        run = self.folder / "run"
        write_lines(run / "west.json", [[[12, 0], [13, 31]], [[13, 45], [11, 70], [59, 73]]])
        write_lines(run / "east.json", [[[5, 0], [40, 80]]])
        made = [self.convert(run, name, "--to", name, "--image", self.root) for name in VECTORS]
        made += [self.convert(run, name, "--image", self.root)
                 for name in ("all.xml", "all.gpkg", "all.SHP", "all.geojson")]
        made.append(self.convert(run, "unzipped/annotations.xml", "--image", self.root).parent)
        expected = self.score(run)
        self.assertLess(expected["west"]["exact"]["ecm"], 1)
        for path in made:
            self.assertEqual(self.score(path), expected, path)
        figures = set()
        for path in run, self.folder / "all.gpkg", self.folder / "labelme":
            self.cli("render", self.image, "--predictions", path, "-o", self.folder / "figure.png")
            figures.add((self.folder / "figure.png").read_bytes())
        self.assertEqual(len(figures), 1)

    def test_the_cache_follows_the_layer_and_the_image(self):
        for name in "all.geojson", "each/west.geojson", "plain/west.json":
            path = self.folder / name
            path.parent.mkdir(exist_ok=True)
            run = path.parent if "/" in name else path
            write_image(self.image)
            write_layer(path, [on_map(ELL)])
            self.assertLess(self.recall(run), 0.6)
            write_layer(path, list(map(on_map, LINES)))
            self.assertEqual(self.recall(run), 1)
            write_image(self.image, col=8)
            self.assertLess(self.recall(run), 0.9, name)

    def test_patches_that_a_file_lacks_or_does_not_fit_are_counted_apart(self):
        self.add_patch("far", [ELL], col=900)
        cvat = self.folder / "all.xml"
        cvat.write_text('<annotations><image name="a/west.jpg" width="90" height="60"/>'
                        '<image name="east.jpg" width="45" height="30"/></annotations>')
        self.assertEqual({name: patch["status"] for name, patch in self.score(cvat).items()},
                         {"west": "empty", "east": "unreadable", "far": "missing"})

    def test_whole_numbers_of_labelme_are_its_pixels_and_its_picture_is_no_mask(self):
        run = self.folder / "run"
        run.mkdir()
        line = [[11, 0], [11, 71], [59, 71]]
        write_lines(self.labels, [line])
        Image.fromarray(self.pixels[..., :3]).save(run / "west.png")
        shape = {"points": [[0, 11], [71, 11], [71, 60]], "shape_type": "linestrip"}
        (run / "west.json").write_text(json.dumps({"shapes": [shape]}))
        write_lines(self.folder / "same/west.json", [line])
        self.assertEqual(self.score(run), self.score(self.folder / "same"))
        masks = self.convert(run, "masks", "--to", "mask", "--image", self.root)
        self.assertEqual(self.score(masks), self.score(run))

    def test_tiff_masks_as_people_save_them(self):
        thin = np.array(Image.open(self.convert(self.labels, "mask.png")))[..., 0] > 0
        share = np.float32(0.9 * np.exp(-(ndimage.distance_transform_edt(~thin) / 2) ** 2) + 0.01)
        palette = Image.fromarray(np.uint8(thin), "P")
        palette.putpalette([0, 0, 0, 128, 0, 0])
        plain = {"bit": thin, "byte": np.uint8(thin), "deep": np.uint16(thin) * 300,
                 "signed": np.int32(thin), "real": np.float32(thin),
                 "nodata": np.where(thin, 1, np.eye(*SHAPE) * -9999).astype(np.float32),
                 "rgba": np.uint8(np.dstack([thin, thin, thin, np.ones(SHAPE)]) * 255)}
        grey = {"share": share, "logit": np.log(share / (1 - share)), "scaled": share * 255,
                "holed": np.where(share < 0.02, np.nan, share).astype(np.float32)}
        images = {name: Image.fromarray(values) for name, values in {**plain, **grey}.items()}
        (self.folder / "run").mkdir()
        images["palette"] = palette
        for name, image in {**images, "faint": Image.fromarray(share / 3)}.items():
            shutil.copy(self.labels, self.labels_of(name))
            image.save(self.folder / f"run/{name}.TIF", compression="tiff_deflate")
            (self.folder / f"run/._{name}.TIF").write_bytes(b"\0\5\26\7")
        patches = self.score(self.folder / "run", "--only-predicted")
        self.assertEqual(patches["faint"]["status"], "empty")
        for name in images:
            self.assertEqual(patches[name]["thinned"], name in grey, name)
            self.assertGreater(patches[name]["exact"]["f1"][0], 0.98, name)
