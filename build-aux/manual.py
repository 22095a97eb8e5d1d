"""Writes a program's manual page from its own --help: manual.py PROGRAM VERSION."""

import os
import re
import subprocess
import sys
from pathlib import Path

PURPOSES = {
    "curbline": "correct, score and trace road boundaries in a window",
    "curbline-cli": "score, convert, trace and fit road boundaries",
}
DATE = "2027-01-02"
ENDING = """.SH EXIT STATUS
0 is success, 1 a failure, and 2 wrong usage.
.SH SEE ALSO
.BR {other} (1).
The full manual is installed in
.IR share/doc/curbline ."""


def help_of(*command: str) -> str:
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.check_output([*command, "--help"], env=environment, encoding="utf-8")


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-")
    return r"\&" + re.sub(r"[^\x00-\x7f]", lambda found: rf"\[u{ord(found[0]):04X}]", text)


def usage(text: str) -> str:
    return roff(text.splitlines()[1].strip())


def options(text: str) -> list[str]:
    rows = re.findall(r"^  ((?:-\w, )?--\S+) +(.+)$", text, re.MULTILINE)
    return [f".TP\n.B {roff(name)}\n{roff(meaning)}" for name, meaning in rows
            if not name.endswith("--help")]


def commands(program: str) -> list[str]:
    parts = [".SH SYNOPSIS\ncurbline\\-cli COMMAND [OPTION...]\n.SH COMMANDS"]
    for name, summary in re.findall(r"^  ([a-z]+) +(.+)$", help_of(program), re.MULTILINE):
        text = help_of(program, name)
        parts += [f".SS {name}\n{roff(summary)}.\n.PP\n{usage(text)}", *options(text)]
    return parts


def main(program: str, version: str) -> None:
    name = Path(program).name
    parts = [f'.TH {name.upper()} 1 {DATE} "Curbline {version}"',
             f".SH NAME\n{name} \\- {PURPOSES[name]}"]
    if name == "curbline":
        text = help_of(program)
        parts += [f".SH SYNOPSIS\n{usage(text)}\n.SH OPTIONS", *options(text)]
    else:
        parts += commands(program)
    print(*parts, ENDING.format(other=(PURPOSES.keys() - {name}).pop()), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
