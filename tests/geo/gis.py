"""Makes and reads GIS files with GDAL's own Python bindings, as a second opinion."""

import json

import numpy as np
from harness import Case
from osgeo import gdal, gdal_array, ogr, osr
from scipy.spatial import cKDTree

gdal.UseExceptions()
ogr.UseExceptions()

UTM = "EPSG:32619"
NORTH_UP = (327000, 0.15, 0, 4693000, 0, -0.15)


def system(definition):
    reference = osr.SpatialReference()
    reference.SetFromUserInput(definition)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


def reproject(points, source, target):
    way = osr.CoordinateTransformation(system(source), system(target))
    return np.array(way.TransformPoints(np.asarray(points, float).tolist()))[:, :2]


def to_map(points, affine):
    return np.array([gdal.ApplyGeoTransform(affine, col + 0.5, row + 0.5) for row, col in points])


def to_pixels(points, affine):
    inverse = gdal.InvGeoTransform(affine)
    return np.array([gdal.ApplyGeoTransform(inverse, x, y)[::-1] for x, y in points]) - 0.5


def write_image(path, bands, affine=NORTH_UP, crs=UTM, driver="GTiff", options=()):
    """`bands` is an array of bands, rows and columns."""
    memory = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(bands))
    if affine:
        memory.SetGeoTransform(affine)
    if affine and crs:
        memory.SetSpatialRef(system(crs))
    path.parent.mkdir(parents=True, exist_ok=True)
    gdal.GetDriverByName(driver).CreateCopy(str(path), memory, options=list(options))
    return path


def write_layer(path, lines, crs=UTM, driver="GPKG", name="curbs"):
    """Adds a layer. Each line is an array of x and y, or WKT."""
    opened = gdal.OpenEx(str(path), gdal.OF_UPDATE) if path.exists() else None
    dataset = opened or gdal.GetDriverByName(driver).Create(str(path), 0, 0, 0, gdal.GDT_Unknown)
    layer = dataset.CreateLayer(name, system(crs) if crs else None)
    if driver != "DXF":
        layer.CreateField(ogr.FieldDefn("number", ogr.OFTInteger))
    layer.StartTransaction()
    for number, line in enumerate(lines):
        feature = ogr.Feature(layer.GetLayerDefn())
        if driver != "DXF":
            feature["number"] = number
        feature.SetGeometry(
            ogr.CreateGeometryFromWkt(line) if isinstance(line, str) else
            ogr.CreateGeometryFromJson(json.dumps(
                {"type": "LineString", "coordinates": np.asarray(line).tolist()})))
        layer.CreateFeature(feature)
    layer.CommitTransaction()
    return path


def read_layer(path, affine=NORTH_UP, crs=UTM):
    """Its lines, in the pixels of an image."""
    dataset = ogr.Open(str(path))
    layer = dataset.GetLayer()
    own = layer.GetSpatialRef().ExportToWkt()
    lines = [np.array(feature.GetGeometryRef().GetPoints())[:, :2] for feature in layer]
    return [to_pixels(reproject(line, own, crs), affine) for line in lines]


def densify(line, step=0.1):
    line = np.asarray(line, float)
    return np.concatenate([np.linspace(a, b, int(np.hypot(*(b - a)) / step) + 2)
                           for a, b in zip(line, line[1:])])


def hausdorff(first, second):
    a, b = densify(first), densify(second)
    return max(cKDTree(a).query(b)[0].max(), cKDTree(b).query(a)[0].max())


class GisCase(Case):
    def blank(self, name="photo.tif", shape=(1, 200, 300), **place):
        return write_image(self.folder / name, np.zeros(shape, np.uint8), **place)

    def tile(self, *arguments, name="dataset", status=0, env=None):
        done = self.cli("tile", *arguments, "-o", self.folder / name, status=status, env=env)
        return done.stderr if status else self.folder / name

    def assert_same_lines(self, actual, expected, within=1.0):
        self.assertEqual(len(actual), len(expected))
        for line in expected:
            box = np.concatenate([np.min(line, 0), np.max(line, 0)])
            match = min(actual, key=lambda other: np.abs(
                np.concatenate([np.min(other, 0), np.max(other, 0)]) - box).sum())
            self.assertLessEqual(hausdorff(match, line), within)
