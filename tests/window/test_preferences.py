"""Settings outlast the window."""

from unittest import mock

from screen import box_around
from window_case import WindowCase


class Preferences(WindowCase):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(self.desktop.environment, GSETTINGS_BACKEND="keyfile"))
        self.stored = self.folder / "home/config/glib-2.0/settings/keyfile"

    def stored_lines(self):
        return self.stored.read_text().splitlines()[1:] if self.stored.exists() else []

    def test_what_is_shown_is_remembered(self):
        self.open()
        self.app.keys("shift+h")
        self.expect(self.stored_lines, ["show-arrows=false"])
        self.quit()
        self.open()
        self.app.keys("shift+h")
        self.expect(self.stored_lines, ["show-arrows=true"])

    def test_the_stored_size_and_style_are_used(self):
        self.stored.parent.mkdir(parents=True)
        self.stored.write_text("[org/curbline/Curbline]\nwindow-size=(1250, 760)\nstyle='dark'\n")
        self.open()
        left, top, width, height = self.app.canvas()
        self.assertLess(top + height, 760)
        inspector = box_around((left + width + 20, top + height - 40), 4)
        self.expect(lambda: self.screen.pixels(inspector).mean() < 90, True)
        self.app.keys("ctrl+comma")
        self.expect_text("Shown on a Patch")
