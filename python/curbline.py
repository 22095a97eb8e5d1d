"""Curbline's road-boundary scores for NumPy arrays.

    scores = curbline.score(true_lines, predicted_mask)
    scores["exact"]["ecm"], scores["benchmark"]["f1"][1]
"""

import ctypes
from pathlib import Path
from typing import Any

import numpy as np

__all__ = ["score"]

_MASK_KINDS = {"uint8": 1, "uint16": 2, "float32": 3, "float64": 4}


class _Boundary(ctypes.Structure):
    _fields_ = [("kind", ctypes.c_int), ("data", ctypes.c_void_p),
                ("point_counts", ctypes.c_void_p), ("line_count", ctypes.c_size_t)]


class _Scores(ctypes.Structure):
    _fields_ = [*((name, ctypes.c_double * 3) for name in ("precision", "recall", "f1")),
                *((name, ctypes.c_double) for name in ("naive", "apls", "ecm"))]


class _Result(ctypes.Structure):
    _fields_ = [("benchmark", _Scores), ("exact", _Scores), ("thinned", ctypes.c_int),
                ("error", ctypes.c_char * 256)]


_library = ctypes.CDLL(str(Path(__file__).parent / "@LIBRARY@"))


def _mask(given: Any, name: str) -> tuple[_Boundary, Any]:
    mask = np.asarray(given)
    if mask.ndim != 2 or mask.dtype.kind not in "biuf":
        raise ValueError(f"{name}: a mask is a 2-D array of numbers, and this is {mask.dtype} "
                         f"of shape {mask.shape}; lines go in a list")
    kind = "uint8" if mask.dtype == bool else mask.dtype.name
    kind = kind if kind in _MASK_KINDS else "float64"
    mask = np.ascontiguousarray(mask, kind)
    return _Boundary(_MASK_KINDS[kind], mask.ctypes.data), mask


def _lines(given: Any, name: str) -> tuple[_Boundary, Any]:
    lines = [np.asarray(line["seq"] if isinstance(line, dict) else line, float) for line in given]
    if any(line.ndim != 2 or line.shape[1] < 2 for line in lines):
        raise ValueError(f"{name}: each line must be a list of [row, col] points")
    points = np.ascontiguousarray(np.concatenate([np.empty((0, 2)), *(p[:, :2] for p in lines)]))
    counts = np.array([len(line) for line in lines], np.uintp)
    return _Boundary(0, points.ctypes.data, counts.ctypes.data, len(lines)), (points, counts)


def _figures(scores: _Scores) -> dict[str, Any]:
    figures = {field[0]: getattr(scores, field[0]) for field in scores._fields_}
    return {name: value if isinstance(value, float) else list(value)
            for name, value in figures.items()}


def score(truth: Any, prediction: Any, shape: tuple[int, int] | None = None) -> dict[str, Any]:
    """Scores one patch under the "benchmark" and "exact" protocols, as `curbline-cli score` does.

    Each boundary is a 2-D array, which is a mask, or a list of lines. A line is its [row, col]
    points, or an entry of a sequence file. `shape` is (rows, cols), and is needed only if there is
    no mask. With no true pixel every figure is NaN. Other threads run meanwhile.
    """
    parts = [(_lines if isinstance(given, (list, tuple)) else _mask)(given, name)
             for given, name in ((truth, "truth"), (prediction, "prediction"))]
    shapes = {held.shape for boundary, held in parts if boundary.kind}
    shapes |= set() if shape is None else {tuple(map(int, shape))}
    if len(shapes) != 1:
        raise ValueError(f"the sizes differ: {sorted(shapes)}" if shapes
                         else "with no mask, give shape=(rows, cols)")
    rows, cols = (max(0, min(side, 2**31 - 1)) for side in shapes.pop())
    result = _Result()
    if _library.curbline_score(ctypes.byref(parts[0][0]), ctypes.byref(parts[1][0]), rows, cols,
                               ctypes.byref(result)):
        raise ValueError(result.error.decode(errors="replace"))
    return {"benchmark": _figures(result.benchmark), "exact": _figures(result.exact),
            "thinned": bool(result.thinned)}
