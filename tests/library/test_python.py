"""The NumPy module and the shared library under it, against the command line on the same data."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
from PIL import Image
from scipy import ndimage

from harness import BUILD, Case, read_lines, require_plain_build

NAME = "synthetic1_00"
KEYS = ("precision", "recall", "f1", "naive", "apls", "ecm")


class Module(Case):
    def setUp(self):
        super().setUp()
        require_plain_build()
        with mock.patch.object(sys, "path", [str(BUILD / "python"), *sys.path]):
            import curbline
        self.score = curbline.score
        self.root = self.folder / "demo"
        self.cli("demo", self.root, "--patches", 1)
        self.truth_file = self.root / f"labels/annotation_seq/{NAME}.json"
        self.truth = read_lines(self.truth_file)
        self.mask = np.zeros((1000, 1000), bool)
        for line in self.truth[1:]:
            for a, b in zip(line, line[1:]):
                points = np.linspace(a, b, 1000).round().astype(int)
                self.mask[tuple(points.T)] = True
        self.mask = np.roll(self.mask, 3, axis=1)
        self.mask[400:420] = False

    def expect_as_cli(self, scores, name, save):
        run = self.folder / name.replace(".", "-")
        run.mkdir()
        save(run / name)
        report = self.cli_json("score", self.root, "--predictions", run, "--split", "all")
        for protocol in ("benchmark", "exact"):
            for key in KEYS:
                np.testing.assert_allclose(scores[protocol][key],
                                           report["patches"][NAME][protocol][key], atol=1e-9)
        self.assertTrue(0.2 < scores["exact"]["f1"][1] < 1)

    def test_masks_of_any_type_and_order(self):
        scores = self.score(self.truth, self.mask)
        self.expect_as_cli(scores, f"{NAME}.png", Image.fromarray(self.mask).save)
        for kind in ("u1", ">u2", "i8", "f2", "f4", "f8"):
            self.assertEqual(self.score(self.truth, np.asfortranarray(self.mask, kind)), scores)
        self.assertEqual(self.score(json.loads(self.truth_file.read_text()), self.mask), scores)

    def test_probabilities_and_logits_are_thinned(self):
        shares = np.exp(-ndimage.distance_transform_edt(~self.mask) ** 2 / 14).astype("f4")
        scores = self.score(self.truth, shares)
        self.assertTrue(scores["thinned"])
        self.expect_as_cli(scores, f"{NAME}.tiff", Image.fromarray(shares).save)
        self.assertEqual(self.score(self.truth, 12 * (shares - 0.5)), scores)

    def test_lines_and_true_masks(self):
        lines = [np.add(line, 1).clip(0, 999) for line in self.truth[1:]]
        text = json.dumps([line.tolist() for line in lines])
        self.expect_as_cli(self.score(self.truth, lines, (1000, 1000)), f"{NAME}.json",
                           lambda path: path.write_text(text))
        self.assertEqual(self.score(self.mask, self.mask)["exact"]["f1"], [1, 1, 1])
        self.assertEqual(self.score(self.truth, [], (1000, 1000))["exact"]["ecm"], 0)
        self.assertTrue(np.isnan(self.score([], self.mask)["exact"]["ecm"]))

    def test_threads_agree(self):
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda _: self.score(self.truth, self.mask), range(8)))
        self.assertEqual(results, results[:1] * 8)

    def test_bad_input_is_named(self):
        for arguments, cause in [
            ((self.truth, self.mask[None]), "prediction: a mask is a 2-D"),
            ((self.mask[1:], self.mask), "sizes differ"),
            ((self.truth, self.truth), "give shape"),
            (([[1, 2], [3, 4]], self.mask), "truth: each line"),
            (([[[0, 0], [np.nan, 1]]], self.mask), "truth: line 0 has a coordinate"),
            (([np.empty((0, 2))], self.mask), "line 0 has 0 points"),
            (([], [], (2**32 + 5, 5)), "each side"),
            (([[[0, -1e6], [0, 1e6]]] * 11, self.mask), "longer than the limit"),
        ]:
            with self.assertRaisesRegex(ValueError, cause):
                self.score(*arguments)
