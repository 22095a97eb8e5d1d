"""What `convert` does with folders and datasets, and what it refuses."""

import json

import numpy as np
from exchange_case import ELL, LINES, OTHER, VECTORS, ExchangeCase, write_image
from harness import read_lines, write_lines
from PIL import Image


def contents(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


class Convert(ExchangeCase):
    def test_folders_are_the_same_at_any_jobs_and_come_back(self):
        for name in VECTORS:
            one, two = (self.convert(self.root, f"{name}{jobs}", "--to", name, "--jobs", jobs)
                        for jobs in (1, 2))
            self.assertEqual(contents(one), contents(two), name)
            back = self.convert(one, f"{name}-back", "--to", "sequence", "--image", self.root)
            self.assertEqual([read_lines(back / f"{patch}.json") for patch in ("west", "east")],
                             [LINES, OTHER])

    def test_corrections_are_saved_into_the_dataset_only_when_asked(self):
        self.convert(self.labels, "city/labels/binary_map/west.png")
        write_lines(self.folder / "new.json", [ELL])
        cvat = self.convert(self.folder / "new.json", "fixed.xml", "--image", self.image)
        before = contents(self.root)
        self.assertIn("--overwrite", self.refusal(cvat, "city", "--to", "labels"))
        self.assertEqual(contents(self.root), before)
        self.convert(cvat, "city", "--to", "labels", "--overwrite")
        self.assertEqual(read_lines(self.labels), [ELL])
        self.assertEqual(read_lines(self.labels_of("east")), OTHER)
        self.assertIn(before[self.labels.relative_to(self.root)], contents(self.root).values())
        mask = np.array(Image.open(self.root / "labels/binary_map/west.png"))
        self.assertEqual((mask[10, 10, 0], mask[20, 10, 0]), (255, 0))

    def test_no_input_is_overwritten(self):
        (self.folder / "link.json").symlink_to(self.labels)
        before = contents(self.root)
        for source, target, *options in [
            (self.labels, self.labels), (self.labels, "link.json"), (self.labels, self.image),
            (self.labels, self.labels_of("east")), (self.labels, self.image_of("east")),
            (self.root, self.labels.parent, "--to", "labelme", "--overwrite"),
        ]:
            self.assertIn("one of the inputs", self.refusal(source, target, *options))
        self.assertEqual(contents(self.root), before)

    def test_a_folder_of_corrections_is_not_exported_over(self):
        folder = self.convert(self.root, "out", "--to", "labelme")
        (folder / "west.json").write_text("an afternoon's work")
        self.assertIn("--overwrite", self.refusal(self.root, "out", "--to", "labelme"))
        self.assertEqual((folder / "west.json").read_text(), "an afternoon's work")

    def test_damage_is_named_and_the_rest_is_written(self):
        self.labels_of("east").write_text('[{"seq": [[1, 2], [3')
        self.assertIn("east.json: the JSON ends early", self.refusal(self.root, "all.xml"))
        self.assertEqual(self.lines_in(self.folder / "all.xml"), LINES)

    def test_a_truncated_image_is_named_and_the_rest_is_written(self):
        self.image_of("east").write_bytes(self.image_of("east").read_bytes()[:3000])
        self.assertIn("east.tiff", self.refusal(self.root, "out", "--to", "labelme", "--jobs", 1))
        self.assertEqual(self.lines_in(self.folder / "out/west.json"), LINES)

    def test_awkward_names_stay_text(self):
        name = "=路缘 <b>&'1"
        self.add_patch(name, [ELL], col=500)
        for target in "all.xml", "all.shp", "all.gpkg":
            path = self.convert(self.root, target)
            self.assertEqual(self.lines_in(path, "--image", self.root, "--patch", name), [ELL])

    def test_a_name_in_a_file_cannot_leave_the_folder(self):
        path = self.folder / "odd.geojson"
        path.write_text(json.dumps({
            "type": "Feature", "properties": {"patch": "../up", "units": "pixels"},
            "geometry": {"type": "LineString", "coordinates": [[1, -1], [2, -2]]}}))
        self.convert(path, "deep/out", "--to", "sequence")
        self.assertEqual([str(name) for name in contents(self.folder / "deep")], ["out/_._up.json"])

    def test_what_is_lost_is_said(self):
        write_lines(self.labels_of("east"), [])
        self.convert(self.root, "all.gpkg")
        self.assertIn("1 patch has no lines", self.said)
        cvat = self.convert(self.root, "all.xml")
        self.assertEqual(self.said, "")
        self.assertEqual(self.lines_in(cvat, "--patch", "east"), [])
        self.convert(self.labels, "mask.png")
        self.assertIn("2 lines become pixels", self.said)

    def test_what_cannot_be_right_is_refused(self):
        self.assertIn("holds one patch", self.refusal(self.root, "all.json"))
        self.assertIn("--to", self.refusal(self.root, "all.txt", status=2))
        self.assertIn(".xml", self.refusal(self.root, "all.shp", "--to", "cvat", status=2))
        half = self.folder / "half.png"
        Image.new("RGB", (45, 30)).save(half)
        labelme = self.convert(self.labels, "west.json", "--to", "labelme")
        self.assertIn("90 × 60", self.refusal(labelme, "x.xml", "--image", half))
        layer = self.convert(self.labels, "west.gpkg")
        self.assertIn("no georeferenced image", self.refusal(layer, "x.json"))
        self.assertIn("none of its lines falls on “east”",
                      self.refusal(layer, "x.json", "--image", self.image_of("east")))
        write_image(self.image, on_map=False)
        self.assertIn("cannot share a layer", self.refusal(self.root, "mixed.gpkg"))
