"""Each format against an independent reader or writer, and back."""

import base64
import io
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
from exchange_case import (ELL, EPSG, LAYERS, LINES, OTHER, RING, SHAPE, VECTORS, ExchangeCase,
                           on_map, write_image, write_layer)
from harness import shared, write_lines
from PIL import Image, ImageDraw

# Opens a file in labelme's own window, moves one vertex and saves.
LABELME = """
import sys
from qtpy import QtCore, QtWidgets
from labelme.app import MainWindow
from labelme.config import get_config
application = QtWidgets.QApplication([])
window = MainWindow(config=get_config())
assert window.loadFile(sys.argv[1])
print(window.image.width(), window.image.height(), *window.image.pixelColor(7, 3).getRgb())
window.canvas.shapes[0].moveVertexBy(1, QtCore.QPointF(4, 2))
assert window.saveLabels(sys.argv[2])
"""


def corners(line):
    return [[col + 0.5, row + 0.5] for row, col in line]


def drawn(lines):
    image = Image.new("L", SHAPE[::-1])
    for line in lines:
        ImageDraw.Draw(image).line([(col, row) for row, col in line], fill=255)
    return np.array(image)


class Formats(ExchangeCase):
    def test_lines_come_back_the_same_from_every_format(self):
        random = np.random.default_rng(7)
        walks = [(random.integers(0, 5900, (n, 2)) / 100).tolist() for n in (1, 2, 3, 40)]
        write_lines(self.labels, LINES + walks)
        for placed in True, False:
            write_image(self.image, on_map=placed)
            for name, extension in VECTORS.items():
                with self.subTest(name, placed=placed):
                    path = self.convert(self.labels, f"out.{extension}", "--to", name)
                    self.assertEqual(self.lines_in(path, "--image", self.image), LINES + walks)

    def test_labelme_counts_from_the_corner_and_gets_opaque_colours(self):
        file = json.loads(self.convert(self.labels, "out/west.json", "--to", "labelme").read_text())
        self.assertEqual([(shape["shape_type"], shape["points"]) for shape in file["shapes"]],
                         [("linestrip", corners(ELL)), ("polygon", corners(RING[:-1]))])
        self.assertEqual((file["imageHeight"], file["imageWidth"]), SHAPE)
        self.assertEqual(file["imagePath"], "../city/cropped_tiff/west.tiff")
        picture = Image.open(io.BytesIO(base64.b64decode(file["imageData"])))
        np.testing.assert_array_equal(picture, self.pixels[..., :3])

    def test_labelme_itself_opens_an_export_and_its_save_is_read(self):
        self.need("labelme")
        exported = self.convert(self.labels, "west.json", "--to", "labelme")
        saved = self.folder / "saved.json"
        shown = subprocess.run(
            [sys.executable, "-c", LABELME, exported, saved], capture_output=True, text=True,
            env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)})
        self.assertEqual(shown.returncode, 0, shown.stderr)
        self.assertEqual(list(map(int, shown.stdout.split())),
                         [*SHAPE[::-1], *self.pixels[3, 7, :3], 255])
        self.assertEqual(self.lines_in(saved), [[ELL[0], [12, 74], ELL[2]], RING])

    def test_cvat_is_well_formed_and_counts_from_the_corner(self):
        images = ElementTree.parse(self.convert(self.root, "all.xml")).findall("image")
        self.assertEqual([(i.get("name"), i.get("width"), i.get("height")) for i in images],
                         [("east.tiff", "90", "60"), ("west.tiff", "90", "60")])
        self.assertEqual([(shape.tag, shape.get("points")) for shape in images[1]],
                         [("polyline", "0.5,10.5;70.5,10.5;70.5,59.5"),
                          ("polygon", "10.5,20.5;40.5,20.5;40.5,50.5;10.5,50.5")])

    def test_gdal_finds_layers_in_their_place(self):
        self.need("ogr2ogr")
        for extension in LAYERS.values():
            text = subprocess.check_output(
                ["ogr2ogr", "-f", "GeoJSON", "-t_srs", f"EPSG:{EPSG}", "/vsistdout/",
                 self.convert(self.root, f"all.{extension}")])
            features = json.loads(text)["features"]
            self.assertEqual([f["properties"]["patch"] for f in features], ["east", "west", "west"])
            for feature, line in zip(features, [on_map(OTHER[0], SHAPE[1]), *map(on_map, LINES)]):
                np.testing.assert_allclose(feature["geometry"]["coordinates"], line, 0, 1e-3)
        first = json.loads((self.folder / "all.geojson").read_text())["features"][0]
        np.testing.assert_allclose(first["geometry"]["coordinates"][0], [-71.10, 42.36], 0, 0.01)

    def test_a_layer_of_others_is_cut_at_the_seam(self):
        layer = write_layer(self.folder / "curbs.json", [on_map([[30, 40], [30, 130]])], {"id": 4})
        cut = self.convert(layer, "cut", "--to", "sequence", "--image", self.root)
        for name, seq in ("west", [[30, 40], [30, 89]]), ("east", [[30, 0], [30, 40]]):
            self.assertEqual(json.loads((cut / f"{name}.json").read_text()),
                             [{"init_vertex": seq[0], "end_vertex": seq[1], "seq": seq, "id": 4}])

    def test_overlapping_patches_keep_their_own_lines(self):
        self.add_patch("east", OTHER, col=30)
        layer = self.convert(self.root, "all.gpkg")
        self.assertEqual(self.lines_in(layer, "--image", self.image), LINES)
        self.assertEqual(self.lines_in(layer, "--image", self.root, "--patch", "east"), OTHER)

    def test_layers_in_pixels_may_count_y_either_way(self):
        write_image(self.image, on_map=False)
        line = [[10, 0], [10, 70], [120, 70]]
        for sign in 1, -1:
            points = [[x, sign * y] for x, y in corners(line)]
            layer = write_layer(self.folder / "pixels.geojson", [points], epsg=None)
            self.assertEqual(self.lines_in(layer, "--image", self.image), [line])
        degrees = write_layer(self.folder / "delft.geojson", [[[4.3, 52], [4.4, 52]]], epsg=None)
        self.assertIn("no georeferenced image",
                      self.refusal(degrees, "out.json", "--image", self.image))

    def test_masks_hold_the_lines_pixels_and_give_them_back(self):
        for name in "mask.png", "mask.TIF":
            mask = self.convert(self.labels, name)
            np.testing.assert_array_equal(Image.open(mask).convert("L"), drawn(LINES))
            lines = self.lines_in(mask)
            np.testing.assert_array_equal(drawn(lines), drawn(LINES))
            self.assertEqual(len(lines), 2)
            self.assertIn(ELL, [line[::step] for line in lines for step in (1, -1)])

    def test_keys_are_kept_or_warned_of(self):
        keys = {"label": "<b>路缘 & \"x\"", "note": "=1+1\n2", "width": 1.5, "sure": True, "id": 7}
        awkward = {"surveyed_in_year": 2021, "tags": ["a"]}
        self.labels.write_text(json.dumps([{"seq": [[1, 2, 0.9], [3, 4, 0.8]], **keys, **awkward}]))
        dropped = {"labelme": [], "shapefile": list(awkward)}
        for name, extension in VECTORS.items():
            lost = dropped.get(name, ["tags"])
            path = self.convert(self.labels, f"out.{extension}", "--to", name)
            self.assertEqual("loses keys" in self.said, bool(lost), name)
            self.assertIn("values after", self.said)
            back = json.loads(self.convert(path, "back.json", "--image", self.image).read_text())[0]
            self.assertEqual({k: v for k, v in back.items() if "vertex" not in k and k != "seq"},
                             {k: v for k, v in {**keys, **awkward}.items() if k not in lost}, name)

    def test_a_turned_jpeg_is_exported_upright(self):
        exif = Image.Exif()
        exif[0x0112] = 6
        photo = self.folder / "photo.JPG"
        Image.new("RGB", SHAPE).save(photo, exif=exif)
        path = self.convert(self.labels, "photo.json", "--to", "labelme", "--image", photo)
        file = json.loads(path.read_text())
        self.assertEqual((file["imageHeight"], file["imageWidth"]), SHAPE)
        self.assertEqual((file["imagePath"], file["imageData"]), ("photo.JPG", None))
        mask = self.convert(self.labels, "run/photo.png", "--image", photo)
        write_lines(self.folder / "labels/annotation_seq/photo.json", LINES)
        scores = self.cli_json("score", photo, "--predictions", mask.parent)
        self.assertEqual(scores["summary"]["exact"]["f1"][0], 1)

    def test_a_decimal_comma_locale_changes_nothing(self):
        german = self.decimal_comma_locale()
        write_lines(self.labels, [[[1.25, 2.5], [30, 40.75]]])
        for name, extension in VECTORS.items():
            plain = self.convert(self.labels, f"a/out.{extension}", "--to", name)
            local = self.convert(self.labels, f"b/out.{extension}", "--to", name, env=german)
            self.assertEqual(plain.read_bytes(), local.read_bytes(), name)
            back = self.convert(local, "back.json", "--image", self.image, env=german)
            self.assertIn("[[1.25, 2.5], [30, 40.75]]", back.read_text())

    def test_real_files_of_labelme_and_cvat(self):
        samples = shared("data/peer-annotations")
        lines = self.lines_in(samples / "labelme/primitives.json")
        self.assertIn("5 shapes that are not lines", self.said)
        self.assertEqual([len(line) for line in lines], [5, 2, 3])
        self.assertEqual(lines[1], [[177.5, 187.5], [223.5, 159.5]])
        self.assertEqual(self.lines_in(samples / "labelme/primitives.json", "--label", "line"),
                         [lines[1]])
        for name in "task", "project":
            self.assertEqual(self.lines_in(samples / f"cvat/{name}.xml", "--patch", "img0"),
                             [[[1.5, 0.5], [3.5, 2.5], [5.5, 4.5], [7.5, 6.5]]])
        frame = self.lines_in(samples / "cvat/video.xml", "--patch", "frame_000013")
        self.assertEqual([line[0] for line in frame], [[13.38, 7.35]])

    def test_a_real_dataset_returns_from_the_map_unchanged(self):
        city = shared("data/cambridge")
        back = self.convert(self.convert(city, "all.geojson"), "back", "--to", "sequence",
                            "--image", city)
        for path in (city / "labels/annotation_seq").iterdir():
            self.assertEqual(*([row["seq"] for row in json.loads(file.read_text())]
                               for file in (path, back / path.name)))
