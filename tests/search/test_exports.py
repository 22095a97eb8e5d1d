"""Each export is read back by its own format's rules, and compared with the curves it came from."""

import cmath
import csv
import json
import math
import random
import shutil
import subprocess
import xml.etree.ElementTree as ET

import numpy as np
from scipy.spatial import cKDTree

from harness import Case

LAND = {"": "http://www.landxml.org/schema/LandXML-1.2"}
NODES, WEIGHTS = np.polynomial.legendre.leggauss(60)
EAST, NORTH = 500_000.25, 9_000_000.5


def travel(heading, curvature, rate, length):
    """The displacement along a clothoid, as east + i north."""
    u = (NODES + 1) * length / 2
    return length / 2 * (WEIGHTS * np.exp(1j * (heading + curvature * u + rate * u * u / 2))).sum()


def pose(element, u):
    e = element
    place = complex(e["x0"], e["y0"]) + travel(e["mu0"], e["kappa0"], e["psi"], u)
    heading = e["mu0"] + e["kappa0"] * u + e["psi"] * u * u / 2
    return place, e["z0"] + e["xi0"] * u + e["eta"] * u * u / 2, heading


def pose_at(elements, station):
    for element in elements[:-1]:
        if station < element["h"]:
            return pose(element, station)
        station -= element["h"]
    return pose(elements[-1], station)


def chain(shapes, place=complex(EAST, NORTH), heading=0.7):
    """Elements end to end, from (h, kappa0, psi, xi0, eta). No xi0 keeps the grade."""
    elements, z, grade = [], 12.5, 0.0
    for h, kappa0, psi, xi0, eta in shapes:
        grade = grade if xi0 is None else xi0
        start = dict(x0=place.real, y0=place.imag, z0=z, mu0=heading, xi0=grade)
        elements.append(dict(start, h=h, kappa0=kappa0, psi=psi, eta=eta))
        place, z, heading = pose(elements[-1], h)
        grade += eta * h
    return elements


def random_chain(seed):
    dice = random.Random(seed)
    shapes = []
    for _ in range(6):
        h = dice.uniform(1, 200)
        k0, k1 = (dice.choice([0, dice.uniform(-0.04, 0.04)]) for _ in range(2))
        psi = dice.choice([0, (k1 - k0) / h])
        shapes.append((h, k0, psi, dice.choice([None, 0.02]), dice.choice([0, 3e-4, -2e-4])))
    return chain(shapes, heading=dice.uniform(-7, 7))


ROAD = chain(
    [
        (50.5, 0, 0, 0.01, 0),
        (60, 0, 1 / 12000, None, -2e-4),
        (30, 1 / 200, 0, None, -2e-4),
        (45, 1 / 200, 0, None, 0),
        (90, 1 / 200, -1 / 9000, None, 3e-4),
        (40, -1 / 200, 0, -0.02, 0),
    ]
)
RING = chain([(2 * math.pi * 20, -1 / 20, 0, 0, 0)])
CURVES = [ROAD, RING, *map(random_chain, range(12))]


def length_of(elements):
    return sum(element["h"] for element in elements)


def land_point(piece, tag):
    north, east = map(float, piece.find(tag, LAND).text.split())
    return complex(east, north)


def land_piece(piece):
    """Its start, heading, curvature and rate of curvature."""
    start, kind = land_point(piece, "Start"), piece.tag.split("}")[1]
    if kind == "Line":
        return start, cmath.phase(land_point(piece, "End") - start), 0, 0
    hand = {"ccw": 1, "cw": -1}[piece.get("rot")]
    if kind == "Curve":
        inward = land_point(piece, "Center") - start
        return start, cmath.phase(inward) - hand * math.pi / 2, hand / abs(inward), 0
    first, last = (hand / float(piece.get(key)) for key in ("radiusStart", "radiusEnd"))
    heading = cmath.phase(land_point(piece, "PI") - start)
    return start, heading, first, (last - first) / float(piece.get("length"))


def land_height(profile, station):
    """Straight grades between the vertices, with a parabola about those that have a length."""
    vertices = np.array([[*map(float, v.text.split()), float(v.get("length", 0))] for v in profile])
    stations, heights, lengths = vertices.T
    bends = np.diff(np.diff(heights) / np.diff(stations))
    height = np.interp(station, stations, heights)
    for at, length, bend in zip(stations[1:], lengths[1:], bends):
        if abs(station - at) < length / 2:
            height += bend * (length / 2 - abs(station - at)) ** 2 / (2 * length)
    return height


