"""Files as people save them, and files past the limits."""

import json

from harness import Case, read_lines, write_lines

LINE = [[1, 2], [30, 40]]
CVAT = ('<?xml version="1.0"?>\n<annotations>\n<image name="a.jpg">\n'
        '<polyline label="" points="2.5,1.5;40.5,30.5"/>\n</image>\n</annotations>\n')
LABELME = json.dumps({"shapes": [{"points": [[2.5, 1.5], [40.5, 30.5]], "shape_type": "line"}]},
                     indent=1)


class AsSaved(Case):
    def setUp(self):
        super().setUp()
        for folder in "labels/annotation_seq", "run":
            for name in "a", "b":
                write_lines(self.folder / f"{folder}/{name}.json", [LINE])

    def put(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    def convert(self, path, **checks):
        return self.cli("convert", path, "-o", self.folder / "out.json", **checks).stderr

    def score(self):
        return self.cli("score", self.folder, "--predictions", self.folder / "run", "--format=json")

    def test_marks_line_ends_spaces_and_letter_case_change_nothing(self):
        spaced = CVAT.replace(",", " , ").replace('5"/>', '5; "/>')
        for name, text in ("in.XML", CVAT), ("in.Xml", spaced), ("in.JSON", LABELME):
            for saved in text, "\ufeff" + text, text.replace("\n", "\r\n"), text + "\n\n":
                self.convert(self.put(name, saved))
                self.assertEqual(read_lines(self.folder / "out.json"), [LINE], saved)
            self.assertIn("UTF-8", self.convert(self.put(name, text, "utf-16"), status=1))

    def test_decimal_commas_and_other_xml_are_refused_by_name(self):
        self.assertIn("a point is “2,5,1,5”",
                      self.convert(self.put("in.xml", CVAT.replace(".5", ",5")), status=1))
        self.assertIn("not CVAT", self.convert(self.put("in.xml", "<annotation/>"), status=1))

    def test_splits_may_name_files_and_paths(self):
        for name in "a", " a ", "a.TIF", "cropped_tiff/a.tiff", "C:\\data\\a.png":
            self.put("data_split.json", json.dumps({"Test": [name]}))
            self.assertEqual(list(json.loads(self.score().stdout)["patches"]), ["a"], name)

    def test_the_record_of_a_run_is_read_in_any_case_or_its_damage_is_named(self):
        self.put("run/RUN.JSON", '\ufeff{"starts": "Truth"}')
        self.assertEqual(json.loads(self.score().stdout)["starts"], "truth")
        self.put("run/RUN.JSON", '{"starts": "tr')
        self.assertIn("RUN.JSON: the JSON ends early", self.score().stderr)

    def test_a_review_edited_by_hand_keeps_its_notes(self):
        review = {"version": 1.0, "status": " Flagged ", "notes": [{"at": [1, 2], "text": "tree"}]}
        self.put("labels/review/a.json", json.dumps(review))
        self.assertIn("1 pinned note",
                      self.cli("convert", self.folder, "-o", self.folder / "all.xml").stderr)

    def test_input_past_a_limit_is_refused(self):
        for name, text, limit in [
            ("in.xml", "<annotations>" + "<a>" * 100, "64 levels"),
            ("in.xml", "<annotations>" + "<a/>" * 2_000_000, "2000000"),
            ("in.xml", CVAT.replace("40.5", "1e7"), "±1000000"),
            ("in.json", LABELME.replace("40.5", "1e7"), "±1000000"),
            ("in.json", "[" + "{}," * 2_000_001, "2000000"),
            ("in.json", "[" + "[]," * 10_000_001, "10000000"),
        ]:
            self.assertIn(limit, self.convert(self.put(name, text), status=1))

    def test_info_counts_the_lines_of_any_format(self):
        for name, text in ("in.xml", CVAT), ("in.json", LABELME):
            info = self.cli_json("info", self.put(name, text))
            self.assertEqual((info["lines"], info["vertices"], info["length"]), (1, 2, 47.8))
