"""What `meson install` gives: programs that work where they are put, and valid desktop files."""

import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, Case, require_plain_build

SOURCE = Path(__file__).resolve().parents[2]
APP = "org.curbline.Curbline"
PROGRAM = """#include <curbline.h>
#include <stdio.h>
int main(void)
{
    double points[] = {5, 0, 5, 99, 8, 0, 8, 99};
    size_t counts[] = {2};
    CurblineBoundary truth = {CURBLINE_LINES, points, counts, 1};
    CurblineBoundary guess = {CURBLINE_LINES, points + 4, counts, 1};
    CurblineResult result;
    int status = curbline_score(&truth, &guess, 20, 100, &result);
    printf("%d %g %g", status, result.exact.f1[0], result.exact.f1[1]);
}
"""


def run(*command, **environment):
    if not shutil.which(command[0]):
        raise unittest.SkipTest(f"{command[0]} is not installed")
    done = subprocess.run([str(part) for part in command], cwd="/", text=True, capture_output=True,
                          env={**os.environ, "LC_ALL": "C.UTF-8", **environment})
    if done.returncode:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@functools.cache
def installation():
    """The folder that holds it, and the prefix inside that."""
    require_plain_build()
    holder = tempfile.TemporaryDirectory(prefix="curbline-test-")
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", holder.name)
    return holder, next(Path(holder.name).rglob("bin/curbline-cli")).parents[1]


class Installed(Case):
    def setUp(self):
        super().setUp()
        self.prefix = installation()[1]
        self.share = self.prefix / "share"
        self.program = self.prefix / "bin/curbline-cli"

    def test_it_traces_and_scores_with_its_own_model(self):
        data, traced = self.folder / "data", self.folder / "traced"
        run(self.program, "demo", data, "--patches", 1, "--seed", 7001)
        run(self.program, "trace", data, "-o", traced)
        report = json.loads(run(self.program, "score", data, "--predictions", traced,
                                "--format", "json"))
        self.assertGreater(report["summary"]["exact"]["f1"][1], 0.9)

    def test_it_finds_its_gdal_module(self):
        image = self.folder / "map.tif"
        run("gdal_create", "-outsize", 9, 9, "-a_srs", "EPSG:32619", "-a_ullr", 0, 9, 9, 0, image)
        self.assertIn("32619", run(self.program, "info", image))

    def test_no_file_names_the_source_or_build_folder(self):
        for path in filter(Path.is_file, self.prefix.rglob("*")):
            for folder in (SOURCE, BUILD.resolve()):
                self.assertFalse(bytes(folder) + b"/" in path.read_bytes(), path)

    def test_desktop_files_are_valid(self):
        self.assertEqual(run("desktop-file-validate", self.share / f"applications/{APP}.desktop"),
                         "")
        run("appstreamcli", "validate", "--no-net", self.share / f"metainfo/{APP}.metainfo.xml")
        run("glib-compile-schemas", "--strict", "--dry-run", self.share / "glib-2.0/schemas")
        icons = list(self.share.glob(f"icons/hicolor/*/apps/{APP}*.svg"))
        self.assertEqual(len(icons), 2)
        run("xmllint", "--noout", *icons)

    def test_scans_and_work_files_get_their_types(self):
        run("update-mime-database", self.share / "mime")
        for name, kind in [("a.LAS", "vnd.las"), ("a.laz", "vnd.laszip"),
                           ("a.highway", "x-curbline-highway")]:
            (self.folder / name).write_bytes(b"LASF\0\0")
            self.assertIn(f"content-type: application/{kind}\n",
                          run("gio", "info", self.folder / name, XDG_DATA_DIRS=str(self.share)))

    def test_manual_pages_are_valid_and_whole(self):
        for name, option in [("curbline", "--patch"), ("curbline-cli", "--only-predicted")]:
            page = self.share / f"man/man1/{name}.1"
            run("mandoc", "-T", "lint", "-W", "error", page)
            self.assertIn(option, run("mandoc", "-T", "html", page))

    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_curbline "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        return run("bash", "-c", script, "bash", self.share / "bash-completion/completions"
                   / words[0], self.prefix / "bin" / words[0], *words[1:]).split()

    def test_completion(self):
        self.assertEqual(sorted(self.complete("curbline-cli", "tra")), ["trace", "train"])
        self.assertEqual(self.complete("curbline-cli", "train", "--res"), ["--resume"])
        self.assertEqual(self.complete("curbline-cli", "train", "--imitation", "d"), ["dagger"])
        self.assertEqual(self.complete("curbline", "--pre"), ["--predictions"])

    def test_a_c_program_builds_on_the_library(self):
        libraries = next(self.prefix.rglob("libcurbline.so")).parent
        flags = run("pkg-config", f"--define-variable=prefix={self.prefix}", "--cflags", "--libs",
                    "curbline", PKG_CONFIG_PATH=str(libraries / "pkgconfig")).split()
        (self.folder / "use.c").write_text(PROGRAM)
        run("cc", "-std=c99", "-pedantic-errors", self.folder / "use.c", "-o", self.folder / "use",
            *flags)
        self.assertEqual(run(self.folder / "use", LD_LIBRARY_PATH=str(libraries)), "0 0 1")
        exported = run("nm", "-D", "--defined-only", libraries / "libcurbline.so").splitlines()
        self.assertEqual([line.split()[-1] for line in exported], ["curbline_score"])

    def test_the_python_module_finds_the_library(self):
        script = "import curbline; print(curbline.score(*[[[[1, 0], [1, 50]]]] * 2, (9, 60)))"
        folder = next(self.prefix.rglob("curbline.py")).parent
        self.assertIn("'f1': [1.0, 1.0, 1.0]",
                      run(sys.executable, "-B", "-c", script, PYTHONPATH=str(folder)))

    def test_the_flatpak_manifest_parses_and_asks_for_little(self):
        manifest = json.loads(run("flatpak-builder", "--show-manifest",
                                  SOURCE / f"flatpak/{APP}.json", G_DEBUG="fatal-warnings"))
        self.assertEqual(manifest["finish-args"], ["--share=ipc", "--socket=wayland",
                                                   "--socket=fallback-x11", "--device=dri"])
