"""Times the Highway view over a synthetic scan of ten million points, with real input on a private
X server that has no GPU."""

import argparse
import json
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

# The driver is the window tests'.
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/window"))

from desktop import Desktop  # noqa: E402
from driver import Curbline  # noqa: E402
from screen import WHEEL_UP, Box  # noqa: E402
from window_bench import POINTER_RATE, circle_from, report  # noqa: E402
from window_probe import Probe, memory_mib, processor_ticks  # noqa: E402

SCREEN = (1920, 1080)
SMOOTH = 30
TICK_MS = 10
NOTCHES = 7


def drag(probe: Probe, label: str, box: Box, repeats: int) -> None:
    """The processor time counts every thread, and holds on a busy machine too."""
    screen, start = probe.screen, box.at(0.5, 0.05)
    moves = [partial(screen.move, spot) for spot in circle_from(start, POINTER_RATE) + [start]]
    rates, costs = [], []
    for _ in range(repeats):
        screen.move(start)
        screen.press()
        probe.settle()
        ticks, began = processor_ticks(probe.process_id), time.perf_counter()
        rates.append(probe.frame_rate(moves, POINTER_RATE, box))
        frames = max(rates[-1] * (time.perf_counter() - began), 1)
        costs.append(TICK_MS * (processor_ticks(probe.process_id) - ticks) / frames)
        screen.release()
        probe.settle()
    report(label, rates, "frames/s", least=SMOOTH)
    report("  processor time a frame", costs, "ms")


def zoom(probe: Probe, label: str, box: Box) -> None:
    notch = partial(probe.screen.click, box.centre(), WHEEL_UP)
    probe.settle()
    report(label, [probe.response(notch, box)[0] for _ in range(NOTCHES)], "ms")


def measure(app: Curbline, probe: Probe, repeats: int) -> None:
    began = time.perf_counter()
    box = app.box(app.find("image", "Map"))
    report("Launch to curves", [time.perf_counter() - began], "s")
    drag(probe, "Pan over the whole road", box, repeats)
    # Zooming a diagram keeps the road in the middle of the map.
    probe.screen.click(app.box(app.find("image", "Profile.*")).centre(), WHEEL_UP, times=NOTCHES)
    drag(probe, "Pan over a fifth of it", box, repeats)
    zoom(probe, "Zoom a notch, to the refined picture", box)
    drag(probe, "Pan close up", box, repeats)
    app.keys("2")
    drag(probe, "Orbit close up", box, repeats)
    app.keys("f")
    drag(probe, "Orbit the whole road", box, repeats)
    report("Peak memory", [memory_mib(probe.process_id)], "MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("window", type=Path, help="the curbline to time")
    parser.add_argument("cli", type=Path, help="the curbline-cli that makes the scan")
    parser.add_argument("--metres", type=int, default=2400, help="of road, at 4,200 points each")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with Desktop(*SCREEN) as desktop, closing(Probe(desktop.screen)) as probe:
        scan = desktop.folder / "scan/highway.las"
        subprocess.run([options.cli, "scan", scan.parent, "--length", str(options.metres)],
                       check=True, stdout=subprocess.DEVNULL)
        info = subprocess.check_output([options.cli, "info", scan, "--format", "json"])
        print(f"{json.loads(info)['points']:,} points", flush=True)
        app = Curbline(desktop, options.window.resolve(), scan)
        probe.process_id = app.process.pid
        try:
            measure(app, probe, options.repeats)
        finally:
            app.kill()
            print(app.messages(), end="")


if __name__ == "__main__":
    main()
