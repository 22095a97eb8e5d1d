"""What the tests of exchange share: a small dataset on the map, with lines that show any fault."""

import json
import shutil

import numpy as np
from harness import Case, read_lines, write_lines
from PIL import Image, TiffImagePlugin

# Not square, so that swapped axes show.
SHAPE = (60, 90)
ELL = [[10, 0], [10, 70], [59, 70]]
RING = [[20, 10], [20, 40], [50, 40], [50, 10], [20, 10]]
LINES = [ELL, RING]
OTHER = [[[5, 0], [45, 89]]]
# UTM zone 19 north, at a quarter of a metre a pixel.
EPSG, WEST, NORTH, STEP = 32619, 327000.0, 4692000.0, 0.25
LAYERS = {"geojson": "geojson", "gpkg": "gpkg", "shapefile": "shp"}
VECTORS = {**LAYERS, "labelme": "json", "cvat": "xml"}


def write_image(path, col=0, on_map=True):
    """Four bands, the last all zero and tagged as alpha, as in the benchmark."""
    pixels = np.random.default_rng(col).integers(0, 256, (*SHAPE, 4), np.uint8)
    pixels[..., 3] = 0
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    if on_map:
        tags[33550] = (STEP, STEP, 0.0)
        tags[33922] = (0.0, 0.0, 0.0, WEST + col * STEP, NORTH, 0.0)
        tags[34735] = (1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, EPSG)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path, tiffinfo=tags)
    return pixels


def on_map(line, col=0):
    return [[WEST + (col + c + 0.5) * STEP, NORTH - (r + 0.5) * STEP] for r, c in line]


def write_layer(path, lines, fields=None, epsg=EPSG):
    features = [{"type": "Feature", "properties": fields or {},
                 "geometry": {"type": "LineString", "coordinates": line}} for line in lines]
    crs = {"crs": {"type": "name", "properties": {"name": f"EPSG:{epsg}"}}} if epsg else {}
    path.write_text(json.dumps({"type": "FeatureCollection", **crs, "features": features}))
    return path


class ExchangeCase(Case):
    def setUp(self):
        super().setUp()
        self.root = self.folder / "city"
        self.image, self.labels = self.image_of("west"), self.labels_of("west")
        self.pixels = self.add_patch("west", LINES)
        self.add_patch("east", OTHER, col=SHAPE[1])

    def image_of(self, name):
        return self.root / f"cropped_tiff/{name}.tiff"

    def labels_of(self, name):
        return self.root / f"labels/annotation_seq/{name}.json"

    def add_patch(self, name, lines, **options):
        write_lines(self.labels_of(name), lines)
        return write_image(self.image_of(name), **options)

    def need(self, program):
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")

    def convert(self, source, name, *options, **checks):
        """Gives the output's path, and keeps what was said."""
        self.said = self.cli("convert", source, "-o", self.folder / name, *options, **checks).stderr
        return self.folder / name

    def lines_in(self, source, *options):
        return read_lines(self.convert(source, "read-back.json", *options))

    def refusal(self, source, name, *options, status=1):
        self.convert(source, name, *options, status=status)
        return self.said
