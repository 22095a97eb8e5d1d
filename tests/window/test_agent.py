"""The Agent view: stepping, steering, keeping a trace, and a program that fails."""

import json
import shlex
import sys
from pathlib import Path

import numpy as np

from harness import read_lines, write_lines
from window_case import COLOUR_TOLERANCE, WindowCase

# The expert's seven steps leave from columns 20, 35, 50, 65 and 80, then rows 65 and 80.
BEND = [[60, 20], [60, 83], [80, 83]]
LABEL_COLOUR = (0xFF, 0x8A, 0xD0)
ICURB_COLOUR = (0xB9, 0xA4, 0xFF)
SENSITIVE_BIT = 24
POLICIES = ["Learned", "Expert", "iCurb expert", "Replay", "External"]
PROGRAM = """
import json, os, sys, time
open(sys.argv[1], "w").write(str(os.getpid()))
for line in sys.stdin:
    asked = json.loads(line)
    if asked.get("step") == 2:
        time.sleep(999) if sys.argv[2] == "hang" else sys.exit("no such layer")
    answer = {"protocol": 1, "starts": [[60, 20]], "next": [68, 35 + 15 * asked.get("step", 0)]}
    print(json.dumps({**answer, "id": asked["id"]}), flush=True)
"""


class AgentView(WindowCase):
    def watch(self, policy):
        write_lines(self.labels, [BEND])
        self.open()
        self.app.press_button("Agent")
        self.app.click(self.app.find("combo box", ".*Policy.*"))
        self.app.wait(lambda: self.app.search("list", ".*") and self.app.sync() is None, "a list")
        self.screen.keys(*["Down"] * POLICIES.index(policy), "Return")

    def expect_step(self, step, count=7):
        self.app.find("label", f"Step {step} of {count}")

    def expect_sensitive(self, name):
        button = self.app.part("button", f".*{name}.*")
        self.expect(lambda: button.call("Accessible", "GetState")[0] >> SENSITIVE_BIT & 1, 1)

    def expect_idle(self):
        """A trace can be kept once it is complete and nothing is being written."""
        self.expect_sensitive("Keep as Run")

    def kept(self, run):
        self.expect_idle()
        self.app.keys("ctrl+k")
        self.app.wait((self.root / f"predictions/{run}/skeleton/ash.png").exists, "the run")
        self.expect_idle()
        return read_lines(self.root / f"predictions/{run}/vertices_record/ash.json")

    def is_near(self, colour, spot):
        """Whether the canvas has a solid mark of that colour there, and not only a thin line."""
        box = self.app.canvas()
        x, y = spot[0] - box.x, spot[1] - box.y
        pixels = self.app.picture()[y - 3:y + 4, x - 3:x + 4].astype(int)
        return bool((np.abs(pixels - colour).max(axis=2) < COLOUR_TOLERANCE).mean() > 0.6)

    def test_stepping_playing_and_keeping(self):
        self.watch("Expert")
        self.expect_step(1)
        self.app.keys("Right", "Right", "Left")
        self.expect_step(2)
        self.expect_text("runs straight")
        self.app.keys("c")
        self.expect_step(5)
        self.expect_text("turns by 90°")
        self.app.keys("m")
        self.expect_text("no mistake ahead")
        self.app.keys("space")
        self.expect_text("drew 1 line in 7 steps")
        self.app.find("label", "1.000")
        self.assertEqual(self.kept("expert"), [[[60, 20], [60, 35], [60, 50], [60, 65], [60, 80],
                                                [65, 83], [80, 83]]])
        self.assertEqual(self.kept("expert-2")[0][-1], [80, 83])
        self.assertEqual(read_lines(self.labels), [BEND])

        self.app.keys("alt+2")
        self.expect(lambda: len(self.app.find("list", "Leaderboard").children()), 3)

    def test_dragging_and_taking_over(self):
        self.watch("Expert")
        self.expect_step(1)
        spots = {pixel: self.app.spot_of(pixel) for pixel in
                 [(60, 35), (60, 38), (60, 48), (50, 38), (50, 48), (72, 35), (50, 55)]}
        for col in 38, 48:
            with self.screen.dragging(spots[60, 35], spots[50, col]):
                self.expect(lambda: self.is_near(ICURB_COLOUR, spots[60, col]), True)
                self.assertTrue(self.is_near(LABEL_COLOUR, spots[60, 35]))
            self.expect_text("Your prediction")
            self.expect_sensitive("Undo")
            self.app.keys("ctrl+z")
            self.expect_text("runs straight")
        self.app.keys("Right")
        self.expect_step(2)
        self.screen.drag(spots[60, 35], spots[72, 35])
        self.expect_text("12\u00a0px off the curb")
        self.app.keys("t")
        self.screen.click(spots[50, 55])
        self.expect_step(3, r"\d")
        self.app.keys("t")
        self.expect_text("drew 1 line")
        line, = self.kept("expert-steered")
        self.assertEqual(line[:4], [[60, 20], [72, 35], [50, 55], [60, 70]])

    def test_a_clicked_start_and_its_frames(self):
        self.ignore_leaks()
        self.watch("Expert")
        self.expect_step(1)
        self.click((60, 68))
        self.expect_step(1, 8)
        line, = self.kept("expert")
        self.assertEqual([line[0], line[-1]], [BEND[-1], BEND[0]])
        record = json.loads((self.root / "predictions/expert/run.json").read_text())
        self.assertEqual(record["starts"], "placed")
        self.app.keys("ctrl+shift+f")
        self.answer_chooser("ctrl+a", self.folder / "frames")
        self.app.wait((self.folder / "frames/00008.png").exists, "the last frame")
        self.expect_idle()
        self.assertEqual(len(list((self.folder / "frames").glob("0000?.png"))), 9)

    def start_program(self, fault):
        (self.folder / "policy.py").write_text(PROGRAM)
        self.note = self.folder / "pid"
        self.watch("External")
        self.expect_text("Type the command")
        words = sys.executable, self.folder / "policy.py", self.note, fault
        self.app.type(shlex.join(map(str, words)))
        self.app.sync()
        self.assertFalse(self.note.exists())
        self.app.keys("Return")

    def test_a_crash_is_reported_and_the_steps_before_it_remain(self):
        self.start_program("crash")
        self.expect_text("before answering: no such layer")
        self.expect_step(1, 2)
        self.expect_text("lands 8.0")
        self.app.keys("d")
        self.expect_text("Type the command")

    def test_the_window_works_through_a_hang_and_leaves_no_program(self):
        self.start_program("hang")
        self.app.wait(lambda: self.note.exists() and self.note.read_text(), "the program")
        self.expect_step(1, r"\d.*")
        self.app.keys("t")
        self.expect_text("Hand Back")
        self.quit()
        self.assertFalse(Path("/proc", self.note.read_text()).exists())
