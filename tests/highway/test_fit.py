"""The fit command with the direct fitter, judged by NumPy and SciPy alone."""

import json

import numpy as np
from harness import Case, shared
from scipy.integrate import cumulative_trapezoid
from scipy.spatial import cKDTree

ORIGIN = np.array([3.2e6, 9.8e6, 50])


def trace(element, step=0.01):
    u = np.linspace(0, element["h"], int(element["h"] / step) + 2)
    heading = element["mu0"] + element["kappa0"] * u + element["psi"] * u**2 / 2
    x = element["x0"] + cumulative_trapezoid(np.cos(heading), u, initial=0)
    y = element["y0"] + cumulative_trapezoid(np.sin(heading), u, initial=0)
    return np.c_[x, y, element["z0"] + element["xi0"] * u + element["eta"] * u**2 / 2]


def distances(points, curve, axes=3):
    line = np.vstack([trace(element) for element in curve["elements"]])
    return cKDTree(line[:, :axes]).query(points[:, :axes])[0]


def outline(centre, random):
    """Both edges of a 15 cm line, with 1.5 cm noise."""
    along = np.gradient(centre[:, :2], axis=0)
    left = np.c_[-along[:, 1], along[:, 0], np.zeros(len(along))]
    left *= 0.075 / np.linalg.norm(left, axis=1)[:, None]
    points = np.vstack([centre + left, centre - left])
    return points + random.normal(0, 0.015, points.shape)


class Fit(Case):
    def setUp(self):
        super().setUp()
        self.hull = self.folder / "hull.csv"
        self.output = self.folder / "curves.json"
        self.random = np.random.default_rng(1)

    def write(self, points):
        shuffled = self.random.permutation(points)
        np.savetxt(self.hull, shuffled, "%.4f", ",", header="x,y,z", comments="")

    def fit(self, *options, hull=None):
        self.done = self.cli("fit", hull or self.hull, "-o", self.output, *options)
        return json.loads(self.output.read_text())["curves"]

    def write_arc(self):
        """200 m of a 400 m radius, climbing at 5%."""
        s = np.arange(0, 200, 0.1)
        centre = ORIGIN + np.c_[400 * np.sin(s / 400), 400 * (1 - np.cos(s / 400)), 0.05 * s]
        self.write(outline(centre, self.random))
        return centre

    def test_an_arc_is_exactly_an_arc(self):
        centre = self.write_arc()
        (curve,) = self.fit()
        (arc,) = curve["elements"]
        self.assertEqual((arc["psi"], arc["eta"], arc["kind"]), (0, 0, "arc"))
        self.assertAlmostEqual(1 / arc["kappa0"], 400, delta=0.1)
        self.assertAlmostEqual(curve["width"], 0.15, delta=0.003)
        self.assertLess(distances(centre[1:-1], curve).max(), 0.01)

    def test_two_copies_of_the_papers_spiral(self):
        spiral = dict(h=120, x0=0, y0=0, z0=0, mu0=0, xi0=0, eta=0, kappa0=0, psi=3.5e-5)
        centre = trace(spiral, 0.1)
        self.write(np.vstack([outline(centre + [0, y, 0], self.random) for y in (0, 3.75)]))
        curves = self.fit()
        self.assertEqual(len(curves), 2)
        for curve in curves:
            (element,) = curve["elements"]
            self.assertAlmostEqual(element["psi"] / 3.5e-5, 1, delta=0.01)

    def test_limits_are_listed(self):
        self.write_arc()
        self.fit("--min-radius", 390, "--max-grade", 5.5)
        self.assertNotIn("outside", self.done.stdout)
        self.fit("--min-radius", 450, "--max-grade", 4)
        self.assertIn("the radius of 400.0 m is outside", self.done.stdout)
        self.assertIn("the grade of 5.00% is outside", self.done.stdout)

    def test_contradictory_limits_are_refused(self):
        self.write_arc()
        for name in ["radius", "grade"]:
            done = self.cli("fit", self.hull, "-o", self.output, f"--min-{name}", 25,
                            f"--max-{name}", 10, status=2)
            self.assertIn("above the greatest", done.stderr)

    def test_constraints_from_a_file(self):
        centre = self.write_arc()
        lock = {"kind": "lock-radius", "plane": "plan", "at": list(centre[900]), "radius": 401}
        path = self.folder / "constraints.json"
        path.write_text(json.dumps({"constraints": [lock, {**lock, "at": [0, 0, 0]}]}))
        (curve,) = self.fit("--constraints", path)
        self.assertEqual(curve["elements"][0]["kappa0"], 1 / 401)
        self.assertIn("1 of its 2 constraints", self.done.stderr)

    def test_same_bytes_at_any_jobs_and_locale(self):
        self.write_arc()
        self.fit("--jobs", 1)
        first = self.output.read_bytes()
        self.cli("fit", self.hull, "-o", self.output, "--jobs", 3, env=self.decimal_comma_locale())
        self.assertEqual(self.output.read_bytes(), first)

    def test_refusals_leave_files_alone(self):
        self.output.write_text("kept")
        for points, cause in [
            (self.random.uniform(0, 100, (300, 3)), "no road marking"),
            (self.random.uniform(0, 1, (20000, 3)) * [40, 10, 0.01], "cover the ground"),
        ]:
            self.write(points)
            message = self.cli("fit", self.hull, "-o", self.output, status=1).stderr
            self.assertIn("hull.csv", message)
            self.assertIn(cause, message)
        self.assertEqual(self.output.read_text(), "kept")
        self.cli("fit", self.hull, "-o", self.hull, status=2)
        self.cli("fit", self.hull, status=2)

    def test_dutch_motorway(self):
        folder = shared("data/highway")
        curves = self.fit(hull=folder / "nl_markings_heli2023_extracted.csv")
        ends = np.loadtxt(folder / "nl_markings_mls2024_digitised.csv", delimiter=",", skiprows=1)
        self.assertEqual(len(curves), 3)
        nearest = np.min([distances(ends, curve) for curve in curves], axis=0)
        self.assertGreater(np.mean(nearest <= 0.2), 0.9)

    def test_kitti_edge_and_dashed_lines(self):
        folder = shared("data/highway")
        trajectory = folder / "kitti_0001.trajectory.csv"
        self.cli("hull", folder / "kitti_0001.las", "--trajectory", trajectory, "-o", self.hull)
        long = [curve for curve in self.fit() if curve["length"] > 95]
        edge, dashed = sorted(long, key=lambda curve: -curve["coverage"])
        self.assertGreater(edge["coverage"], 0.8)
        self.assertLess(dashed["coverage"], 0.65)
        lane = distances(trace(dashed["elements"][-1], 1), edge, axes=2)
        self.assertTrue(2.5 < np.median(lane) < 3.8, np.median(lane))
