"""`tile` and `stitch`."""

import json
import shutil

import numpy as np
from gis import (NORTH_UP, UTM, GisCase, cKDTree, densify, gdal, read_layer, reproject, to_map,
                 write_image, write_layer)
from harness import read_lines, shared, write_lines
from PIL import Image, ImageDraw

L_SHAPE = [[20, 30], [150, 30], [150, 260]]
FOLDERS = {"annotation_seq", "dense_seq", "binary_map", "instance_map", "endpoint_map",
           "inverse_distance_map", "orientation_map", "direction_map"}


def labels(dataset, name="photo_00"):
    return read_lines(dataset / f"labels/annotation_seq/{name}.json")


def wavy_lines(random, count, rows, cols, side):
    """One in each horizontal lane, so that none touch. Every third is a ring."""
    lines, lane = [], (rows - 10) / count
    for number in range(count):
        middle, swing = 5 + (number + 0.5) * lane, lane / 2 - 4
        turn = np.linspace(0, 2 * np.pi, random.integers(8, 60))
        left, right = random.integers(3, side - 9), cols - random.integers(4, side - 9)
        if number % 3 == 2:
            line = np.c_[middle + swing * np.sin(turn),
                         left + (right - left) * (1 - np.cos(turn)) / 2]
            line[-1] = line[0]
        else:
            line = np.c_[middle + swing * np.sin(turn * random.uniform(0.3, 3) + random.random()),
                         np.linspace(left + random.random(), right - random.random(), len(turn))]
        lines.append(line[::random.choice([-1, 1])])
    return lines


