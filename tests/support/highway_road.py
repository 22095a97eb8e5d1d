"""A small road for tests of the Highway view and its figures: two markings 3.5 m apart that run
east for 60 m, bend left for 60 m, and run straight again for 60 m, all on a grade of 2%."""

import numpy as np

RADIUS = 200.0
ORIGIN = (500_000.0, 4_000_000.0, 20.0)


def write_road(path):
    random = np.random.default_rng(1)
    station = np.arange(0, 180, 0.05)
    offset = 3.5 * (np.arange(len(station)) % 2) + random.normal(0, 0.005, len(station))
    angle = np.clip(station - 60, 0, 60) / RADIUS
    beyond = np.maximum(station - 120, 0)
    x = np.minimum(station, 60) + (RADIUS - offset) * np.sin(angle) + beyond * np.cos(angle)
    y = RADIUS - (RADIUS - offset) * np.cos(angle) + beyond * np.sin(angle)
    z = 0.02 * station + random.normal(0, 0.005, len(station))
    strays = [[30, -9, 0.6], [95, 16, 2.0]]
    points = np.vstack([np.column_stack([x, y, z]), strays]) + ORIGIN
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savetxt(path, points, "%.4f", ",", header="x,y,z", comments="")
    return path
