"""What the Python tests share: the built programs, scratch folders and the reference data."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["CURBLINE_BUILD"])
CLI = BUILD / "src/cli/curbline-cli"
WINDOW = BUILD / "src/app/curbline"


def shared(relative):
    """A path in the reference material, or a skip that says what is missing."""
    root = os.environ.get("CURBLINE_SHARED")
    if not root:
        raise unittest.SkipTest("CURBLINE_SHARED is not set")
    return Path(root) / relative


def require_plain_build():
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    sanitizers = next(option["value"] for option in options if option["name"] == "b_sanitize")
    if sanitizers not in ("none", []):
        raise unittest.SkipTest("other programs cannot load a sanitized library")


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = [{"init_vertex": seq[0], "end_vertex": seq[-1], "seq": seq} for seq in lines]
    path.write_text(json.dumps(rows))


def read_lines(path):
    return [row["seq"] for row in json.loads(path.read_text())]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="curbline-test-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def copy_shared(self, name):
        """A writable copy of a reference dataset."""
        copy = shutil.copytree(shared("data") / name, self.folder / name)
        for path in [copy, *copy.rglob("*")]:
            path.chmod(path.stat().st_mode | 0o200)
        return copy

    def decimal_comma_locale(self):
        """The environment of a German locale, built in the scratch folder."""
        if not shutil.which("localedef"):
            self.skipTest("localedef is not installed")
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de"], check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de"}
        point = subprocess.check_output(["locale", "decimal_point"], env=german, text=True)
        self.assertEqual(point, ",\n")
        return german

    def cli(self, *arguments, status=0, env=None):
        done = subprocess.run(
            [CLI, *map(str, arguments)],
            capture_output=True,
            text=True,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", **(env or {})},
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def cli_json(self, *arguments, status=0):
        return json.loads(self.cli(*arguments, "--format", "json", status=status).stdout)
