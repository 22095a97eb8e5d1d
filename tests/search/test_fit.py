"""The search fitters through `fit`, on points that the product's own model had no part in."""

import json
import re

import numpy as np
from scipy.spatial import cKDTree
from scipy.special import fresnel

from harness import Case, shared

PSI = 3.5e-5


def spiral(stations, offset):
    """Beside the paper's road, turned and moved to map coordinates."""
    scale = np.sqrt(np.pi / PSI)
    sine, cosine = fresnel(stations / scale)
    places = scale * (cosine + 1j * sine) + offset * 1j * np.exp(0.5j * PSI * stations**2)
    places = places * np.exp(2.2j) + complex(650_000, 5_400_000)
    return np.column_stack([places.real, places.imag, 310 + 0.01 * stations])


class Fit(Case):
    def setUp(self):
        super().setUp()
        dice = np.random.default_rng(5)
        edges = [spiral(dice.uniform(0, 120, 1200), t) for t in (-1.825, -1.675, 1.675, 1.825)]
        self.points = np.vstack(edges) + dice.normal(0, 0.015, (4800, 3))
        self.hull = self.save(self.points)

    def save(self, points):
        path = self.folder / "hull.csv"
        np.savetxt(path, points, "%.4f", ",", header="x,y,z", comments="")
        return path

    def fit(self, name, *options, method="ppo", status=0):
        path = self.folder / name
        self.done = self.cli(
            "fit", self.hull, "-o", path, "--method", method, *options, status=status
        )
        return path

    def samples(self, curves):
        self.cli("export", curves, "-o", self.folder / "rows.csv", "--step", 0.05)
        return np.loadtxt(self.folder / "rows.csv", delimiter=",", skiprows=1, usecols=(2, 3, 4))

    def test_both_methods_find_both_markings(self):
        for method in ("ppo", "cuckoo"):
            path = self.fit("curves.json", "--seconds", 400, method=method)
            report, result = self.done.stdout, json.loads(path.read_text())
            self.assertEqual((result["method"], len(result["curves"])), (method, 2))
            for curve in result["curves"]:
                self.assertAlmostEqual(curve["elements"][0]["psi"], PSI, delta=0.1 * PSI)
                self.assertAlmostEqual(curve["width"], 0.15, delta=0.02)
            samples = self.samples(path)
            for offset in (-1.75, 1.75):
                gaps = cKDTree(samples).query(spiral(np.linspace(0, 120, 500), offset))[0]
                self.assertGreater(np.mean(gaps < 0.15), 0.97)
            distance = cKDTree(self.points).query(samples)[0].mean()
            length = sum(curve["length"] for curve in result["curves"])
            similarity = float(re.search(r"Similarity (\d+)", report)[1])
            self.assertAlmostEqual(similarity * distance**2 / length, 1, delta=0.05)

    def test_a_budget_gives_the_same_bytes(self):
        first = self.fit("a.json", "--iterations", 2000, "--jobs", 1).read_bytes()
        self.assertIn("--iterations 2016 repeats", self.done.stderr)
        self.save(self.points[::-1])
        again = json.loads(self.fit("b.json", "--iterations", 2016, "--jobs", 2).read_text())
        for ours, theirs in zip(again["curves"], json.loads(first)["curves"], strict=True):
            self.assertEqual(ours["elements"][0]["psi"], theirs["elements"][0]["psi"])
        self.save(self.points)
        self.assertEqual(self.fit("c.json", "--iterations", 2000, "--jobs", 2).read_bytes(), first)
        other = self.fit("d.json", "--iterations", 2000, "--seed", 0)
        self.assertNotEqual(other.read_bytes(), first)

    def test_every_method_exports_by_extension(self):
        for method, name in [("direct", "out.xodr"), ("direct", "out.csv"), ("ppo", "out.xml")]:
            curves = self.fit("curves.json", "--iterations", 2000, method=method)
            self.cli("export", curves, "-o", self.folder / f"later-{name}")
            self.assertEqual(
                self.fit(name, "--iterations", 2000, method=method).read_bytes(),
                (self.folder / f"later-{name}").read_bytes(),
            )

    def test_wrong_usage(self):
        for options in ("--seconds -1", "--iterations -1", "--seed -1", "--constraints c.json"):
            self.assertFalse(self.fit("out.json", *options.split(), status=2).exists())
        self.assertFalse(self.fit("out.dxf", status=2).exists())

    def test_finding_nothing_says_why(self):
        self.save(self.points[:3])
        self.assertFalse(self.fit("none.json", status=1).exists())
        self.assertIn("hull.csv: no road marking was found among", self.done.stderr)

    def test_ppo_on_the_dutch_motorway(self):
        self.hull = shared("data/highway/nl_markings_heli2023_extracted.csv")
        path = self.fit("curves.json")
        ends = np.genfromtxt(
            shared("data/highway/nl_markings_mls2024_digitised.csv"), delimiter=",", names=True
        )
        gaps = cKDTree(self.samples(path)[:, :2]).query(np.column_stack([ends["x"], ends["y"]]))[0]
        self.assertGreater(np.mean(gaps < 0.2), 0.7)
