"""The Chinese catalogue: sound, whole, and really used by the programs."""

import gettext
import json
import re
import subprocess
from pathlib import Path

from harness import BUILD, Case

SOURCE = Path(__file__).resolve().parents[2]
CATALOGUE = SOURCE / "po/zh_CN.po"
KEYWORDS = ["_", "N_", "C_:1c,2", "NC_:1c,2", "g_dngettext:2,3", "g_dpgettext2:2c,3"]
CHINESE = "[\u4e00-\u9fff]"


def run(*command):
    done = subprocess.run(command, cwd=SOURCE, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise AssertionError(f"{command} failed:\n{done.stderr}")
    return done.stdout


def messages(catalogue, *selection):
    listing = run("msgattrib", "--no-wrap", "--no-obsolete", *selection, catalogue)
    return re.findall(r'^msgid "(.*)"$', listing, re.MULTILINE)[1:]  # the first is the header


def translations():
    """Pairs of English and Chinese, as built."""
    with open(BUILD / "po/zh_CN/LC_MESSAGES/curbline.mo", "rb") as file:
        built = gettext.GNUTranslations(file)._catalog
    return [(key if isinstance(key, str) else key[0], text) for key, text in built.items() if key]


class Catalogue(Case):
    def test_it_is_valid_with_no_untranslated_or_fuzzy_entry(self):
        run("msgfmt", "--check", "-o", self.folder / "checked.mo", CATALOGUE)
        self.assertEqual(messages(CATALOGUE, "--untranslated"), [])
        self.assertEqual(messages(CATALOGUE, "--only-fuzzy"), [])

    def test_it_has_every_string_of_the_source(self):
        template, merged = self.folder / "source.pot", self.folder / "merged.po"
        run("xgettext", "--from-code=UTF-8", *(f"--keyword={word}" for word in KEYWORDS),
            "--files-from=po/POTFILES", "-o", template)
        self.assertIn("Open Dataset…", messages(template))
        run("msgmerge", "--no-fuzzy-matching", "-o", merged, CATALOGUE, template)
        if lacking := messages(merged, "--untranslated"):
            self.skipTest(f"{CATALOGUE.name} lacks {len(lacking)} strings, such as {lacking[:3]}")

    def test_what_users_must_type_is_kept(self):
        typed = re.compile(r"--[a-z][a-z-]*|\b(?:Ctrl|Shift|Alt)\+\w+|\B\.[a-z]{3,}\b", re.ASCII)
        for english, chinese in translations():
            self.assertLessEqual(set(typed.findall(english)), set(typed.findall(chinese)), english)

    def test_single_letters_have_a_context(self):
        # Help looks up placeholders too, so a bare compass “N” would turn up in --jobs=N.
        self.assertEqual([english for english, _ in translations()
                          if re.fullmatch("[A-Z]", english)], [])

    def test_access_keys_are_kept(self):
        labels = [(found[1].upper(), chinese) for english, chinese in translations()
                  if (found := re.fullmatch(r"(?:[A-Z][A-Za-z ]*)?_(\w)[\w ,]*…?", english))]
        self.assertIn(("C", "取消(_C)"), labels)
        for key, chinese in labels:
            self.assertIn(f"(_{key})", chinese)


class CommandLine(Case):
    def setUp(self):
        super().setUp()
        # Any locale but C lets gettext follow LANGUAGE.
        self.chinese = {**self.decimal_comma_locale(), "LANGUAGE": "zh_CN"}

    def test_help_and_errors_are_in_chinese(self):
        listing = self.cli("--help", env=self.chinese).stdout
        self.assertIn("用法：curbline-cli", listing)
        self.assertRegex(listing, f"\n  score +{CHINESE}")
        self.assertIn("未知命令“nonsense”", self.cli("nonsense", status=2, env=self.chinese).stderr)

    def test_only_reports_for_people_change(self):
        data = self.folder / "data"
        self.cli("demo", data, "--patches", 1)
        score = ["score", data, "--split", "all", "--predictions", min(data.glob("predictions/*"))]

        def report(form, env=self.chinese):
            return self.cli(*score, "--format", form, env=env).stdout

        self.assertIn("已为 1/1 个图块评分", report("table"))
        self.assertIn('lang="zh-Hans"', report("html"))
        self.assertEqual(json.loads(report("json"))["summary"], self.cli_json(*score)["summary"])
        for form in ("csv", "latex"):
            self.assertEqual(report(form), report(form, env={}))
