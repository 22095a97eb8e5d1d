"""curbline-cli trace, with the expert, a replay and external programs."""

import json
import os
import shlex
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from harness import Case, read_lines, write_lines

SHAPE = (120, 160)
ELL = [[20, 0], [20, 93], [119, 93]]
RING = [[50, 20], [50, 60], [90, 60], [90, 20], [50, 20]]
NAMES = ["a", "b <&> 路", "c"]
EXAMPLE = Path(__file__).parents[2] / "examples/edge_policy.py"
# Draws one line to the right. FAULT runs before each step on the second patch.
PROGRAM = """
import json, os, signal, subprocess, sys, time
print("loading weights...")
for line in sys.stdin:
    asked = json.loads(line)
    answer = {"protocol": 1, "starts": [[30, 10], [34, 40]]}
    if asked["type"] == "patch":
        name = asked["name"]
    if asked["type"] == "step":
        assert len(asked["trail"]) >= min(asked["step"], 1)
        answer = {"next": [30, asked["at"][1] + 20.25], "stop": asked["step"] == 3}
        if name.startswith("b"):
            FAULT
    print(json.dumps({**answer, "id": asked["id"]}), flush=True)
"""
DRAWN = [[[30, 10], [30, 30], [30, 50], [30, 71]]]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


class TraceCase(Case):
    def setUp(self):
        super().setUp()
        self.root, self.out = self.folder / "streets", self.folder / "run"
        (self.root / "cropped_tiff").mkdir(parents=True)
        image = Image.new("RGB", SHAPE[::-1], (60, 60, 60))
        ImageDraw.Draw(image).rectangle((0, 20, 93, 119), (190, 190, 190))
        for name in NAMES:
            image.save(self.root / f"cropped_tiff/{name}.tiff")
            write_lines(self.root / f"labels/annotation_seq/{name}.json", [ELL, RING])

    def trace(self, *options, out=None, **expected):
        return self.cli("trace", self.root, "-o", out or self.out, *options, **expected)

    def lines(self, name="a", out=None):
        return read_lines((out or self.out) / f"vertices_record/{name}.json")

    def record(self):
        return json.loads((self.out / "run.json").read_text())


class Runs(TraceCase):
    def test_the_expert_writes_a_run(self):
        self.trace("--policy", "expert")
        self.assertLessEqual({"policy": "expert", "starts": "truth", "model": None}.items(),
                             self.record().items())
        ell, ring = self.lines()
        self.assertEqual([ell[0], ell[-1], ring[0], ring[-1]], [ELL[0], ELL[-1], RING[0], RING[0]])
        mask = np.asarray(Image.open(self.out / "skeleton/a.png").convert("L"))
        self.assertEqual(mask.shape, SHAPE)
        self.assertTrue(all(mask[row, col] == 255 for row, col in ell + ring))
        summary = self.cli_json("score", self.root, "--predictions", self.out)["summary"]
        self.assertEqual(summary["counts"]["ok"], 3)
        self.assertGreater(summary["exact"]["ecm"], 0.99)

    def test_one_image_defaults_to_the_learned_policy(self):
        self.cli("trace", self.root / "cropped_tiff/c.tiff", "-o", self.out)
        self.assertEqual([self.record()[key] for key in ("policy", "starts", "model")],
                         ["learned", "predicted", "shipped"])
        self.assertEqual([path.name for path in (self.out / "skeleton").iterdir()], ["c.png"])

    def test_shards_and_jobs_change_no_byte(self):
        self.trace("--policy", "icurb", "--jobs", 3)
        parts = self.folder / "parts"
        for number in 1, 2:
            self.trace("--policy", "icurb", "--jobs", 1, "--shard", f"{number}/2", out=parts)
            self.assertEqual(len(files(parts)), [5, 7][number - 1])
        self.assertEqual(files(parts), files(self.out))

    def test_a_folder_never_mixes_runs_or_loses_foreign_files(self):
        self.trace("--policy", "expert")
        write_lines(self.folder / "theirs/a.json", [ELL])
        before = files(self.folder)
        for out, words in [(self.out, "another policy"), (self.folder / "theirs", "did not trace"),
                           (self.root, "images"), (self.root / "labels/annotation_seq", "did not")]:
            done = self.trace("--policy", "icurb", "--patch", "a", out=out, status=1)
            self.assertIn(words, done.stderr)
        for run in self.out, self.out / "vertices_record":
            self.trace("--policy", "replay", "--run", run, status=1)
        self.assertEqual(files(self.folder), before)
        self.trace("--policy", "icurb")
        self.assertEqual(self.record()["policy"], "icurb")

    def test_a_bad_patch_is_named_and_the_rest_are_traced(self):
        (self.root / "labels/annotation_seq/a.json").write_text("[{")
        (self.root / "labels/annotation_seq/c.json").unlink()
        done = self.trace("--policy", "expert", status=1)
        self.assertIn("a.json", done.stderr)
        self.assertIn("1 patch was left out", done.stderr)
        self.assertEqual(len(self.lines(NAMES[1])), 2)

    def test_a_flat_record_is_broken_by_its_mask(self):
        self.trace("--policy", "expert", "--patch", "a")
        lines, again = self.lines(), self.folder / "again"
        (self.out / "vertices_record/a.json").write_text(json.dumps(sum(lines, [])))
        self.trace("--policy", "replay", "--run", self.out, out=again)
        self.assertEqual(self.lines(out=again), lines)

    def test_frames(self):
        write_lines(self.root / "labels/annotation_seq/a.json", [[[20, 10], [20, 30]]])
        options = "trace", self.root, "--policy", "expert", "--patch", "a", "--frames", self.out
        self.cli(*options, "--follow", 4)
        frames = files(self.out)
        self.assertEqual(sorted(map(str, frames)), [f"0000{i}.png" for i in range(4)])
        self.assertEqual(len(set(frames.values())), 4)
        self.assertEqual(Image.open(self.out / "00000.png").size, (1280, 720))
        self.assertIn("not empty", self.cli(*options, status=1).stderr)

    def test_wrong_usage_writes_nothing(self):
        for options in ["--policy x", "--starts placed", "--policy external", "--command x",
                        "--policy replay", "--policy expert --model x", "--shard 3/2",
                        "--timeout nan", "--follow 2", "--frames x"]:
            self.trace(*options.split(), status=2)
        self.assertIn("absent", self.trace("--model", self.folder / "absent", status=1).stderr)
        self.assertFalse(self.out.exists())


