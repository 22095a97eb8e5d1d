"""The Highway view: opening, looking, correcting, searching, and keeping the work."""

import json
import re

import numpy as np

from driver import Curbline
from file_drop import drop_file
from harness import WINDOW
from highway_road import RADIUS, write_road
from screen import WHEEL_UP, box_around
from window_case import WindowCase

# Where the diagrams' axis of stations begins and ends.
MARGINS = (126, 16)
READOUT = r"Curve \d, station ([\d.]+) m.*"


class HighwayCase(WindowCase):
    def setUp(self):
        super().setUp()
        self.road = write_road(self.folder / "scans/road.csv")
        self.work = self.folder / "scans/bend.highway"

    def open_road(self, path=None):
        self.open(path or self.road, patch=(path or self.road).name)

    def column(self, title, table="Elements"):
        return [re.search(f"{title} ([^,]+)|$", row)[1] for row in self.row_names(table)]

    def expect_kinds(self, *kinds):
        self.expect(lambda: self.column("Type"), list(kinds))

    def expect_question(self, text):
        self.expect(lambda: len(self.app.windows()), 2)
        self.expect_text(text)

    def map(self):
        return self.app.box(self.app.part("image", "Map"))

    def diagram_spot(self, share):
        box = self.app.box(self.app.part("image", "Profile, curvature and residuals"))
        return box.x + MARGINS[0] + round(share * (box.width - sum(MARGINS))), box.centre()[1]

    def station_at(self, spot):
        self.screen.move((0, 0))
        readout = self.app.part("label", "Drag (to|a loop) .*")
        self.expect(lambda: re.fullmatch(READOUT, readout.name()), None)
        self.screen.move(spot)
        return float(self.app.wait(lambda: re.fullmatch(READOUT, readout.name()), "a station")[1])

    def show_tab(self, name):
        self.app.click(self.app.find("label", name))

    def enter(self, field, text):
        self.app.click(self.app.find("text box", field))
        self.app.keys("ctrl+a", "BackSpace")
        self.app.type(text)
        self.app.keys("Return", "Escape")

    def lock_the_arc(self):
        self.expect_kinds("Line", "Arc", "Line")
        self.app.keys("d", "d", "k")
        self.expect(lambda: self.column("Notes"), [None, "locked", None])

    def save_as(self, path):
        self.ignore_leaks()
        self.app.keys("ctrl+s")
        self.answer_chooser("ctrl+a", path)


class Looking(HighwayCase):
    def test_the_map_and_the_diagrams_are_linked_by_station(self):
        self.open_road()
        self.expect_kinds("Line", "Arc", "Line")
        self.assertAlmostEqual(float(self.column("Radius")[1]), RADIUS, delta=4)
        self.expect_text("outliers")
        self.assertAlmostEqual(self.station_at(self.diagram_spot(0.25)), 45, delta=1)
        self.screen.click(self.diagram_spot(0.25), WHEEL_UP, times=8)
        ends = [self.station_at(self.diagram_spot(share)) for share in (0.01, 0.99)]
        np.testing.assert_allclose(ends, [37.7, 67.4], atol=1.5)
        self.assertAlmostEqual(self.station_at(self.map().centre()), np.mean(ends), delta=0.5)
        self.screen.drag(self.map().at(0.75, 0.1), self.map().at(0.25, 0.1))
        self.assertAlmostEqual(self.station_at(self.diagram_spot(0.01)), np.mean(ends), delta=1.5)

    def test_the_sample_from_the_start_page_with_its_stages_and_its_truth(self):
        self.launch()
        self.app.press_button("Try the Highway Sample")
        self.expect(self.app.title, "highway.las – highway-sample (synthetic) – Curbline")
        self.app.find("image", "Legend; Hull by intensity.*Truth")
        self.app.keys("bracketleft")
        self.app.find("image", "Legend; Points by cluster")
        self.app.keys("c", "2")
        self.app.find("image", "Legend; Residual.*")
        self.screen.move((0, 0))
        self.expect_text("Drag to orbit")
        before = self.screen.pixels(self.map())
        self.screen.drag(self.map().at(0.1, 0.1), self.map().at(0.3, 0.2))
        self.expect(lambda: (self.screen.pixels(self.map()) != before).mean() > 0.02, True)
        self.app.keys("3")
        self.expect(lambda: self.column("Fitter", "Fitters"), ["Direct", "PPO", "Cuckoo", "Truth"])
        self.assertGreater(float(self.column("Truth found %", "Fitters")[0]), 95)

    def test_a_truncated_scan_is_named(self):
        scan = self.folder / "short.las"
        scan.write_bytes(b"LASF" + bytes(40))
        self.launch(scan)
        self.expect_question("short.las")
        self.answer("Close")
        self.expect_text("Open or drop a laser scan")


