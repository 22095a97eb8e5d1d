"""Writers of cloud files that share no code with the product, and a small flat road."""

import struct

import numpy as np

RECORD_SIZES = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67]
HEADER_SIZES = [227, 227, 227, 235, 375]


def las_bytes(points, minor=2, point_format=0, extra=0, records=()):
    """`points` has the columns x, y, z and intensity. `records` are (id, data) of projections."""
    size = RECORD_SIZES[point_format] + extra
    offset = np.round(points[:, :3].min(axis=0))
    layout = {"names": ["at", "i"], "formats": ["3<i4", "<u2"], "itemsize": size}
    rows = np.zeros(len(points), np.dtype(layout))
    rows["at"] = np.round((points[:, :3] - offset) * 1000)
    rows["i"] = np.clip(np.round(points[:, 3]), 0, 65535)
    between = b"".join(
        struct.pack("<H16sHH32x", 0, b"LASF_Projection", number, len(data)) + data
        for number, data in records
    )
    between += b"\xdd\xcc" if minor == 0 else b""
    header = bytearray(HEADER_SIZES[minor])
    struct.pack_into("4s20xBB", header, 0, b"LASF", 1, minor)
    start, count = len(header) + len(between), len(points) if point_format < 6 else 0
    struct.pack_into(
        "<HIIBHI", header, 94, len(header), start, len(records), point_format, size, count
    )
    struct.pack_into("<6d", header, 131, 0.001, 0.001, 0.001, *offset)
    if minor == 4:
        struct.pack_into("<Q", header, 247, len(points))
    return bytes(header) + between + rows.tobytes()


def geokeys(*pairs):
    keys = b"".join(struct.pack("<4H", key, 0, 1, value) for key, value in pairs)
    return 34735, struct.pack("<4H", 1, 1, 0, len(pairs)) + keys


def ply_bytes(points, encoding, intensity=("ushort", "u2")):
    """With a camera before the vertices, a face after them, and the intensity before x."""
    header = (
        f"ply\nformat {encoding} 1.0\ncomment made for a test\n"
        f"element camera 1\nproperty float zoom\nelement vertex {len(points)}\n"
        f"property uchar red\nproperty {intensity[0]} scalar_Intensity\n"
        "property double x\nproperty double y\nproperty float64 z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    ).encode()
    if encoding == "ascii":
        rows = "".join(f"7 {i:.0f} {x:.3f} {y:.3f} {z:.3f}\n" for x, y, z, i in points)
        return header + f"2.5\n{rows}3 0 1 2\n".encode()
    order = "<" if "little" in encoding else ">"
    rows = np.zeros(len(points), [("r", "u1"), ("i", order + intensity[1]), ("at", f"3{order}f8")])
    rows["i"], rows["at"] = points[:, 3], points[:, :3]
    return header + bytes(4) + rows.tobytes() + struct.pack(order + "B3i", 3, 0, 1, 2)


def flat_road(seed=0, paint=3.0, length=30, origin=(0, 0, 0)):
    """Points at random on 6 m of road, with lines 20 cm wide along y = 1 and y = 4.5."""
    random = np.random.default_rng(seed)
    x, y = random.uniform(0, [length, 6], (length * 6 * 500, 2)).T
    z = 0.02 * y + 0.01 * x + random.normal(0, 0.004, len(x))
    painted = (abs(y - 1) < 0.1) | (abs(y - 4.5) < 0.1)
    intensity = np.where(painted, paint, 1) * 4000 / (2 + y) * random.normal(1, 0.1, len(x))
    return np.column_stack([np.round(np.column_stack([x, y, z]), 3) + origin, np.round(intensity)])
