#include "geo/clip.h"
#include "geo/layer-write.h"
#include "geo/layer.h"
#include "raster/png-file.h"
#include "support/support.h"

#define FRAME ((CbSize){60, 90})
#define L_SHAPE "5,10 50,10 50,80"

static void leave_blank(G_GNUC_UNUSED int row, G_GNUC_UNUSED guint8 *values,
                        G_GNUC_UNUSED gpointer data)
{
}

static CbGeoref *place_image(const char *crs, const char *affine)
{
    g_autofree char *path = test_path("image.png");
    g_assert_true(cb_png_write_map(path, FRAME, leave_blank, NULL, NULL));
    g_autofree char *text = g_strdup_printf(
        "<PAMDataset><SRS>%s</SRS><GeoTransform>%s</GeoTransform></PAMDataset>", crs, affine);
    g_free(test_write("image.png.aux.xml", text));
    g_autoptr(GError) error = NULL;
    CbGeoref *georef = cb_georef_require(path, &error);
    g_assert_no_error(error);
    return georef;
}

static CbLines *read_onto(const char *path, const CbLayerOptions *options, const CbGeoref *georef)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbMapLayer) layer = cb_map_layer_read(path, options, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(CbLines) lines = cb_map_layer_project(layer, georef, 0, &error);
    g_assert_no_error(error);
    return cb_lines_clip(lines, (CbPixel){0, 0}, FRAME);
}

static void assert_round_trip(const CbGeoref *georef, const char *name)
{
    const char *fields = "{\"name\":\"路 <b>\",\"count\":3,\"width\":0.5}";
    g_autoptr(CbLines) lines = test_lines(L_SHAPE);
    g_autofree char *path = test_path(name);
    g_autoptr(CbLayerWriter) writer = cb_layer_writer_new();
    cb_layer_writer_add(writer, georef, lines->items[0], json_tokener_parse(fields));
    CbLayerFormat format;
    g_assert_true(cb_layer_format_for(path, &format));
    g_autoptr(GError) error = NULL;
    cb_layer_writer_save(writer, path, format, &error);
    g_assert_no_error(error);
    g_autoptr(CbLines) read = read_onto(path, &(CbLayerOptions){.keep_fields = TRUE}, georef);
    assert_lines(read, L_SHAPE);
    g_assert_cmpstr(read->items[0]->attributes, ==, fields);
}

static void test_round_trips(void)
{
    static const char *const places[][2] = {
        {"EPSG:2263", "987000, 0.5, 0, 212000, 0, -0.5"},
        {"EPSG:4326", "-75.1, 1e-6, 0, 39.9, 0, -1e-6"},
        {"EPSG:28992", "85000, 0.1, 0.05, 447500, 0.05, -0.1"},
    };
    for (guint i = 0; i <= G_N_ELEMENTS(places); i++) {
        g_autoptr(CbGeoref) georef =
            i < G_N_ELEMENTS(places)
                ? place_image(places[i][0], places[i][1])
                : cb_georef_new_plain("plain.png", FRAME, (const double[]){0, 1, 0, 0, 0, -1});
        assert_round_trip(georef, "lines.geojson");
        assert_round_trip(georef, "lines.gpkg");
        assert_round_trip(georef, "lines.SHP");
    }
}

/* Two squares 2 cm apart, the first wound the other way, and a third with a hole. */
static void test_dissolve(void)
{
    g_autoptr(CbGeoref) georef = place_image("EPSG:32619", "299999.5, 1, 0, 4000060.5, 0, -1");
    g_autofree char *path = test_write(
        "roads.csv", "id,WKT\n"
                     "1,\"POLYGON((300010 4000010,300020 4000010,300020 4000020,300010 4000020,"
                     "300010 4000010))\"\n"
                     "2,\"POLYGON((300020.02 4000010,300020.02 4000020,300030 4000020,"
                     "300030 4000010,300020.02 4000010))\"\n"
                     "3,\"POLYGON((300040 4000010,300070 4000010,300070 4000040,300040 4000040,"
                     "300040 4000010),(300050 4000020,300060 4000020,300060 4000030,"
                     "300050 4000030,300050 4000020))\"\n");
    g_autoptr(CbLines) lines = read_onto(path, &(CbLayerOptions){.dissolve = TRUE}, georef);
    g_assert_cmpuint(lines->count, ==, 3);
    /* Rings with their inside on the right count towards the area, and holes against it. */
    double area = 0;
    for (guint i = 0; i < lines->count; i++)
        for (guint j = 1; j < lines->items[i]->count; j++)
            area += cb_point_cross(lines->items[i]->points[j], lines->items[i]->points[j - 1]) / 2;
    g_assert_cmpfloat(area, ==, 200 + 900 - 100);
}

static void test_clip(void)
{
    static const char *const cases[][2] = {
        {"5,-20 5,200", "5,0 5,89"},
        {"10,80 10,100 20,100 20,80 10,80", "20,89 20,80 10,80 10,89"},
        {"10,80 10,100 20,80", "10,80 10,89; 15,89 20,80"},
        {"-5,-5 -5,100", ""},
        {"1.4,1.4 1.2,0.8 9,9", "1,1 9,9"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CbLines) lines = test_lines(cases[i][0]);
        g_autoptr(CbLines) clipped = cb_lines_clip(lines, (CbPixel){0, 0}, FRAME);
        assert_lines(clipped, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/layer/an-L-survives-every-format-and-system", test_round_trips);
    g_test_add_func("/layer/polygons-dissolve-with-the-road-on-the-right", test_dissolve);
    g_test_add_func("/layer/clip", test_clip);
    return g_test_run();
}
