"""The hull and scan commands."""

import json

import numpy as np
from cloud_files import flat_road, geokeys, las_bytes, ply_bytes
from harness import Case, shared
from scipy.spatial import cKDTree


class Hull(Case):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "hull.csv"

    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def hull(self, cloud, *options, env=None):
        self.done = self.cli("hull", cloud, "-o", self.output, *options, env=env)
        return np.loadtxt(self.output, delimiter=",", skiprows=1)

    def hull_of(self, points, *options, records=()):
        return self.hull(self.write("road.las", las_bytes(points, records=records)), *options)

    def refusal(self, data, *options, name="road.las", status=1):
        self.output.write_text("kept")
        done = self.cli("hull", self.write(name, data), "-o", self.output, *options, status=status)
        self.assertEqual(self.output.read_text(), "kept")
        return done.stderr

    def assert_two_lines(self, hull, origin=(0, 0, 0), half_width=0.1):
        """Each is one cluster from end to end, across partitions, with points on both edges."""
        x, y, z = (hull[:, :3] - origin).T
        self.assertEqual(set(hull[:, 3]), {0, 1})
        np.testing.assert_allclose(z, 0.02 * y + 0.01 * x, atol=0.025)
        for centre in [1, 4.5]:
            line = hull[:, 3] == hull[np.argmin(abs(y - centre)), 3]
            offsets = y[line] - centre
            self.assertGreater(np.ptp(x[line]), 29.8)
            self.assertLess(abs(offsets.mean()), 0.01)
            self.assertAlmostEqual(np.median(abs(offsets)), half_width, delta=0.03)

    def test_outlines_at_any_coordinates(self):
        for origin in [(-15, -3, -400), (32512000, 9999000, 3800)]:
            self.assert_two_lines(self.hull_of(flat_road(origin=origin)), origin)
        self.assertEqual(self.output.read_text().split()[0], "x,y,z,cluster,intensity")

    def test_same_bytes_from_any_format_jobs_and_locale(self):
        road = flat_road()
        self.hull_of(road, "--jobs", 1, "--partition-length", 6, "--alpha", "0.09")
        expected = self.output.read_bytes()
        np.savetxt(self.folder / "road.xyz", road, "%.3f")
        self.write("road.ply", ply_bytes(road, "binary_big_endian"))
        german = self.decimal_comma_locale()
        for name in ["road.las", "road.xyz", "road.ply"]:
            options = ["--jobs", 5, "--partition-length", 6, "--alpha", "0.09"]
            self.hull(self.folder / name, *options, env=german)
            self.assertEqual(self.output.read_bytes(), expected)

    def test_any_scale_of_intensity(self):
        road = flat_road()
        for intensity in [road[:, 3] / 9000, 10 * np.log10(road[:, 3]) - 45, road[:, 3] + 30000]:
            np.savetxt(self.folder / "a.xyz", np.column_stack([road[:, :3], intensity]), "%.4f")
            self.assert_two_lines(self.hull(self.folder / "a.xyz"))

    def test_the_papers_preset_finds_wider_markings(self):
        road = flat_road()
        road[:, 3] *= 2 + road[:, 1]
        hull = self.hull_of(road, "--preset", "paper", "--format", "json")
        settings = json.loads(self.done.stdout)["settings"]
        self.assertEqual((settings["smoothness"], settings["alpha"]), (2, 0.1))
        outside = np.minimum(abs(hull[:, 1] - 1), abs(hull[:, 1] - 4.5))
        self.assertTrue(0.12 < np.median(outside) and outside.max() < 0.25)

    def test_survey(self):
        self.hull_of(flat_road(), "--format", "json")
        survey = json.loads(self.done.stdout)["survey"]
        self.assertAlmostEqual(survey["noise"], 0.004, delta=0.0003)
        self.assertAlmostEqual(survey["density"], 500, delta=25)

    def test_trees_ghosts_strays_and_standing_still_change_nothing(self):
        road, random = flat_road(), np.random.default_rng(2)
        crown = random.uniform([5, 0, 3, 0], [12, 6, 7, 9000], (15000, 4))
        mirrored = road[::40] - [0, 0, 1.5, 0]
        sweep = road[abs(road[:, 0] - 15) < 0.02]
        strays = [[-1e6, 1e6, 0, 0], [9, 3, 1e5, 65535]]
        cloud = np.vstack([strays, road, crown, mirrored, np.tile(sweep, (3500, 1))])
        self.assert_two_lines(self.hull_of(cloud))

    def test_the_foot_of_a_bright_wall_is_not_paint(self):
        wall = np.random.default_rng(3).uniform([0, 2.7, 0, 5000], [30, 2.71, 1, 6000], (30000, 4))
        wall[:, 2] += 0.054 + 0.01 * wall[:, 0]
        self.assert_two_lines(self.hull_of(np.vstack([flat_road(), wall])))

    def test_feet_become_metres(self):
        trajectory = self.write("t.csv", b"x,y\n10000,9\n10100,9\n")
        road = flat_road(origin=(3048, 0, 0)) / [0.3048, 0.3048, 0.3048, 1]
        hull = self.hull_of(road, "--trajectory", trajectory, records=[geokeys((3076, 9002))])
        self.assert_two_lines(hull, (3048, 0, 0))
        self.assertIn("in feet", self.done.stderr)

    def test_trajectories(self):
        there = [f"{t},{x},3,2" for t, x in enumerate(range(-100, 130))]
        for rows in [there, there + there[::-1], ["0,15,3,2"] * 50]:
            trajectory = self.write("t.csv", "\n".join(["time,x,y,z"] + rows).encode())
            self.assert_two_lines(self.hull_of(flat_road(), "--trajectory", trajectory))
            self.assertEqual(self.done.stderr, f"curbline-cli: used the trajectory {trajectory}\n")
        hull = self.hull_of(flat_road(), "--trajectory", trajectory, "--reach", 5)
        self.assertIn("over 5 m from the trajectory", self.done.stderr)
        self.assertLess(abs(hull[:, 0] - 15).max(), 7.5)

    def test_refusals_name_the_cause_and_keep_the_output(self):
        road = flat_road(length=10)
        data = las_bytes(road)
        rough = road + np.random.default_rng(4).uniform(0, [0, 0, 9, 0], road.shape)
        self.assertIn("road.las: truncated", self.refusal(data[:-1000]))
        self.assertIn("no intensity", self.refusal(las_bytes(road * [1, 1, 1, 0])))
        self.assertIn("no intensity", self.refusal(b"1 2 3\n", name="a.xyz"))
        self.assertIn("no points", self.refusal(b"x,y,z,i\n", name="a.csv"))
        self.assertIn("no markings", self.refusal(las_bytes(flat_road(paint=1))))
        self.assertIn("no markings", self.refusal(las_bytes(road[:5])))
        self.assertIn("no smooth road", self.refusal(las_bytes(rough)))
        self.assertIn("longitude", self.refusal(las_bytes(road, records=[geokeys((1024, 2))])))
        for text, cause in [
            (b"500,500,0\n600,500,0\n", "t.csv: the trajectory lies elsewhere"),
            (b"0,20,0\n10,20,0\n", "t.csv: the trajectory lies elsewhere"),
            (b"lat,lon,alt\n48.1,8.2,100\n", "t.csv: its coordinates are longitude"),
            (b"0,0,0\n9e8,0,0\n", "limit"),
        ]:
            self.assertIn(cause, self.refusal(data, "--trajectory", self.write("t.csv", text)))
        for options in [("--alpha", -1), ("--reach", "nan"), ("--preset", "best")]:
            self.assertIn(options[0], self.refusal(data, *options, status=2))

    def test_the_trajectory_beside_the_cloud_is_used_and_named(self):
        alone = self.hull_of(flat_road(), "--reach", 5)
        beside = self.write("road.trajectory.csv", b"x,y\n0,-2\n30,-2\n")
        found = self.hull_of(flat_road(), "--reach", 5)
        self.assertIn(str(beside), self.done.stderr)
        self.assertLess(len(found), len(alone))
        for options, expected in [(("--trajectory", beside), found), (("--no-trajectory",), alone)]:
            np.testing.assert_array_equal(
                self.hull_of(flat_road(), "--reach", 5, *options), expected)
        self.cli("hull", self.folder / "road.las", "-o", beside, status=2)

    def test_inputs_are_not_overwritten(self):
        cloud, trajectory = self.write("a.csv", b"1,2,3,4\n"), self.write("t.csv", b"1,2,3\n")
        self.output.symlink_to(cloud)
        for output in [cloud, trajectory, self.output]:
            self.cli("hull", cloud, "--trajectory", trajectory, "-o", output, status=2)
        self.assertEqual(cloud.read_bytes() + trajectory.read_bytes(), b"1,2,3,4\n1,2,3\n")

    def test_scan_then_hull_then_fit_recovers_the_design(self):
        self.cli("scan", self.folder, "--seed", 77)
        self.assertIn("already exists", self.cli("scan", self.folder, status=1).stderr)
        trajectory = self.folder / "highway.trajectory.csv"
        self.hull(self.folder / "highway.las", "--trajectory", trajectory)
        self.cli("fit", self.output, "-o", self.folder / "curves.json")
        radii = []
        for name in ["curves.json", "highway.truth.json"]:
            curves = json.loads((self.folder / name).read_text())["curves"]
            bends = [max(abs(e["kappa0"]) for e in curve["elements"]) for curve in curves]
            radii.append(sorted(1 / np.array(bends)))
        np.testing.assert_allclose(radii, [[216.5, 220, 223.5]] * 2, rtol=0.005)

    def test_kitti_has_an_edge_line_and_a_dashed_line(self):
        """Seen in a picture of the intensity, about 4.3 m and 1.2 m right of the trajectory."""
        path = shared("data/highway/kitti_0001.trajectory.csv")
        corners = np.loadtxt(path, delimiter=",", skiprows=1)[:, :2]
        track = np.vstack([np.linspace(a, b, 30) for a, b in zip(corners, corners[1:])])
        for options in [("--trajectory", path), ("--no-trajectory",)]:
            hull = self.hull(shared("data/highway/kitti_0001.las"), *options)
            distance, nearest = cKDTree(track).query(hull[:, :2])
            edge, dashed = (distance > 3) & (distance < 5), (distance > 0.6) & (distance < 2)
            self.assertGreater((edge | dashed).mean(), 0.9)
            self.assertGreater(len(set(nearest[edge] // 30)), 0.85 * len(corners))
            self.assertGreater(len(set(nearest[dashed] * 20 // len(track))), 18)
