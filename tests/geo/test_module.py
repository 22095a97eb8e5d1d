"""Where the GDAL module is found, and what it refuses. The only server is this test's own."""

import json
import os
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from gis import NORTH_UP, UTM, GisCase, gdal, to_map, write_layer
from harness import BUILD, CLI

MODULE = BUILD / "src/gdal/libcurbline-gdal.so"
LINE = to_map([[20, 30], [150, 30]], NORTH_UP)


class Recorder(BaseHTTPRequestHandler):
    def log_message(self, *_):
        self.server.requests.append(self.requestline)


class Offline(GisCase):
    def setUp(self):
        super().setUp()
        self.server = HTTPServer(("127.0.0.1", 0), Recorder)
        self.server.requests = []
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        self.env = {"no_proxy": "*", "PROJ_NETWORK": "ON", "PROJ_NETWORK_ENDPOINT": self.address,
                    "PROJ_USER_WRITABLE_DIRECTORY": str(self.folder)}

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def attempt(self, *arguments):
        """Whether it succeeds is beside the point."""
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        done = subprocess.run([CLI, "tile", *arguments, "-o", self.folder / "out"],
                              capture_output=True, text=True, env={**os.environ, **self.env})
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.assertEqual(self.server.requests, [])
        return done.returncode

    def linked_geojson(self):
        return self.write("linked.geojson", json.dumps({
            "type": "LineString", "coordinates": LINE.tolist(),
            "crs": {"type": "link", "properties": {"href": self.address + "/crs",
                                                   "url": self.address + "/crs"}}}))

    def test_the_server_sees_an_unconfined_gdal(self):
        gdal.SetConfigOption("GDAL_HTTP_PROXY", "")
        gdal.PushErrorHandler("CPLQuietErrorHandler")
        self.addCleanup(gdal.PopErrorHandler)
        try:
            gdal.OpenEx(str(self.linked_geojson()))
        except RuntimeError:
            pass
        self.assertTrue(self.server.requests)

    def test_layers_that_point_elsewhere(self):
        photo, remote = self.blank(), f"/vsicurl/{self.address}/curbs.gpkg"
        local = write_layer(self.folder / "curbs.gpkg", [LINE])
        virtual = ("<OGRVRTDataSource><OGRVRTLayer name='curbs'><SrcDataSource>{}</SrcDataSource>"
                   "</OGRVRTLayer></OGRVRTDataSource>")
        for path in [remote, f"{self.address}/curbs.geojson",
                     self.write("remote.geojson", virtual.format(remote)),
                     self.write("local.vrt", virtual.format(local)),
                     self.write("service.xml",
                                f"<OGRWFSDataSource><URL>{self.address}</URL></OGRWFSDataSource>")]:
            self.assertEqual(self.attempt(photo, "--vectors", path), 1, path)
        self.assertEqual(self.attempt(photo, "--vectors", self.linked_geojson()), 0)
        self.assertEqual(self.attempt(photo, "--vectors", local, "--crs", self.address), 1)

    def test_images_that_point_elsewhere(self):
        remote = f"/vsicurl/{self.address}/photo.tif"
        self.assertEqual(self.attempt(self.write("virtual.tif", (
            "<VRTDataset rasterXSize='9' rasterYSize='9'><VRTRasterBand band='1'><SimpleSource>"
            f"<SourceFilename>{remote}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"
        ))), 1)
        photo = self.blank("photo.jp2", driver="JP2OpenJPEG")
        for prefix in "/vsicurl/", "/vsicurl_streaming/", "/vsicurl?url=":
            self.write("photo.jp2.aux.xml", (
                f"<PAMDataset><SRS>{self.address}/crs</SRS><Metadata domain='OVERVIEWS'>"
                f"<MDI key='OVERVIEW_FILE'>{prefix}{self.address}/a.tif</MDI>"
                "</Metadata></PAMDataset>"))
            self.attempt(photo)

    def test_no_datum_grid_is_fetched(self):
        layer = write_layer(self.folder / "old.gpkg", [LINE], "EPSG:26719")
        self.attempt(self.blank(shape=(1, 2000, 500), crs="EPSG:26919"), "--vectors", layer)


class Installed(GisCase):
    def test_a_moved_installation_finds_its_module_or_says_so(self):
        plan = json.loads((BUILD / "meson-info/intro-installed.json").read_text())
        program, module = (self.folder / plan[str(path.resolve())].lstrip("/")
                           for path in (CLI, MODULE))
        program.parent.mkdir(parents=True)
        shutil.copy(CLI, program)

        def info(path):
            return subprocess.run([program, "info", path, "--format=json"], capture_output=True,
                                  text=True, env={**os.environ, "LC_ALL": "C.UTF-8"})

        placed, plain = self.blank(), self.blank("plain.tif", affine=None)
        self.assertEqual(info(plain).stderr, "")
        without = info(placed)
        self.assertEqual(json.loads(without.stdout)["width"], 300)
        self.assertIn("photo.tif: this needs Curbline’s GDAL module", without.stderr)
        self.assertIn(str(module), without.stderr)
        module.parent.mkdir(parents=True)
        shutil.copy(MODULE, module)
        self.assertEqual(json.loads(info(placed).stdout)["georeference"]["code"], UTM)