class External(TraceCase):
    def run_program(self, fault, *options, **expected):
        path = self.folder / "my policy.py"
        path.write_text(PROGRAM.replace("FAULT", fault))
        command = shlex.join([sys.executable, "-S", str(path)])
        return self.trace("--policy", "external", "--command", command, *options, **expected)

    def test_the_example_follows_an_edge(self):
        self.trace("--policy", "external", "--command", shlex.join([sys.executable, str(EXAMPLE)]))
        points = np.array(sum(self.lines(), []))
        self.assertGreater(len(points), 8)
        self.assertLessEqual(np.abs(points - [20, 93]).min(axis=1).max(), 3)

    def test_fractions_pass_in_a_decimal_comma_locale(self):
        done = self.run_program("pass", env=self.decimal_comma_locale())
        self.assertEqual([self.lines(name) for name in NAMES], [DRAWN] * 3)
        self.assertEqual(done.stderr, "loading weights...\n")

    def test_a_fault_costs_one_patch(self):
        for fault, words in [
            ("1 / 0", "status 1 before answering: ZeroDivisionError"),
            ("os.kill(os.getpid(), signal.SIGKILL)", "ended on a signal"),
            ("answer = {'error': 'out of memory'}", "out of memory"),
            ("answer['next'] = [float('nan'), 1]", "“next”"),
            ("answer['stop'] = 7", "“stop”"),
            ("print('{oops')", "my policy.py"),
            ("print(json.dumps({**answer, 'id': asked['id']}))", "repeat the “id”"),
            ("print('{' * 17_000_000, end='', flush=True); time.sleep(999)", "over 16 MB"),
        ]:
            with self.subTest(fault):
                out = self.folder / str(len(os.listdir(self.folder)))
                done = self.run_program(fault, "--timeout", 60, out=out, status=1)
                self.assertRegex(done.stderr, f"{NAMES[1]}: .*{words}")
                self.assertEqual([self.lines("a", out), self.lines("c", out)], [DRAWN] * 2)

    def test_a_hang_ends_the_program_and_its_children(self):
        note = self.folder / "child"
        fault = (f"open({str(note)!r}, 'w').write(str(subprocess.Popen(['sleep', '999']).pid)); "
                 "time.sleep(999)")
        done = self.run_program(fault, "--timeout", 3, status=1)
        self.assertIn("gave no answer in 3 s", done.stderr)
        self.assertEqual(self.lines("c"), DRAWN)
        state = Path(f"/proc/{note.read_text()}/stat")
        self.assertTrue(not state.exists() or state.read_text().split()[2] == "Z")

    def test_a_program_that_cannot_begin_writes_nothing(self):
        for command in ["no-such-program", "true", "echo {}", "'unclosed"]:
            done = self.trace("--policy", "external", "--command", command, status=1)
            self.assertIn(command, done.stderr)
        self.assertFalse(self.out.exists())
