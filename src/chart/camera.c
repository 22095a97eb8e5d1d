#include "chart/camera.h"

#define MIN_SCALE 1e-3
#define MAX_SCALE 2000.0
#define FRAME_SHARE 0.92
/* Framing one place shows this many metres. */
#define LEAST_FRAME 5.0

CbMapping cb_camera_mapping(const CbViewpoint *camera)
{
    double c = cos(camera->turn), s = sin(camera->turn);
    double flat = cos(camera->tilt), steep = sin(camera->tilt);
    return (CbMapping){
        camera->pivot,
        camera->spot,
        cb_xyz_scale((CbXyz){c, s, 0}, camera->scale),
        cb_xyz_scale((CbXyz){s * flat, -c * flat, -steep * camera->lift}, camera->scale),
        {s * steep, -c * steep, flat * camera->lift},
    };
}

CbXyz cb_camera_place(const CbViewpoint *camera, CbSpot spot, double z)
{
    double rise = (z - camera->pivot.z) * camera->lift * sin(camera->tilt);
    double right = (spot.x - camera->spot.x) / camera->scale;
    double ahead = ((camera->spot.y - spot.y) / camera->scale - rise) / cos(camera->tilt);
    double c = cos(camera->turn), s = sin(camera->turn);
    return (CbXyz){camera->pivot.x + right * c - ahead * s, camera->pivot.y + right * s + ahead * c,
                   z};
}

CbViewpoint cb_camera_zoom(CbViewpoint camera, double factor, CbSpot anchor)
{
    camera.pivot = cb_camera_place(&camera, anchor, camera.pivot.z);
    camera.spot = anchor;
    camera.scale = CLAMP(camera.scale * factor, MIN_SCALE, MAX_SCALE);
    return camera;
}

CbViewpoint cb_camera_frame(CbViewpoint camera, const CbXyz *places, guint count, CbSpot size)
{
    if (!count)
        return camera;
    camera.pivot = places[count / 2];
    camera.spot = (CbSpot){0, 0};
    camera.scale = 1;
    CbMapping mapping = cb_camera_mapping(&camera);
    CbSpot low = {0, 0}, high = {0, 0};
    for (guint i = 0; i < count; i++) {
        CbSpot spot = cb_mapping_spot(&mapping, places[i]);
        low = (CbSpot){MIN(low.x, spot.x), MIN(low.y, spot.y)};
        high = (CbSpot){MAX(high.x, spot.x), MAX(high.y, spot.y)};
    }
    double scale = FRAME_SHARE * MIN(size.x / MAX(high.x - low.x, LEAST_FRAME),
                                     size.y / MAX(high.y - low.y, LEAST_FRAME));
    camera.scale = CLAMP(scale, MIN_SCALE, MAX_SCALE);
    camera.spot = (CbSpot){round((size.x - (low.x + high.x) * camera.scale) / 2),
                           round((size.y - (low.y + high.y) * camera.scale) / 2)};
    return camera;
}

double cb_turn_along(const CbXyz *places, guint count)
{
    CbXyz mean = {0, 0, 0};
    for (guint i = 0; i < count; i++)
        mean = cb_xyz_add(mean, cb_xyz_scale(places[i], 1.0 / count));
    double excess = 0, product = 0;
    for (guint i = 0; i < count; i++) {
        CbXyz offset = cb_xyz_sub(places[i], mean);
        excess += offset.x * offset.x - offset.y * offset.y;
        product += 2 * offset.x * offset.y;
    }
    return atan2(product, excess) / 2;
}
