"""The agent at the annotator's side: the trace tool, proposals, and training in the window."""

import numpy as np
from PIL import Image
from scipy.spatial import cKDTree

from harness import read_lines
from window_case import WindowCase, label_path

PATCH = "synthetic1_00"


def dense(lines):
    steps = np.linspace(0, 1, 400)[:, None, None]
    return np.concatenate([(np.array(line[:-1]) + steps * np.diff(line, axis=0)).reshape(-1, 2)
                           for line in lines])


def share_near(lines, others):
    return np.mean(cKDTree(dense(others)).query(dense(lines))[0] < 5)


class Assistance(WindowCase):
    def open_unlabelled(self):
        """Gives the true lines, which the window does not have."""
        self.cli("demo", self.folder / "demo", "--patches", 1, "--seed", 7001)
        self.root = self.folder / "photos"
        self.root.mkdir()
        Image.open(self.folder / f"demo/cropped_tiff/{PATCH}.tiff").convert("RGB").save(
            self.root / f"{PATCH}.tiff")
        self.labels = label_path(self.root, PATCH)
        self.open(patch=PATCH)
        return read_lines(label_path(self.folder / "demo", PATCH))

    def test_one_click_traces_a_curb(self):
        curb = max(self.open_unlabelled(),
                   key=lambda line: np.hypot(*np.diff(line, axis=0).T).sum())
        self.app.keys("t")
        self.click(curb[len(curb) // 2])
        self.expect_text("Click the orange line")
        self.app.keys("Return")
        traced = self.save()
        self.assertEqual(len(traced), 1)
        self.assertGreater(min(share_near(traced, [curb]), share_near([curb], traced)), 0.9)

    def test_proposals_for_a_whole_patch(self):
        truth = self.open_unlabelled()
        self.app.keys("shift+t")
        self.expect_text("Point at a line to accept it")
        self.app.keys("shift+q")
        traced = self.save()
        self.assertGreater(min(share_near(traced, truth), share_near(truth, traced)), 0.9)

    def test_drawing_goes_on_with_a_damaged_model(self):
        (self.root / "labels/agent.model").write_text("not weights")
        self.open()
        self.app.keys("t")
        self.click((140, 20))
        self.expect_text("The agent sees no curb")
        self.click((140, 60))
        self.app.keys("Escape")
        self.assertEqual(self.save()[-1], [[140, 20], [140, 60]])

    def test_the_built_in_model_can_be_restored(self):
        own = self.root / "labels/agent.model"
        own.write_text("not weights")
        self.open()
        self.app.keys("ctrl+l")
        self.app.press_button("Use the Built-in Model")
        self.expect_text("uses the built-in model again")
        self.assertFalse(own.exists())
        self.assertEqual(own.with_suffix(".model.previous").read_text(), "not weights")

    def test_training_stops_resumes_and_survives_quitting(self):
        checkpoint = self.root / "models/agent-1.model.checkpoint"
        self.open()
        self.app.keys("ctrl+shift+l")
        self.app.press_button("Start")
        self.expect(checkpoint.exists, True)
        self.app.press_button("Stop")
        self.expect_text("Stopped")
        stopped = checkpoint.read_bytes()
        self.app.press_button("Resume")
        self.expect_text("Training the encoder")
        self.quit_discarding()
        self.assertNotEqual(checkpoint.read_bytes(), stopped)
        self.cli("train", self.root, "-o", checkpoint.with_suffix(""), "--resume", "--steps", 1)