def polynomial(records, key, station):
    record = [r for r in records if float(r.get(key)) <= station][-1]
    u = station - float(record.get(key))
    return sum(float(record.get(name)) * u**power for power, name in enumerate("abcd"))


def parallel_arcs(offsets, length=300):
    return [
        chain([(length * (1 - t / 400), 1 / (400 - t), 0, 0, 0)], complex(EAST, NORTH + t), 0)
        for t in offsets
    ]


class Exports(Case):
    def export(self, curves, name, *options, **keywords):
        source = self.folder / "source.json"
        source.write_text(json.dumps({"curves": [{"elements": c} for c in curves]}))
        self.done = self.cli("export", source, "-o", self.folder / name, *options, **keywords)
        return self.folder / name

    def assert_near(self, actual, expected, tolerance=2e-4):
        self.assertLess(abs(actual - expected), tolerance)

    def test_csv_has_every_step_and_every_break(self):
        with self.export(CURVES, "out.CSV", "--step", 7).open() as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            elements = CURVES[int(row["curve"]) - 1]
            index = int(row["element"]) - 1
            element, u = elements[index], float(row["station"]) - length_of(elements[:index])
            place, z, heading = pose(element, u)
            self.assert_near(complex(float(row["x"]), float(row["y"])), place)
            self.assert_near(float(row["z"]), z)
            self.assert_near(cmath.exp(1j * float(row["heading"])), cmath.exp(1j * heading), 1e-5)
            self.assert_near(float(row["curvature"]), element["kappa0"] + element["psi"] * u, 1e-6)
            self.assert_near(float(row["grade"]), element["xi0"] + element["eta"] * u, 1e-6)
        road = {float(row["station"]): row for row in rows if row["curve"] == "1"}
        breaks = [50.5, 110.5, 140.5, 185.5, 275.5, 315.5]
        self.assertEqual(list(road), sorted([*range(0, 316, 7), *breaks]))
        self.assertEqual(
            [(road[s]["kind"], road[s]["radius"]) for s in (0, 50.5, 280)],
            [("line", ""), ("spiral", ""), ("arc", "200.000")],
        )

    def test_landxml_gives_the_curves_back(self):
        alignments = ET.parse(self.export(CURVES, "out.xml")).findall("Alignments/Alignment", LAND)
        self.assertEqual(len(alignments), len(CURVES))
        for alignment, elements in zip(alignments, CURVES):
            station = 0
            for piece in alignment.find("CoordGeom", LAND):
                start, *shape = land_piece(piece)
                length = float(piece.get("length"))
                self.assert_near(float(piece.get("staStart")), station)
                self.assert_near(start + travel(*shape, length), land_point(piece, "End"))
                middle = pose_at(elements, station + length / 2)[0]
                self.assert_near(start + travel(*shape, length / 2), middle)
                station += length
            self.assert_near(station, length_of(elements))
            self.assert_near(station, float(alignment.get("length")))
            profile = alignment.find("Profile/ProfAlign", LAND)
            for s in np.linspace(0, station, 30):
                self.assert_near(land_height(profile, s), pose_at(elements, s)[1])

    def test_landxml_has_what_the_schema_requires(self):
        root = ET.parse(self.export([ROAD], "out.landxml")).getroot()
        units = "linearUnit areaUnit volumeUnit temperatureUnit pressureUnit"
        for path, names in [
            (".", "date time version"),
            ("Units/Metric", units),
            (".//Alignment", "name length staStart"),
            (".//Spiral", "length radiusStart radiusEnd rot spiType"),
            (".//ProfAlign", "name"),
        ]:
            self.assertLessEqual(set(names.split()), set(root.find(path, LAND).attrib))
        pieces = list(root.find(".//CoordGeom", LAND))
        kinds = [piece.tag.split("}")[1] for piece in pieces]
        self.assertEqual(kinds, ["Line", "Spiral", "Curve", "Spiral", "Spiral", "Curve"])
        self.assertEqual([pieces[3].get("radiusEnd"), pieces[4].get("radiusStart")], ["INF"] * 2)
        tangent = land_point(pieces[1], "End") - land_point(pieces[1], "PI")
        self.assert_near(cmath.phase(tangent), ROAD[2]["mu0"], 1e-8)

    def test_opendrive_gives_the_curves_back(self):
        roads = ET.parse(self.export(CURVES, "out.xodr")).findall("road")
        self.assertEqual(len(roads), len(CURVES))
        for road, elements in zip(roads, CURVES):
            station = 0
            for geometry in road.find("planView"):
                s, x, y, hdg, length = map(float, map(geometry.get, "s x y hdg length".split()))
                shape = {key: float(value) for key, value in geometry[0].items()}
                first = shape.get("curvStart", shape.get("curvature", 0))
                rate = (shape.get("curvEnd", first) - first) / length
                self.assert_near(s, station)
                station += length
                end = complex(x, y) + travel(hdg, first, rate, length)
                self.assert_near(end, pose_at(elements, station)[0])
            self.assert_near(station, length_of(elements))
            self.assert_near(station, float(road.get("length")))
            for s in np.linspace(0, station, 30):
                height = polynomial(road.find("elevationProfile"), "s", s)
                self.assert_near(height, pose_at(elements, s)[1])

    def test_opendrive_lanes_reach_the_next_marking(self):
        widening = chain([(100, 0, 0, 0, 0)], 0j, 0), chain([(100.5, 0, 0, 0, 0)], -3j, -0.01)
        curves = [*parallel_arcs([0, -3.25, -7, 40]), *widening]
        lanes = ET.parse(self.export(curves, "out.xodr")).findall(".//right/lane")
        self.assertEqual(
            [(lane.get("type"), round(polynomial(lane, "sOffset", 55), 2)) for lane in lanes],
            [("driving", 3.25), ("driving", 3.75), ("shoulder", 0.5)]
            + [("driving", 3.5), ("driving", 3.55), ("shoulder", 0.5)],
        )

    def netconvert(self, curves):
        if not shutil.which("netconvert"):
            self.skipTest("SUMO's netconvert is not installed")
        source, network = self.export(curves, "out.xodr"), self.folder / "out.net.xml"
        options = "--xml-validation never --offset.disable-normalization --precision 4".split()
        command = ["netconvert", *options, "--opendrive-files", source, "-o", network]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return ET.parse(network).findall("edge")

    def test_netconvert_reads_the_same_road(self):
        (edge,) = self.netconvert([ROAD])
        shape = np.array([point.split(",") for point in edge.get("shape").split()], float)
        poses = [pose_at(ROAD, s) for s in np.arange(0, 315.51, 0.02)]
        truth = np.array([(place.real, place.imag, z) for place, z, _ in poses])
        self.assertGreater(len(shape), 100)
        self.assertLess(cKDTree(truth).query(shape)[0].max(), 0.02)
        self.assertLess(np.abs(shape[[0, -1]] - truth[[0, -1]]).max(), 0.02)

    def test_netconvert_finds_a_lane_between_each_two_markings(self):
        edges = self.netconvert(parallel_arcs([0, -3.25, -7]))
        self.assertEqual([float(edge.find("lane").get("width")) for edge in edges], [3.25, 3.75])

    def test_a_decimal_comma_locale_writes_the_same_files(self):
        german = self.decimal_comma_locale()
        for name in ("out.csv", "out.xml", "out.xodr", "out.json"):
            plain = self.export([ROAD], name).read_bytes()
            self.assertEqual(self.export([ROAD], name, env=german).read_bytes(), plain)

    def test_what_cannot_be_written_is_refused(self):
        for curves, name, options, status, words in [
            ([ROAD], "out.dxf", [], 2, ".xodr"),
            ([ROAD], "out.csv", ["--step", "0"], 2, "--step"),
            ([ROAD], "out.csv", ["--step", "nan"], 2, "--step"),
            ([chain([(9000, 0, 0, 0, 0)])], "out.csv", ["--step", "0.001"], 1, "0.002 m"),
            ([ROAD[::2]], "out.xml", [], 1, "element 2 of curve 1"),
            ([ROAD, chain([(0, 0, 0, 0, 0)])], "out.xodr", [], 1, "curve 2 has no length"),
            ([chain([(1000, 1000, 0, 0, 0)])], "out.xml", [], 1, "wind"),
            ([], "out.xodr", [], 1, "no curves"),
        ]:
            self.assertFalse(self.export(curves, name, *options, status=status).exists())
            self.assertIn(words, self.done.stderr)

    def test_the_input_is_kept(self):
        source = self.export([ROAD], "source.json", status=2)
        self.assertEqual(json.loads(source.read_text()), {"curves": [{"elements": ROAD}]})
