"""XYZ and CSV as people save them."""

import numpy as np
from harness import Case, shared

CLEAN = "x,y,z,intensity\n-1.125,2.5,240.25,9000\n1001.5,3002.75,241.125,300\n3,1.125,239.5,1200\n"
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [row.split(",") for row in BODY.split()]


def joined(pattern):
    return "".join(pattern.format(*row) + "\n" for row in ROWS)


SAME = {
    "no header": BODY,
    "no last line end": CLEAN.strip(),
    "Windows": "\ufeff" + CLEAN.upper().replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": joined("  {:>10} {:>10}\t{:>10} {:>6} "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "German": CLEAN.replace(",", ";").replace(".", ","),
    "German with spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": HEADER + "\n" + joined('"{}"|"{}"|"{}"|"{}"').replace(".", ","),
    "titles": "Survey 12 2024\nRun 3, north\n\n" + CLEAN,
    "title and no header": "Survey 12 2024\n" + BODY,
    "a comment that mentions columns": "# x and y are in metres\n" + BODY.replace(",", " "),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "units": "Easting (m),Northing (m),Height [m],Intensity\nm,m,m,-\n" + BODY,
    "units set apart": "X [m] Y [m] Z [m] I\n" + BODY.replace(",", " "),
    "CloudCompare": "//X Y Z Scalar_Intensity\n3\n" + BODY.replace(",", " "),
    "NumPy": "# x y z intensity\n" + joined("{}e+00 {}E0 +{} {}"),
    "pandas": ",x,y,z,intensity\n" + joined("7,{},{},{},{}"),
    "PTS": "3\n" + joined("{} {} {} {} 255 0 0"),
    "other order": "name,intensity,sigma x,z,y,x\n" + joined('"a, ""b""",{3},1,{2},{1},{0}'),
    "joined files": CLEAN.replace("\n3,", f"\n{HEADER}\n3,"),
    "minus sign": CLEAN.replace("-", "−"),
    "no return": CLEAN + "nan,nan,nan,0\n",
}

REFUSED = [
    ("", "empty"),
    ("Dear all,\nhello\n", "not LAS, LAZ, PLY, or text"),
    (CLEAN + "4,5", "truncated: the last line, 5, has no z"),
    (CLEAN.replace("2.5", ""), "line 2 has an empty value"),
    (CLEAN.replace("1001.5", "#N/A"), "line 3: “#N/A” is not a number"),
    (CLEAN.replace("-1.125,2.5,240.25", "?,?,?"), "line 2: “?” is not a number"),
    ("1.5,oops,3\n4,5,6\n", "line 1: “oops” is not a number"),
    ("x;y;z\n1,5;2.000;3\n", "thousands separators"),
    ("x,y,z\n1,5,2,5,3,5\n", "line 2 has 6 values, and the header names 3"),
    ('"x" "y" "z"\n"1" 7 8 9\n', "line 2 has 4 values, and the header names 3"),
    ("t,a,b,c\n1,2,3,4\n", "line 1 names no columns"),
    ("1,5403000.1,512000.2,240.1\n", "add a header"),
    ("1,2,3e12\n", "limit"),
    ("1,2," + "3" * 70000, "limit"),
    ("title\n" * 2000 + BODY, "not LAS, LAZ, PLY, or text"),
    (CLEAN.encode("utf-16").decode("latin-1"), "not UTF-8"),
]


class Text(Case):
    def write(self, text):
        path = self.folder / "points.csv"
        path.write_bytes(text.encode())
        return path

    def test_every_way_of_saving_gives_the_same(self):
        expected = self.cli_json("info", self.write(CLEAN))
        self.assertEqual(expected["min"], [-1.125, 1.125, 239.5])
        self.assertEqual(expected["max"], [1001.5, 3002.75, 241.125])
        self.assertEqual(expected["intensity"], {"min": 300, "max": 9000, "mean": 3500})
        for name, text in SAME.items():
            with self.subTest(name):
                self.assertEqual(self.cli_json("info", self.write(text)), expected)

    def test_what_is_wrong_or_ambiguous_is_named(self):
        for text, cause in REFUSED:
            with self.subTest(cause):
                message = self.cli("info", self.write(text), status=1).stderr
                self.assertIn("points.csv", message)
                self.assertIn(cause, message)

    def test_points_that_are_left_out_are_counted(self):
        self.assertIn("infinite: 1", self.cli("info", self.write(SAME["no return"])).stderr)

    def test_a_scan_is_told_from_marking_points(self):
        for text, kind in [
            (CLEAN, "cloud"),
            ("1 2 3\n", "points"),
            ("1 2 3 255 255 255\n", "points"),
            ("x,y,z,cluster,intensity\n1,2,3,0,9\n", "points"),
        ]:
            self.assertEqual(self.cli_json("info", self.write(text))["kind"], kind)

    def test_line_ends_at_every_place_in_the_buffer(self):
        points = np.round(np.random.default_rng(1).uniform(-9000, 9000, (30000, 4)), 3)
        text = "".join(",".join(map(str, row)) + "\r\n" for row in points)
        info = self.cli_json("info", self.write(text))
        self.assertEqual((info["points"], info["max"]), (30000, list(points.max(axis=0)[:3])))
        self.assertAlmostEqual(info["intensity"]["mean"], points[:, 3].mean(), 4)
        self.assertIn("line 30001", self.cli("info", self.write(text + "a,1,2,3"), status=1).stderr)

    def test_dutch_markings(self):
        for name in ["heli2023_extracted", "mls2024_digitised"]:
            path = shared(f"data/highway/nl_markings_{name}.csv")
            points = np.loadtxt(path, delimiter=",", skiprows=1)[:, :3]
            info = self.cli_json("info", path)
            self.assertEqual((info["kind"], info["points"]), ("points", len(points)))
            self.assertEqual(info["min"], list(points.min(axis=0)))
