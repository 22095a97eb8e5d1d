/* Only the units of a coordinate system matter here, so this needs no projection library. */
#include "cloud/bytes.h"
#include "cloud/las.h"

#include <math.h>

enum { WKT_RECORD = 2112, GEOKEY_RECORD = 34735 };
enum { MODEL_KEY = 1024, LINEAR_UNIT_KEY = 3076, VERTICAL_UNIT_KEY = 4099 };
enum { GEOGRAPHIC_MODEL = 2, EPSG_FOOT = 9002, EPSG_US_FOOT = 9003 };

static CbUnit unit_of_code(guint code)
{
    return code == EPSG_FOOT      ? CB_UNIT_FOOT
           : code == EPSG_US_FOOT ? CB_UNIT_US_FOOT
                                  : CB_UNIT_METRE;
}

static void take_geokeys(const guint8 *data, gsize size, CbCloudHeader *header)
{
    guint model = 0, linear = 0, vertical = 0;
    for (gsize at = 8; at + 8 <= size; at += 8) {
        guint key = cb_u16_at(data + at), value = cb_u16_at(data + at + 6);
        if (key == MODEL_KEY)
            model = value;
        else if (key == LINEAR_UNIT_KEY)
            linear = value;
        else if (key == VERTICAL_UNIT_KEY)
            vertical = value;
    }
    if (model == GEOGRAPHIC_MODEL || linear) {
        header->unit = model == GEOGRAPHIC_MODEL ? CB_UNIT_DEGREE : unit_of_code(linear);
        header->height_unit = unit_of_code(vertical ? vertical : linear);
    }
}

/* A system's own unit comes after those of its datum and parameters. */
static CbUnit last_unit(const char *wkt)
{
    const char *unit = g_strrstr(wkt, "UNIT[");
    const char *comma = unit ? strstr(unit, "\",") : NULL;
    double metres = comma ? g_ascii_strtod(comma + 2, NULL) : 1;
    if (fabs(metres - 0.3048) > 1e-5)
        return CB_UNIT_METRE;
    return metres > 0.3048003 ? CB_UNIT_US_FOOT : CB_UNIT_FOOT;
}

static void take_wkt(const guint8 *data, gsize size, CbCloudHeader *header)
{
    g_autofree char *given = g_strndup((const char *)data, size);
    g_autofree char *wkt = g_ascii_strup(given, -1);
    char *vertical = strstr(wkt, "VERT_CS[") ?: strstr(wkt, "VERTCS[") ?: strstr(wkt, "VERTCRS[");
    CbUnit height_unit = last_unit(vertical ? vertical : wkt);
    if (vertical)
        *vertical = '\0';
    gboolean is_projected = strstr(wkt, "PROJCS[") || strstr(wkt, "PROJCRS[");
    gboolean is_geographic = !is_projected && (strstr(wkt, "GEOGCS[") || strstr(wkt, "GEOGCRS["));
    if (is_projected || is_geographic) {
        header->unit = is_geographic ? CB_UNIT_DEGREE : last_unit(wkt);
        header->height_unit = height_unit;
    }
}

void cb_las_take_units(guint record_id, const guint8 *data, gsize size, CbCloudHeader *header)
{
    if (record_id == GEOKEY_RECORD)
        take_geokeys(data, size, header);
    else if (record_id == WKT_RECORD && size)
        take_wkt(data, size, header);
}
