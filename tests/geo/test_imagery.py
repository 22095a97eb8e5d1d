"""Band values, colours and georeferencing, against GDAL's."""

import numpy as np
from gis import NORTH_UP, UTM, GisCase, gdal, read_layer, reproject, system, write_image
from harness import shared, write_lines
from PIL import Image, ImageOps

TYPES = [np.uint8, np.uint16, np.int16, np.uint32, np.int32, np.float32, np.float64]
STORAGE = [
    [],
    ["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=48", "COMPRESS=DEFLATE", "ENDIANNESS=BIG"],
    ["INTERLEAVE=BAND", "COMPRESS=LZW", "PREDICTOR=2", "BIGTIFF=YES"],
    ["INTERLEAVE=BAND", "TILED=YES", "COMPRESS=ZSTD", "ENDIANNESS=BIG"],
]


class Imagery(GisCase):
    def assert_cut_exactly(self, paths, side):
        """Cutting copies what Curbline reads, so GDAL can compare it with the original."""
        dataset = self.tile(*paths, "--size", side)
        for path in paths:
            with self.subTest(path.name):
                source = gdal.Open(str(path))
                area = 0
                for name in (dataset / "cropped_tiff").glob(f"{path.stem}_??.tiff"):
                    patch = gdal.Open(str(name))
                    top, left = (int(digit) * side for digit in name.stem[-2:])
                    self.assert_same_window(patch, source, top, left)
                    area += patch.RasterXSize * patch.RasterYSize
                self.assertEqual(area, source.RasterXSize * source.RasterYSize)
        return dataset

    def assert_same_window(self, patch, source, top, left):
        expected = source.ReadAsArray(left, top, patch.RasterXSize, patch.RasterYSize)
        self.assertTrue(np.array_equal(patch.ReadAsArray(), expected))
        if source.GetSpatialRef():
            self.assertTrue(patch.GetSpatialRef().IsSame(source.GetSpatialRef()))
            np.testing.assert_allclose(
                gdal.ApplyGeoTransform(patch.GetGeoTransform(), 7, 9),
                gdal.ApplyGeoTransform(source.GetGeoTransform(), left + 7, top + 9), rtol=1e-14)

    def test_real_files(self):
        self.assert_cut_exactly(sorted(shared("data/geotiff").iterdir()), 2000)

    def test_every_type_and_storage(self):
        random, paths = np.random.default_rng(1), []
        for number, (kind, options) in enumerate((k, o) for k in TYPES for o in STORAGE):
            bands = (random.random((number % 5 + 1, 70, 101)) * 250).astype(kind)
            paths.append(write_image(self.folder / f"t{number}.tif", bands, options=options))
        grey = random.integers(0, 4096, (3, 70, 101)).astype(np.uint16)
        paths += [
            write_image(self.folder / "twelve.tif", grey, options=["NBITS=12"]),
            write_image(self.folder / "half.tif", grey.astype(np.float32), options=["NBITS=16"]),
            write_image(self.folder / "deep.png", grey, driver="PNG"),
            write_image(self.folder / "wave.jp2", grey, driver="JP2OpenJPEG"),
            write_image(self.folder / "photo.jpg", grey.astype(np.uint8), driver="JPEG"),
            write_image(self.folder / "turned.tif", grey, (327000, 0.1, 0.05, 4693000, 0.05, -0.1)),
            write_image(self.folder / "odd.tif", grey, crs="+proj=eqearth +datum=WGS84"),
        ]
        self.assert_cut_exactly(paths, 64)

    def test_a_mask_stays_a_mask_and_infrared_stays_infrared(self):
        bands = np.random.default_rng(2).integers(0, 256, (4, 40, 40)).astype(np.uint8)
        tagged = ["PHOTOMETRIC=RGB", "ALPHA=YES"]
        infrared = write_image(self.folder / "infrared.tif", bands, options=tagged)
        bands[3] = 255 * (bands[3] > 30)
        mask = write_image(self.folder / "mask.tif", bands, options=tagged)
        patches = self.tile(infrared, mask) / "cropped_tiff"
        self.assertTrue(self.cli_json("info", patches / "infrared_00.tiff")["infrared"])
        self.assertFalse(self.cli_json("info", patches / "mask_00.tiff")["infrared"])

    def rendered(self, path, *options):
        self.cli("render", path, "-o", self.folder / "out/shown.png", *options)
        return np.array(Image.open(self.folder / "out/shown.png").convert("RGB")).astype(int)

    def test_deep_data_is_stretched_without_its_fill(self):
        ramp = np.tile(np.linspace(800, 1200, 200, dtype=np.float32), (1, 100, 1))
        ramp[:, :40], ramp[:, 40:45] = -9999, np.nan
        shown = self.rendered(write_image(self.folder / "ramp.tif", ramp))[80, :, 0]
        np.testing.assert_allclose(shown, np.linspace(0, 255, 200), atol=8)

    def test_ground_metres(self):
        """Against distances in UTM on its central meridian, where its scale is known."""
        for crs, pixel in ("EPSG:3857", 0.2), ("EPSG:4326", 2e-6), ("EPSG:2249", 0.5), (UTM, 0.3):
            with self.subTest(crs):
                (x, y), = reproject([[-69, 42.4]], "EPSG:4326", crs)
                path = self.blank(shape=(1, 3, 3), affine=(x, pixel, 0, y, 0, -pixel), crs=crs)
                place = self.cli_json("info", path)["georeference"]
                corner, *others = reproject([[x, y], [x + pixel, y], [x, y - pixel]], crs, UTM)
                expected = np.linalg.norm(others - corner, axis=1) / 0.9996
                np.testing.assert_allclose(place["pixel_metres"], expected, rtol=2e-5)
                self.assertEqual(place["code"], crs)

    def test_a_world_file_gives_coordinates_and_its_prj_metres(self):
        Image.new("RGB", (30, 20)).save(self.folder / "photo.PNG")
        self.assertNotIn("georeference", self.cli_json("info", self.folder / "photo.PNG"))
        (self.folder / "photo.PGW").write_text("2\r\n0\r\n0\r\n-2\r\n101\r\n199\r\n")
        place = self.cli_json("info", self.folder / "photo.PNG")["georeference"]
        self.assertEqual(place["bounds"], [100, 160, 160, 200])
        self.assertIsNone(place["pixel_metres"])
        (self.folder / "photo.PRJ").write_text(system(UTM).ExportToWkt(["FORMAT=WKT1_ESRI"]))
        place = self.cli_json("info", self.folder / "photo.PNG")["georeference"]
        np.testing.assert_allclose(place["pixel_metres"], 2, rtol=0.01)

    def test_large_strips_and_jpeg_2000_show_at_every_zoom(self):
        for name, driver, shape in ("a.tif", "GTiff", (5400, 5500)), \
                                   ("b.jp2", "JP2OpenJPEG", (1100, 2100)):
            grey = np.add.outer(*(np.linspace(0, 120, side).astype(np.uint8) for side in shape))
            path = write_image(self.folder / name, grey[None], driver=driver)
            for step in 5, 50:
                shown = self.rendered(path, "--scale", 1 / step)[..., 0]
                np.testing.assert_allclose(shown, grey[step // 2::step, step // 2::step], atol=4)

    def test_exif_rotations_keep_their_place_on_the_map(self):
        stored = np.zeros((40, 64), np.uint8)
        stored[8, 16], stored[24, 48] = 255, 128
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x0112] = orientation
            path = self.folder / f"{orientation}.jpg"
            Image.fromarray(stored).save(path, exif=exif, quality=100)
            path.with_name(path.name + ".aux.xml").write_text(
                f"<PAMDataset><SRS>{system(UTM).ExportToWkt()}</SRS>"
                f"<GeoTransform>{str(NORTH_UP)[1:-1]}</GeoTransform></PAMDataset>")
            upright = np.array(ImageOps.exif_transpose(Image.open(path)))
            ends = np.unravel_index(np.argsort(upright, axis=None)[:-3:-1], upright.shape)
            write_lines(self.folder / f"labels/annotation_seq/{orientation}.json",
                        [np.transpose(ends).tolist()])
            self.cli("stitch", path, "-o", self.folder / "out.gpkg")
            np.testing.assert_allclose(read_layer(self.folder / "out.gpkg"),
                                       [[[8, 16], [24, 48]]], atol=1e-6)

    def test_a_cut_off_file_is_named_and_leaves_no_dataset(self):
        noise = np.random.default_rng(3).integers(0, 256, (3, 300, 300)).astype(np.uint8)
        for name, driver in ("cut.tif", "GTiff"), ("cut.jp2", "JP2OpenJPEG"):
            path = write_image(self.folder / name, noise, driver=driver)
            path.write_bytes(path.read_bytes()[:path.stat().st_size // 2])
            self.assertIn(name, self.tile(path, "--size", 100, status=1))
            self.assertEqual(list((self.folder / "dataset").glob("*")), [])
