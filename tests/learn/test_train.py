"""`curbline-cli train` and the model file."""

import hashlib
import json
import signal
import subprocess

import numpy as np
from PIL import Image

from harness import CLI, Case, read_lines, write_lines

SIDE = 240
NAMES = ["a", "b", "c"]


def street(random):
    """A grey street through grass, and its two curbs."""
    top, width = random.integers(50, 120), random.integers(45, 65)
    pixels = random.normal((70, 110, 50), 14, (SIDE, SIDE, 3))
    pixels[top:top + width] = random.normal(120, 4, (width, SIDE, 1))
    lines = [[[int(row), 0], [int(row), SIDE - 1]] for row in (top, top + width)]
    return pixels.clip(0, 255).astype(np.uint8), lines


def split_model(path):
    data = path.read_bytes()
    end = 8 + int.from_bytes(data[:8], "little")
    return json.loads(data[8:end]), data[end:]


def join_model(path, header, weights):
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + weights)


class Training(Case):
    def setUp(self):
        super().setUp()
        self.root = self.folder / "streets"
        self.model = self.folder / "new.model"
        (self.root / "cropped_tiff").mkdir(parents=True)
        random = np.random.default_rng(1)
        for name in NAMES:
            pixels, lines = street(random)
            Image.fromarray(pixels).save(self.root / f"cropped_tiff/{name}.tiff")
            write_lines(self.labels(name), lines)

    def labels(self, name):
        return self.root / f"labels/annotation_seq/{name}.json"

    def train(self, *arguments, steps=2, status=0):
        return self.cli("train", self.root, "-o", self.model, "--steps", steps, *arguments,
                        status=status)

    def mark_done(self, names):
        for name in names:
            path = self.root / f"labels/review/{name}.json"
            path.parent.mkdir(exist_ok=True)
            path.write_text('{"version": 1, "status": "done"}')

    def test_a_new_model_learns_to_trace_a_street_it_has_not_seen(self):
        self.train("--exclude", "c", steps=60)
        self.cli("trace", self.root, "-o", self.folder / "run", "--model", self.model)
        scores = self.cli_json("score", self.root, "--predictions", self.folder / "run")
        self.assertGreater(scores["patches"]["c"]["exact"]["f1"][2], 0.7)
        self.assertEqual(split_model(self.model)[0]["__metadata__"]["history"], "streets (2)\n")

    def test_steps_repeat_at_any_number_of_jobs_and_differ_by_seed(self):
        models = []
        for options in (["--jobs", 1], ["--jobs", 3], ["--seed", 2]):
            self.train(*options)
            models.append(self.model.read_bytes())
        self.assertEqual(models[0], models[1])
        self.assertNotEqual(models[0], models[2])

    def test_the_file_is_safetensors_and_damage_is_named(self):
        self.train()
        header, weights = split_model(self.model)
        notes = header["__metadata__"]
        self.assertEqual(hashlib.sha256(weights).hexdigest(), notes["sha256"])
        self.assertEqual(header["encoder"]["data_offsets"][0], 0)
        self.assertEqual(header["policy"]["data_offsets"][1], len(weights))
        self.assertEqual(4 * (header["encoder"]["shape"][0] + header["policy"]["shape"][0]),
                         len(weights))
        broken = np.float32("nan").tobytes() + weights[4:]
        bad = self.folder / "bad.model"
        for change, data, cause in [
            ({}, weights[:-4], "cut short"),
            ({}, broken, "checksum"),
            ({"sha256": hashlib.sha256(broken).hexdigest()}, broken, "not finite"),
            ({"version": "2"}, weights, "newer Curbline"),
            ({"format": "pt"}, weights, "not a Curbline model"),
        ]:
            join_model(bad, {**header, "__metadata__": {**notes, **change}}, data)
            self.assertRegex(self.train("--from", bad, status=1).stderr, f"bad.model: .*{cause}")
        for data in (b"", b"\xff" * 40, b"\x02" + bytes(7) + b"[]", b"\x04" + bytes(7) + b"{\0\0}"):
            bad.write_bytes(data)
            self.assertIn("not a Curbline model", self.train("--from", bad, status=1).stderr)

    def test_an_interrupted_training_resumes_where_it_was(self):
        command = [CLI, "train", self.root, "-o", self.model, "--steps", "40"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
            child.stderr.readline()
            child.send_signal(signal.SIGINT)
            self.assertIn("--resume", child.stderr.read())
        self.assertEqual(child.returncode, 1)
        checkpoint = self.folder / "new.model.checkpoint"
        done = json.loads(split_model(checkpoint)[0]["__metadata__"]["unfinished"])["done"]
        self.assertGreaterEqual(done, 0.05)
        self.assertFalse(self.model.exists())
        self.assertIn("unfinished training", self.train(status=1).stderr)
        first = self.train("--resume", steps=10).stderr.split("%")[0].split()[-1]
        self.assertAlmostEqual(int(first), 100 * done + 9, delta=1)
        self.assertEqual([self.model.exists(), checkpoint.exists()], [True, False])

    def test_refusals_name_their_cause_and_destroy_nothing(self):
        self.assertIn("no dataset has", self.train("--exclude", "z", status=1).stderr)
        self.assertIn("--minutes", self.train("--minutes", "nan", status=2).stderr)
        self.assertIn("checkpoint", self.train("--resume", status=1).stderr)
        lines = read_lines(self.labels("a"))
        self.assertIn("not a model",
                      self.cli("train", self.root, "-o", self.labels("a"), status=1).stderr)
        self.assertEqual(read_lines(self.labels("a")), lines)
        self.train()
        self.assertIn("write over", self.train("--from", self.model, status=2).stderr)
        self.labels("b").write_text("[{")
        self.assertIn("b.json", self.train(status=1).stderr)
        (self.root / "data_split.json").write_text(json.dumps({"train": [], "test": NAMES}))
        self.assertIn("“train” is empty", self.train(status=1).stderr)

    def test_corrections_need_two_patches_marked_done(self):
        self.mark_done(["a"])
        self.assertIn("at least two", self.train("--corrections", status=1).stderr)

    def test_corrections_are_adopted_when_they_help(self):
        weak = self.folder / "weak.model"
        self.cli("train", self.root, "-o", weak, "--steps", 1)
        self.mark_done(NAMES)
        said = self.train("--corrections", "--from", weak, steps=60).stdout
        self.assertIn("is better", said)
        self.assertEqual(split_model(self.model)[0]["__metadata__"]["history"],
                         "streets (3)\nstreets (2)\n")

    def test_corrections_that_do_not_help_change_nothing(self):
        # Both models rightly find nothing on a lawn, so the new one is no better.
        for name in NAMES:
            Image.new("RGB", (SIDE, SIDE), (70, 110, 50)).save(
                self.root / f"cropped_tiff/{name}.tiff")
            write_lines(self.labels(name), [])
        self.mark_done(NAMES)
        self.assertIn("no better", self.train("--corrections").stdout)
        self.assertFalse(self.model.exists())
