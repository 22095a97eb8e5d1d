"""Map coordinates and metres."""

import re

import numpy as np
from osgeo import gdal, gdal_array

from harness import read_lines
from window_case import GROUNDS, WindowCase, image_path, plain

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
