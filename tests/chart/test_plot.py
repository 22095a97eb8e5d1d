"""The figure that `plot` draws."""

import xml.etree.ElementTree as ElementTree

import numpy as np
from PIL import Image

from harness import Case
from highway_road import write_road

LINE, ARC, OUTLIER = (0x57, 0xE3, 0x89), (0xFF, 0xA2, 0x3A), (0xFF, 0x4B, 0x4B)
MAP_ROWS = 880


class Plot(Case):
    def setUp(self):
        super().setUp()
        self.road = write_road(self.folder / "road.csv")

    def map_of(self, *options):
        self.cli("plot", self.road, "-o", self.folder / "figure.png", *options)
        return np.asarray(Image.open(self.folder / "figure.png").convert("RGB"))[:MAP_ROWS]

    def test_elements_and_outliers_lie_where_the_road_has_them(self):
        picture = self.map_of()
        lines, arc, outliers = (np.nonzero((picture == colour).all(axis=2))[1]
                                for colour in (LINE, ARC, OUTLIER))
        shares = (np.array([arc.min(), arc.max(), outliers.min(), outliers.max()])
                  - lines.min()) / np.ptp(lines)
        np.testing.assert_allclose(shares, [1 / 3, 2 / 3, 0.16, 0.53], atol=0.02)

    def test_comparing_puts_a_map_beside_another(self):
        curves = self.folder / "curves.json"
        self.cli("fit", self.road, "-o", curves)
        curves.write_text(curves.read_text().replace('"direct"', '"cuckoo"'))
        picture = self.map_of("--curves", curves, "--view", "compare")
        for half in np.array_split(picture, 2, axis=1):
            arc = np.nonzero((np.abs(half.astype(int) - ARC) < 30).all(axis=2))[1]
            self.assertAlmostEqual(np.median(arc) / half.shape[1], 0.5, delta=0.05)

    def test_the_same_bytes_at_any_number_of_jobs(self):
        files = [self.folder / f"{jobs}.svg" for jobs in (1, 3)]
        for file in files:
            self.cli("plot", self.road, "--view", "3d", "--colour", "residual", "--jobs",
                     file.stem, "-o", file)
        self.assertEqual(files[0].read_bytes(), files[1].read_bytes())
        self.assertTrue(ElementTree.parse(files[0]).getroot().tag.endswith("svg"))

    def test_points_on_no_marking_are_drawn_and_the_command_fails(self):
        self.road.write_text("x,y,z\n0,0,0\n40,9,1\n7,30,2\n")
        done = self.cli("plot", self.road, "-o", self.folder / "few.pdf", status=1)
        self.assertIn("road.csv", done.stderr)
        self.assertTrue((self.folder / "few.pdf").read_bytes().startswith(b"%PDF"))

    def test_wrong_usage(self):
        for options in (["--curve", "3"], ["--method", "ppo"], ["--stage", "paint"],
                        ["--view", "top"], ["-o", "figure.gif"]):
            self.cli("plot", self.road, "-o", self.folder / "never.png", *options, status=2)
        self.assertFalse((self.folder / "never.png").exists())

    def test_the_input_is_not_overwritten(self):
        before = self.road.read_bytes()
        (self.folder / "link.png").symlink_to(self.road)
        self.cli("plot", self.road, "-o", self.folder / "link.png", status=1)
        self.assertEqual(self.road.read_bytes(), before)