class Tiling(GisCase):
    def layer(self, lines, name="curbs.gpkg", affine=NORTH_UP):
        return write_layer(self.folder / name, [to_map(line, affine) for line in lines])

    def stitched(self, dataset, *options, name="whole.gpkg", **place):
        self.cli("stitch", dataset, *options, "-o", self.folder / name)
        return read_layer(self.folder / name, **place)

    def test_an_l_from_every_format(self):
        photo, utm = self.blank(), to_map(L_SHAPE, NORTH_UP)
        for name, driver, crs, stated in [
            ("a.geojson", "GeoJSON", "EPSG:4326", True), ("b.geojson", "GeoJSON", UTM, False),
            ("c.shp", "ESRI Shapefile", "EPSG:2249", True), ("d.shp", "ESRI Shapefile", UTM, False),
            ("e.kml", "KML", "EPSG:4326", True), ("f.gml", "GML", "EPSG:4326", True),
            ("g.fgb", "FlatGeobuf", "EPSG:3857", True), ("h.dxf", "DXF", UTM, False),
            ("i.gpkg", "GPKG", UTM, False), ("j.shp.zip", "ESRI Shapefile", "EPSG:2249", True),
        ]:
            with self.subTest(name):
                path = write_layer(self.folder / name, [reproject(utm, UTM, crs)],
                                   crs if stated else None, driver)
                before = set(self.folder.iterdir())
                dataset = self.tile(photo, "--vectors", path, name=f"from-{name[0]}")
                self.assertEqual(labels(dataset), [L_SHAPE])
                self.assertEqual({path.name for path in (dataset / "labels").iterdir()}, FOLDERS)
                self.assertEqual(set(self.folder.iterdir()), before | {dataset})

    def test_pieces_merge_whatever_their_order_and_direction(self):
        pieces = [[[150, 100], [150, 260]], [[90, 30], [20, 30]], [[90, 30], [150, 30], [150, 100]],
                  [[150, 100], [100, 100]]]
        lines = labels(self.tile(self.blank(), "--vectors", self.layer(pieces)))
        self.assertEqual(lines, [L_SHAPE, [[150, 100], [100, 100]]])

    def test_cutting_and_stitching_returns_each_line_whole(self):
        turned = (327000, 0.12, 0.09, 4693000, 0.09, -0.12)
        for seed, (affine, name) in enumerate([(NORTH_UP, "a.geojson"), (turned, "b.shp"),
                                               (NORTH_UP, "c.gpkg")]):
            lines = wavy_lines(np.random.default_rng(seed), 7, 200, 300, 50)
            dataset = self.tile(self.blank(affine=affine), "--size", 50, "--vectors",
                                self.layer(lines, f"{seed}.gpkg", affine), name=f"set{seed}")
            whole = self.stitched(dataset, name=name, affine=affine)
            self.assert_same_lines(whole, lines)
            for line in whole:
                twin = min(lines, key=lambda other: abs(other[:, 0].mean() - line[:, 0].mean()))
                if (twin[0] == twin[-1]).all():
                    np.testing.assert_array_equal(line[0], line[-1])
                else:
                    self.assertLess(np.hypot(*(line[0] - twin[0])), 1)

    def test_awkward_crossings(self):
        lines = [
            [[60, 60], [139, 139]],  # through a corner
            [[99.5, 160], [99.5, 280]],  # along a seam
            [[10, 80], [20, 99.8], [30, 80]],  # over it by less than a pixel
            [[170, 50], [170.2, 130], [170.4, 50], [190, 50]],  # there and back
            [[20, 180], [60, 219]], [[60, 180.2], [20, 219.2], [10, 240]],  # crossing on it
        ]
        dataset = self.tile(self.blank(), "--size", 100, "--vectors", self.layer(lines))
        self.assert_same_lines(self.stitched(dataset), [np.array(line) for line in lines])

    def test_overlapping_photos_in_two_systems_give_each_line_once(self):
        lines = wavy_lines(np.random.default_rng(5), 4, 200, 500, 100)
        (x, y), = to_map([[-0.5, 219.8]], NORTH_UP)
        west = self.blank("a.tif")
        east = self.blank("b.tif", affine=(x, 0.15, 0, y, 0, -0.15))
        (x, y), = reproject(to_map([[-20, 219.8]], NORTH_UP), UTM, "EPSG:3857")
        other = self.blank("c.tif", (1, 250, 320), affine=(x, 0.2, 0, y, 0, -0.2), crs="EPSG:3857")
        layer = self.layer(lines)
        for second in east, other:
            dataset = self.tile(west, second, "--size", 160, "--vectors", layer, name=second.stem)
            self.assert_same_lines(self.stitched(dataset), lines)

    def test_predictions_that_nearly_meet_are_joined(self):
        dataset = self.tile(self.blank(shape=(1, 100, 300)), "--size", 100)
        run = self.folder / "run"
        write_lines(run / "photo_00.json", [[[20, 5], [20, 97]], [[60, 5], [60, 99]]])
        mask = Image.new("L", (100, 100))
        ImageDraw.Draw(mask).line([(1, 22), (70, 22)], 255)
        ImageDraw.Draw(mask).line([(0, 80), (70, 80)], 255)
        mask.save(run / "photo_01.png")
        self.assert_same_lines(self.stitched(dataset, "--predictions", run), [
            np.array(line) for line in ([[20, 5], [20, 97], [22, 101], [22, 170]],
                                        [[60, 5], [60, 99]], [[80, 100], [80, 170]])], 0.1)

    def test_the_split_keeps_tiles_together_and_jobs_change_nothing(self):
        arguments = [self.blank(shape=(1, 320, 800)), "--size", 32]
        first, second = (self.tile(*arguments, "--jobs", jobs, name=str(jobs)) for jobs in (1, 3))
        split = json.loads((first / "data_split.json").read_text())
        self.assertEqual({key: len(names) for key, names in split.items()},
                         {"train": 175, "valid": 25, "test": 50, "pretrain": 0})
        tiles = [{name[:-3] for name in names} for names in split.values()]
        self.assertEqual(sum(map(len, tiles)), 10)
        self.assertEqual(sorted(sum(split.values(), [])),
                         sorted(path.stem for path in (first / "cropped_tiff").iterdir()))
        for path in first.rglob("*.*"):
            self.assertEqual(path.read_bytes(), (second / path.relative_to(first)).read_bytes())

    def test_a_shift_is_in_ground_metres_in_any_locale(self):
        (x, y), = reproject([[-69, 60]], "EPSG:4326", "EPSG:3857")
        affine = (x, 0.2, 0, y, 0, -0.2)
        layer = write_layer(self.folder / "l.gpkg", [to_map(L_SHAPE, affine)], "EPSG:3857")
        dataset = self.tile(self.blank(affine=affine, crs="EPSG:3857"), "--vectors", layer,
                            "--shift", "-1.5,0.5", env=self.decimal_comma_locale())
        self.assertEqual(labels(dataset), [(np.array(L_SHAPE) - [5, 15]).tolist()])

    def test_a_shift_is_estimated_only_where_the_image_shows_one(self):
        random = np.random.default_rng(7)
        outline = np.array([[90, 80], [70, 300], [250, 330], [320, 200], [260, 70], [90, 80]])
        drawn = Image.new("L", (400, 400), 120)
        ImageDraw.Draw(drawn).polygon([(col, row) for row, col in outline], 90)
        noise = random.integers(0, 30, (1, 400, 400)).astype(np.uint8)
        layer = self.layer([outline + [8, -12]])
        photo = write_image(self.folder / "photo.tif", noise + np.array(drawn))
        hint = self.cli("tile", photo, "--vectors", layer, "-o", self.folder / "unmoved").stderr
        self.assertIn("--shift auto", hint)
        self.assertEqual(labels(self.folder / "unmoved"), [(outline + [8, -12]).tolist()])
        moved = labels(self.tile(photo, "--vectors", layer, "--shift", "auto"))
        np.testing.assert_allclose(moved, [outline], atol=1)
        write_image(photo, noise)
        self.assertIn("no shift", self.tile(photo, "--vectors", layer, "--shift", "auto",
                                            name="none", status=1))

    def test_cambridge_lines_follow_the_surveyed_ones(self):
        reference = shared("data/cambridge")
        dataset = self.tile(reference / "cropped_tiff", "--shift", "auto", "--vectors",
                            shared("data/gis/cambridge_curbs.topojson"))
        distances = []
        for path in (reference / "labels/annotation_seq").iterdir():
            surveyed = cKDTree(np.concatenate([densify(line, 0.5) for line in read_lines(path)]))
            distances += [surveyed.query(densify(line, 2))[0]
                          for line in labels(dataset, path.stem + "_00")]
        self.assertLess(np.median(np.concatenate(distances)), 1.5)
        self.assertLess(np.percentile(np.concatenate(distances), 99), 5)

    def test_real_road_polygons_leave_no_edge_inside_the_road(self):
        layer = shared("data/gis/delft_bgt_wegdeel.sqlite")
        affine = (84750, 0.5, 0, 447640, 0, -0.5)
        photo = self.blank(shape=(1, 420, 660), affine=affine, crs="EPSG:28992")
        lines = labels(self.tile(photo, "--vectors", layer))
        road = gdal.Rasterize("", str(layer), format="MEM", xRes=0.05, yRes=0.05, burnValues=[1],
                              outputType=gdal.GDT_Byte).ReadAsArray().sum() * 0.05 ** 2
        area = sum(np.cross(line[1:], line[:-1]).sum() / 2 for line in lines) * 0.5 ** 2
        self.assertAlmostEqual(area / road, 1, delta=0.02)
        self.assertLess(len(lines), 151 / 3)

    def test_a_wild_vertex_costs_only_its_own_segment(self):
        line = np.vstack([to_map(L_SHAPE, NORTH_UP), [1e300, -1e300]])
        layer = write_layer(self.folder / "wild.geojson", [line], driver="GeoJSON")
        self.assertEqual(labels(self.tile(self.blank(), "--vectors", layer)), [L_SHAPE])

    def test_choosing_a_layer_and_features(self):
        photo, path = self.blank(), self.layer([L_SHAPE, [[5, 5], [5, 90]]])
        write_layer(path, [to_map([[9, 9], [90, 90]], NORTH_UP)], name="fences")
        self.assertIn("curbs, fences", self.tile(photo, "--vectors", path, status=1))
        dataset = self.tile(photo, "--vectors", path, "--layer", "curbs", "--where", "number = 0")
        self.assertEqual(labels(dataset), [L_SHAPE])

    def test_refusals_name_the_file_and_the_cause(self):
        photo, layer = self.blank(), self.layer([L_SHAPE])
        plain = self.blank("plain.tif", affine=None)
        far = self.layer([np.array(L_SHAPE) + 9000], "far.gpkg")
        cut = write_layer(self.folder / "cut.shp", [to_map(L_SHAPE, NORTH_UP)] * 9, UTM,
                          "ESRI Shapefile")
        cut.write_bytes(cut.read_bytes()[:400])
        for arguments, words in [
            ([plain, "--vectors", layer], "plain.tif: the image is not georeferenced"),
            ([photo, "--vectors", far], "far.gpkg: no line or polygon lies on the images"),
            ([photo, "--vectors", cut], "cut.shp: "),
            ([photo, "--vectors", plain], "plain.tif: not a vector file"),
            ([photo, "--vectors", layer, "--where", "colour = 1"], "colour"),
            ([photo, "--vectors", layer, "--crs", "EPSG:1"], "not a known coordinate system"),
        ]:
            self.assertIn(words, self.tile(*arguments, status=1))
            self.assertFalse((self.folder / "dataset").exists())
        self.assertIn("not empty", self.tile(photo, name=".", status=1))
        self.tile(photo, "--vectors", layer, "--shift", "1", status=2)

    def test_stitching_spares_its_input_and_needs_every_patch(self):
        dataset = self.tile(self.blank(), "--size", 100, "--vectors", self.layer([L_SHAPE]))
        annotation = dataset / "labels/annotation_seq/photo_00.json"
        for path in annotation, dataset / "data_split.json":
            self.assertIn("part of the input",
                          self.cli("stitch", dataset, "-o", path, status=1).stderr)
        output = self.folder / "whole.geojson"
        shutil.copy(self.blank(affine=None), dataset / "cropped_tiff/photo_01.tiff")
        self.assertIn("photo_01.tiff: the image is not georeferenced",
                      self.cli("stitch", dataset, "-o", output, status=1).stderr)
        annotation.write_text("[{")
        self.assertIn("photo_00.json", self.cli("stitch", dataset, "-o", output, status=1).stderr)
        self.assertFalse(output.exists())
