"""Map coordinates, and the dialogs that cut and stitch."""

import json
import re

import numpy as np
from osgeo import gdal, gdal_array, ogr

from harness import read_lines
from window_case import ELL, GROUNDS, WindowCase, image_path, label_path, plain

# On UTM's central meridian, so a pixel is 0.5 / 0.9996 m on the ground.
PLACE = (500000, 0.5, 0, 4000000, 0, -0.5)


def write_placed(path, pixels):
    source = gdal_array.OpenArray(np.moveaxis(pixels, 2, 0).copy())
    source.SetGeoTransform(PLACE)
    gdal.Translate(str(path), source, format="GTiff", outputSRS="EPSG:32619")
    return path


def on_map(line):
    return [tuple(gdal.ApplyGeoTransform(PLACE, col + 0.5, row + 0.5)) for row, col in line]


class Gis(WindowCase):
    def choose(self, keys, path, keys_to_the_name="ctrl+l"):
        self.app.keys(keys)
        self.expect(lambda: len(self.app.windows()), 3)
        self.app.keys(keys_to_the_name)
        self.app.type(str(path))
        self.app.wait(self.accept, "the chooser to accept")

    def accept(self):
        """By its button, since one Enter too many would reach the dialog under the chooser."""
        button = self.app.search("button", ".*(Open|Save)")
        if button and len(self.app.windows()) == 3:
            self.app.click(button)
            self.app.sync()
        return len(self.app.windows()) < 3

    def test_coordinates_and_metres_follow_the_patch(self):
        write_placed(image_path(self.root, "ash"), plain(GROUNDS["ash"]))
        self.open()
        length = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in read_lines(self.labels))
        self.expect_text(f"{length * 0.5 / 0.9996:.1f} m on the ground")
        self.screen.move(self.app.spot_of((100, 20)))
        shown = self.app.find("label", r"E .*, N .*").name()
        np.testing.assert_allclose([float(number) for number in re.findall(r"[\d.]+", shown)],
                                   on_map([(100, 20)])[0], atol=0.31)
        self.app.keys("Next")
        self.expect_patch("birch")
        self.expect(lambda: self.app.search("label", r"E .*, N .*|.* on the ground"), None)

    def test_cutting_with_a_shift_and_stitching(self):
        self.ignore_leaks()
        photo = write_placed(self.folder / "photo.tif", plain(GROUNDS["ash"]))
        line = [[30, 10], *ELL[1:2], [150, 120]]
        layer = self.folder / "curbs.geojson"
        layer.write_text(json.dumps({"type": "LineString", "coordinates": on_map(line)}))
        self.launch()
        self.app.press_button("Cut Orthophotos…")
        self.expect_text("Choose Orthophotos")
        self.choose("alt+o", photo)
        self.choose("alt+l", layer)
        self.expect_text("If the lines lie beside")
        self.app.keys("alt+n")
        self.app.type("2")
        self.app.keys("Tab")
        self.choose("alt+r", self.folder / "made", "ctrl+a")
        self.expect_no_dialog()
        self.expect_patch("photo_00")
        moved = [[row - 4, col] for row, col in line]
        self.assertEqual(read_lines(label_path(self.folder / "made", "photo_00")), [moved])

        self.app.keys("ctrl+shift+j")
        self.expect_text("Joins the lines across")
        self.choose("alt+s", self.folder / "whole.gpkg", "ctrl+a")
        self.expect_text("into 1 line")
        whole = ogr.Open(str(self.folder / "whole.gpkg"))
        self.assertEqual([feature.GetGeometryRef().GetPoints() for feature in whole.GetLayer()],
                         [on_map(moved)])