class Correcting(HighwayCase):
    def test_breaks_and_radii(self):
        self.open_road()
        self.expect_kinds("Line", "Arc", "Line")
        self.screen.drag(self.diagram_spot(1 / 3), self.diagram_spot(58 / 180))
        self.expect(lambda: round(float(self.column("Station")[1])), 58)
        self.app.keys("ctrl+z")
        self.expect_patch("road.csv")
        self.screen.click(self.diagram_spot(0.5))
        self.show_tab("Curves")
        self.enter("Locked radius", "201,5")
        self.expect(lambda: self.column("Radius")[1], "201.5")
        self.app.keys("ctrl+z")
        self.expect_patch("road.csv")
        self.screen.click(self.diagram_spot(0.9))
        self.app.keys("Delete")
        self.expect(lambda: len(self.column("Type")), 2)

    def test_undo_from_within_a_field_takes_back_one_step(self):
        self.open_road()
        self.lock_the_arc()
        radius = self.column("Radius")[1]
        self.show_tab("Curves")
        self.app.click(self.app.find("text box", "Locked radius"))
        self.app.keys("ctrl+a")
        self.app.type("203")
        for key, expected in [("Return", "203.0"), ("ctrl+z", radius), ("ctrl+shift+z", "203.0"),
                              ("ctrl+z", radius)]:
            self.app.keys(key)
            self.expect(lambda: self.column("Radius")[1], expected)
        self.app.type("7")
        self.app.keys("ctrl+z")
        self.show_tab("Limits")
        self.enter("Least radius", "250")
        self.expect(lambda: self.column("Notes"), [None, "⚠ locked +1", None])
        self.assertEqual(self.column("Radius")[1], radius)
        self.enter("Greatest radius", "100")
        # That limit is refused and makes no step, so undo takes back the one before it.
        self.app.keys("ctrl+z")
        self.expect(lambda: self.column("Notes"), [None, "locked", None])

    def extend_loop(self, corner):
        """GTK keeps only the last motion of each frame, so each side must be drawn first."""
        near = box_around(corner, 6)
        before = self.screen.pixels(near)
        self.screen.move(corner)
        self.expect(lambda: (self.screen.pixels(near) != before).any(), True)

    def test_a_lasso_and_a_limit(self):
        self.open_road()
        self.show_tab("Limits")
        self.enter("Least radius", "250")
        self.expect(lambda: self.column("Notes"), [None, "⚠ too tight", None])
        self.expect(lambda: {row.split(" at ")[0] for row in self.row_names("Outside limits")},
                    {"Curve 1", "Curve 2"})
        self.app.keys("l")
        corners = [self.map().at(*shares) for shares in
                   ((0.6, 0.05), (0.99, 0.05), (0.99, 0.8), (0.6, 0.8))]
        self.expect_text("Drag a loop")
        self.screen.move(corners[0])
        self.screen.press()
        for corner in corners[1:]:
            self.extend_loop(corner)
        self.screen.release()
        self.expect_text("excluded")
        self.assertAlmostEqual(self.station_at(self.diagram_spot(0.999)), 110, delta=4)
        self.app.keys("ctrl+z")
        self.expect_kinds("Line", "Arc", "Line")

    def test_a_search_is_stepped_cancelled_and_run(self):
        self.open_road()
        self.app.keys("period")
        effort = self.app.find("label", r"\d+ iterations in .*")
        first = int(effort.name().split()[0])
        self.app.keys("period")
        self.expect(lambda: int(effort.name().split()[0]) > first, True)
        self.app.keys("shift+Escape")
        self.expect(effort.name, "Not run yet")
        self.expect_patch("road.csv")
        self.app.keys("p")
        self.app.find("label", r"[1-9]\d* curves? through .*")
        self.app.keys("shift+p")
        self.expect_patch("road.csv", unsaved=True)
        self.app.keys("3")
        self.expect(lambda: [text != "–" for text in self.column("Length m", "Fitters") if text],
                    [True, True, False])


class Keeping(HighwayCase):
    def test_saving_reopening_and_exporting(self):
        self.ignore_leaks()
        self.open_road()
        self.lock_the_arc()
        self.save_as(self.work.with_suffix(""))
        self.expect_patch("bend.highway")
        self.quit()
        self.open_road(self.work)
        self.expect(lambda: self.column("Notes"), [None, "locked", None])
        self.app.keys("ctrl+e")
        self.answer_chooser("ctrl+a", self.folder / "out.json")
        self.expect((self.folder / "out.json").exists, True)
        self.assertEqual(len(json.loads((self.folder / "out.json").read_text())["curves"]), 2)
        self.work.write_text("theirs")
        self.app.keys("ctrl+s")
        self.expect_question("someone else has changed it")
        self.answer("Cancel")
        self.assertEqual(self.work.read_text(), "theirs")

    def test_unsaved_work_outlasts_a_kill_but_not_discarding(self):
        self.app = Curbline(self.desktop, WINDOW, self.road)
        self.addCleanup(self.app.kill)
        self.lock_the_arc()
        self.app.kill()
        self.launch(self.road)
        self.expect_patch("road.csv", unsaved=True)
        self.expect(lambda: self.column("Notes"), [None, "locked", None])
        self.app.keys("ctrl+q")
        self.expect_question("unsaved")
        self.answer("Cancel")
        self.quit_discarding()
        self.open_road()

    def test_the_dataset_and_the_road_are_kept_apart(self):
        self.ignore_leaks()
        self.open()
        moved = self.move_corner()
        self.app.keys("ctrl+a")
        drop_file(self.screen, self.app.front(), self.app.canvas().centre(), self.road)
        self.expect_patch("road.csv")
        self.app.keys("Delete", "x", "ctrl+z", "Page_Down", "r", "ctrl+z")
        self.lock_the_arc()
        self.app.keys("alt+1")
        self.expect_patch("ash", unsaved=True)
        self.assertEqual(self.save(), moved)
        self.app.keys("ctrl+q")
        self.expect_question("road.csv has unsaved changes")
        self.answer("Cancel")
        self.expect_patch("road.csv", unsaved=True)
