"""LAS, LAZ and PLY, through `info`."""

import json
import os
import struct
import subprocess

import numpy as np
from cloud_files import geokeys, las_bytes, ply_bytes
from harness import CLI, Case, shared

POINTS = np.array(
    [
        [512000.125, 5403000.5, -3.25, 9000],
        [512001.501, 5403002.75, 241.125, 100],
        [511993.25, 5402001.007, 239.5, 20],
    ]
)
ENCODINGS = ["ascii", "binary_little_endian", "binary_big_endian"]


class Formats(Case):
    def info(self, data, name="a.las"):
        (self.folder / name).write_bytes(data)
        return self.cli_json("info", self.folder / name)

    def refusal(self, data, name="a.las", env=None):
        (self.folder / name).write_bytes(data)
        message = self.cli("info", self.folder / name, status=1, env=env).stderr
        self.assertIn(name, message)
        return message

    def assert_points(self, info):
        self.assertEqual(info["points"], 3)
        self.assertEqual(info["min"], list(POINTS[:, :3].min(axis=0)))
        self.assertEqual(info["max"], list(POINTS[:, :3].max(axis=0)))
        self.assertEqual(info["intensity"], {"min": 20, "max": 9000, "mean": 3040})

    def need_laszip(self):
        if not os.environ.get("CURBLINE_LASZIP"):
            self.skipTest("CURBLINE_LASZIP is not set")

    def check_references(self, suffix, count):
        folder = shared("data/highway/las")
        listed = json.loads((folder / "expected.json").read_text())
        listed = [file for file in listed if file["file"].endswith(suffix)]
        self.assertEqual(len(listed), count)
        for expected in listed:
            with self.subTest(expected["file"]):
                info = self.cli_json("info", folder / expected["file"])
                self.assertEqual(info["format"], f"{suffix[1:].upper()} {expected['version']}")
                self.assertEqual(info["points"], expected["points"])
                np.testing.assert_allclose(info["min"], expected["min"], rtol=1e-14, atol=1e-12)
                np.testing.assert_allclose(info["max"], expected["max"], rtol=1e-14, atol=1e-12)
                total = info["intensity"]["mean"] * info["points"]
                self.assertEqual(round(total), expected["intensity_sum"])

    def test_reference_las(self):
        self.check_references(".las", 9)

    def test_reference_laz(self):
        self.need_laszip()
        self.check_references(".laz", 6)

    def test_truncated_laz(self):
        self.need_laszip()
        for name in ["laspy_simple.laz", "rlas_las14_prf6.laz", "laspy_simple.copc.laz"]:
            data = shared("data/highway/las/" + name).read_bytes()
            for share in [0.01, 0.3, 0.8]:
                self.assertIn("truncated", self.refusal(data[: int(share * len(data))], name))

    def test_damaged_laz_is_refused_or_read_but_never_crashes(self):
        self.need_laszip()
        data = shared("data/highway/las/laspy_simple.copc.laz").read_bytes()
        random, refused = np.random.default_rng(1), 0
        for _ in range(20):
            changed = np.frombuffer(data, "u1").copy()
            changed[random.integers(375, len(data), 30)] = 255
            (self.folder / "a.laz").write_bytes(changed.tobytes())
            status = subprocess.run([CLI, "info", self.folder / "a.laz"], capture_output=True)
            self.assertIn(status.returncode, [0, 1])
            refused += b"a.laz: truncated or damaged" in status.stderr
        self.assertGreater(refused, 10)

    def test_laz_without_laszip_says_what_to_install(self):
        data = bytearray(las_bytes(POINTS))
        data[104] |= 0x80
        absent = {"CURBLINE_LASZIP": str(self.folder / "none.so")}
        self.assertIn("Install the package liblaszip8", self.refusal(data, "a.laz", absent))

    def test_every_version_and_point_format(self):
        for minor, formats in enumerate([[0, 1], [1], [2, 3], [4, 5], [0, 6, 7, 8, 9, 10]]):
            for point_format in formats:
                info = self.info(las_bytes(POINTS, minor, point_format, extra=minor), "A.LAS")
                self.assert_points(info)
                self.assertEqual(info["format"], f"LAS 1.{minor}")

    def test_units(self):
        degree = 'GEOGCS["NAD83",UNIT["degree",0.0174532925]]'
        projected = 'PROJCS["a",%s,UNIT["a",%s]]'
        in_feet = 'VERT_CS["b",UNIT["foot",0.3048]]'
        for record, unit in [
            (geokeys((1024, 1), (3076, 9002)), "foot"),
            (geokeys((1024, 1), (3076, 9003)), "US survey foot"),
            (geokeys((1024, 2)), "degree"),
            ((2112, degree.encode()), "degree"),
            ((2112, (projected % (degree, 0.3048006096)).encode()), "US survey foot"),
            ((2112, f'COMPD_CS["c",{projected % (degree, 1)},{in_feet}]'.encode()), "metre"),
        ]:
            self.assertEqual(self.info(las_bytes(POINTS, records=[record]))["unit"], unit)

    def test_damaged_las_headers(self):
        for offset, layout, value, cause in [
            (0, "4s", b"LASX", "not a LAS file"),
            (25, "B", 9, "LAS 1.9"),
            (96, "<I", 5, "damaged header"),
            (100, "<I", 2**32 - 1, "damaged header"),
            (104, "B", 11, "point format 11"),
            (105, "<H", 0, "records of 0 bytes"),
            (107, "<I", 2**31, "ends after 3 of its 2147483648 points"),
            (107, "<I", 2**32 - 1, "limit"),
            (107, "<I", 0, "counts no points"),
            (131, "<d", 0, "scale"),
            (155, "<d", float("nan"), "offset"),
            (155, "<d", 1e12, "limit"),
        ]:
            data = bytearray(las_bytes(POINTS))
            struct.pack_into(layout, data, offset, value)
            self.assertIn(cause, self.refusal(data))

    def test_ply(self):
        for encoding in ENCODINGS:
            for intensity in [("ushort", "u2"), ("int16", "i2"), ("uint", "u4"), ("float", "f4")]:
                self.assert_points(self.info(ply_bytes(POINTS, encoding, intensity), "a.ply"))

    def test_binary_ply_with_windows_line_ends_and_negative_values(self):
        data = ply_bytes(POINTS * [1, 1, 1, -1], ENCODINGS[1], ("short", "i2"))
        header, end, body = data.partition(b"end_header\n")
        info = self.info((header + end).replace(b"\n", b"\r\n") + body, "a.ply")
        self.assertEqual(info["intensity"], {"min": -9000, "max": -20, "mean": -3040})

    def test_bad_ply(self):
        data = ply_bytes(POINTS, "ascii")
        for old, new, cause in [
            (b"ascii", b"morse", "line 2"),
            (b"double x", b"double u", "no vertices with x, y and z"),
            (b"double x", b"list uchar int x", "not supported"),
            (b"vertex 3", b"vertex -3", "line 6"),
            (b"241.125", b"high", "“high” is not a number"),
        ]:
            self.assertIn(cause, self.refusal(data.replace(old, new, 1), "a.ply"))

    def test_truncated_anywhere(self):
        files = [("a.las", las_bytes(POINTS, 4, 6), 1), ("a.las", las_bytes(POINTS), 1)]
        files += [("a.ply", ply_bytes(POINTS, encoding), 18) for encoding in ENCODINGS]
        for name, data, tail in files:
            for size in range(len(data) - tail, 4, -37):
                with self.subTest(name=name, size=size):
                    self.assertIn("truncated", self.refusal(data[:size], name))
