#include "gdal/module.h"

/* Growing and shrinking closes the hairline cracks that rounding leaves between neighbours, each of
 * which would become two false curbs. The corners are too small to need to be round. */
#define CORNER_SEGMENTS 1

static void add_polygons(OGRGeometryH polygons, OGRGeometryH geometry)
{
    OGRwkbGeometryType type = geometry ? wkbFlatten(OGR_G_GetGeometryType(geometry)) : wkbNone;
    if (type == wkbPolygon && !OGR_G_IsEmpty(geometry))
        OGR_G_AddGeometry(polygons, geometry);
    else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection))
        for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
            add_polygons(polygons, OGR_G_GetGeometryRef(geometry, i));
}

void dissolve_add(OGRGeometryH polygons, OGRGeometryH geometry, double gap)
{
    OGR_G_CloseRings(geometry);
    g_auto(OGRGeometryH) mended = OGR_G_IsValid(geometry) ? NULL : OGR_G_MakeValid(geometry);
    g_auto(OGRGeometryH) grown = OGR_G_Buffer(mended ?: geometry, gap / 2, CORNER_SEGMENTS);
    add_polygons(polygons, grown);
}

OGRGeometryH dissolve_finish(OGRGeometryH polygons, double gap)
{
    g_auto(OGRGeometryH) whole = OGR_G_UnionCascaded(polygons);
    return whole ? OGR_G_Buffer(whole, -gap / 2, CORNER_SEGMENTS) : NULL;
}
