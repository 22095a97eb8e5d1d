"""Importing and exporting lines, and predictions that are one file."""

import json

from file_drop import drop_file
from harness import read_lines, write_lines
from window_case import ELL, LINES, WindowCase

NEW = [[140, 10], [150, 100]]


class Exchanging(WindowCase):
    def setUp(self):
        super().setUp()
        self.ignore_leaks()

    def drop(self, path):
        drop_file(self.screen, self.app.front(), self.app.canvas().centre(), path)

    def test_an_import_adds_or_replaces_as_one_edit(self):
        path = self.folder / "theirs.json"
        path.write_text(json.dumps({"shapes": [
            {"shape_type": "linestrip", "points": [[10.2, 140.9], [100.5, 150]]},
            {"shape_type": "circle", "points": [[1, 1], [2, 2]]}]}))
        self.open()
        self.drop(path)
        self.expect_text("1 shape that is not a line")
        self.answer("Add")
        self.assertEqual(self.save(), [*LINES, NEW])
        self.app.keys("ctrl+z")
        self.assertEqual(self.save(), LINES)
        self.drop(path)
        self.answer("Replace")
        self.assertEqual(self.save(), [NEW])
        path.write_text("{")
        self.drop(path)
        self.expect_text("theirs.json: the JSON ends early")
        self.answer("Close")

    def test_an_export_warns_first_and_has_the_unsaved_edit(self):
        self.open()
        edited = self.move_corner()
        self.app.keys("ctrl+shift+x")
        self.expect_text("its lines are in pixels")
        self.app.press_button("Export…")
        self.expect(lambda: len(self.app.windows()), 3)
        path = self.folder / "out.geojson"
        self.app.keys("ctrl+a")
        self.app.type(str(path))
        self.app.wait(lambda: len(self.app.windows()) < 3 or self.app.keys("Return")
                      or self.app.sync(), "the chooser to accept")
        self.expect_text("Exported 3 lines in 1 patch")
        self.cli("convert", path, "-o", self.folder / "back.json")
        self.assertEqual(read_lines(self.folder / "back.json"), edited)
        self.assertEqual(read_lines(self.labels), LINES)

    def test_one_file_predicts_many_patches(self):
        for name in "ash", "birch":
            write_lines(self.folder / f"run/{name}.json", [ELL])
        self.cli("convert", self.folder / "run", "--image", self.root, "-o", self.folder / "a.xml")
        self.open()
        self.app.keys("ctrl+shift+p")
        self.answer_chooser("ctrl+l", self.folder / "a.xml")
        self.app.find("checkbox", "Show a")
        self.expect_text("1 piece")
