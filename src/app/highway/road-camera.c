#include "app/highway/road-session.h"

#include "chart/sighting.h"

/* In metres. */
#define LEAST_STRETCH 1.0
#define BESIDE 25.0
/* A revealed element takes this much of the map at most. */
#define REVEAL_SHARE 0.7
#define LEAST_TILT 0.02

static CbSpot middle_of(CbRoadSession *self)
{
    return (CbSpot){round(self->map_size.x / 2), round(self->map_size.y / 2)};
}

/* A curve that runs just outside the picture is still beside what the user looks at. */
static CbRange stations_beside(CbRoadSession *self, const CbChain *chain)
{
    CbRange range = CB_RANGE_EMPTY;
    for (int side = 0; side < 2; side++) {
        CbSpot edge = {side * self->map_size.x, self->map_size.y / 2};
        double distance;
        double station = cb_station_at(&self->camera, self->corridor->site, chain, edge, &distance);
        if (distance > BESIDE * self->camera.scale)
            return CB_RANGE_EMPTY;
        range = cb_range_include(range, &station, 1);
    }
    return range;
}

void cb_road_link_stations(CbRoadSession *self)
{
    const CbChain *chain = cb_chart_chain(&self->chart);
    if (!chain)
        return;
    CbRange seen = cb_stations_in_view(&self->camera, chain, self->map_size);
    CbRange beside = stations_beside(self, chain);
    seen = (CbRange){MIN(seen.low, beside.low), MAX(seen.high, beside.high)};
    self->chart.stations =
        seen.high - seen.low >= LEAST_STRETCH / 10 ? seen : (CbRange){0, chain->length};
}

static void set_camera(CbRoadSession *self, CbViewpoint camera, gboolean framed)
{
    self->camera = camera;
    self->framed = framed;
    cb_road_link_stations(self);
    cb_road_changed(self, CB_ROAD_CAMERA);
}

/* The same picture, turning about the piece of road in its middle. */
static CbViewpoint centred(CbRoadSession *self)
{
    CbViewpoint camera = self->camera;
    camera.pivot = cb_ground_at(&camera, self->corridor->site, middle_of(self));
    camera.spot = middle_of(self);
    return camera;
}

static CbViewpoint at_usual_angles(CbRoadSession *self, CbViewpoint camera)
{
    gboolean tilted = self->layout == CB_LAYOUT_3D;
    CbViewpoint usual = cb_site_camera(self->corridor->site, tilted, self->map_size);
    camera.turn = self->north_up && !tilted ? 0 : usual.turn;
    camera.tilt = usual.tilt;
    return camera;
}

static void frame_from(CbRoadSession *self, CbViewpoint camera)
{
    const GArray *ground = self->corridor->site->ground;
    set_camera(self,
               cb_camera_frame(camera, (const CbXyz *)ground->data, ground->len, self->map_size),
               TRUE);
}

void cb_road_frame(CbRoadSession *self)
{
    frame_from(self,
               self->layout == CB_LAYOUT_3D ? self->camera : at_usual_angles(self, self->camera));
}

static void take_usual_angles(CbRoadSession *self)
{
    CbViewpoint camera = at_usual_angles(self, centred(self));
    if (self->framed)
        frame_from(self, camera);
    else
        set_camera(self, camera, FALSE);
    cb_road_changed(self, CB_ROAD_LOOK);
}

void cb_road_set_layout(CbRoadSession *self, CbRoadLayout layout)
{
    cb_road_cancel_gesture(self);
    self->layout = layout;
    self->chart.comparing = layout == CB_LAYOUT_COMPARE;
    if (layout == CB_LAYOUT_3D)
        self->tool = CB_ROAD_SELECT;
    take_usual_angles(self);
}

void cb_road_set_north_up(CbRoadSession *self, gboolean north_up)
{
    self->north_up = north_up;
    take_usual_angles(self);
}

void cb_road_resize_map(CbRoadSession *self, CbSpot size)
{
    CbSpot before = middle_of(self);
    self->map_size = size;
    if (self->corridor && self->framed)
        cb_road_frame(self);
    else if (self->corridor)
        cb_road_pan(self, (CbSpot){middle_of(self).x - before.x, middle_of(self).y - before.y});
}

void cb_road_pan(CbRoadSession *self, CbSpot by)
{
    CbViewpoint camera = self->camera;
    camera.spot = (CbSpot){camera.spot.x + by.x, camera.spot.y + by.y};
    set_camera(self, camera, FALSE);
}

void cb_road_zoom(CbRoadSession *self, double factor, const CbSpot *anchor)
{
    set_camera(self, cb_camera_zoom(self->camera, factor, anchor ? *anchor : middle_of(self)),
               FALSE);
}

void cb_road_orbit(CbRoadSession *self, double turn, double tilt)
{
    gboolean is_centred = cb_spot_distance(self->camera.spot, middle_of(self)) == 0;
    CbViewpoint camera = is_centred ? self->camera : centred(self);
    camera.turn = remainder(camera.turn + turn, 2 * G_PI);
    camera.tilt = CLAMP(camera.tilt + tilt, LEAST_TILT, CB_MAX_TILT);
    set_camera(self, camera, FALSE);
}

void cb_road_set_lift(CbRoadSession *self, double lift)
{
    CbViewpoint camera = centred(self);
    camera.lift = lift;
    if (self->framed)
        frame_from(self, camera);
    else
        set_camera(self, camera, FALSE);
}

void cb_road_show_stations(CbRoadSession *self, CbRange stations)
{
    const CbChain *chain = cb_chart_chain(&self->chart);
    double before = self->chart.stations.high - self->chart.stations.low;
    double length = MIN(MAX(stations.high - stations.low, LEAST_STRETCH), chain->length);
    double low = (stations.low + stations.high - length) / 2;
    low = CLAMP(low, 0, chain->length - length);
    CbViewpoint camera = self->camera;
    if (fabs(length / before - 1) > 1e-9)
        camera = cb_camera_zoom(camera, self->map_size.x / length / camera.scale, middle_of(self));
    CbSpot spot = cb_station_spot(&camera, chain, low + length / 2);
    camera.spot.x += round(middle_of(self).x - spot.x);
    camera.spot.y += round(middle_of(self).y - spot.y);
    if (length == chain->length) {
        g_autoptr(GArray) places = cb_chain_sample(chain, chain->length / 100);
        camera = cb_camera_frame(camera, (const CbXyz *)places->data, places->len, self->map_size);
    }
    self->camera = camera;
    self->framed = FALSE;
    self->chart.stations = (CbRange){low, low + length};
    cb_road_changed(self, CB_ROAD_CAMERA);
}

void cb_road_reveal(CbRoadSession *self)
{
    const CbChain *chain = cb_chart_chain(&self->chart);
    int element = self->chart.element;
    CbRange seen = cb_stations_in_view(&self->camera, chain, self->map_size);
    if (element < 0) {
        if (seen.low > seen.high)
            cb_road_show_stations(self, (CbRange){0, chain->length});
        return;
    }
    CbRange wanted = {chain->stations[element], chain->stations[element + 1]};
    if (seen.low <= wanted.low && wanted.high <= seen.high)
        return;
    double middle = (wanted.low + wanted.high) / 2;
    double half =
        MAX((wanted.high - wanted.low) / REVEAL_SHARE, self->map_size.x / self->camera.scale) / 2;
    cb_road_show_stations(self, (CbRange){middle - half, middle + half});
}

CbViewpoint cb_road_camera_for(CbRoadSession *self, CbSpot size)
{
    const GArray *ground = self->corridor->site->ground;
    if (self->framed)
        return cb_camera_frame(self->camera, (const CbXyz *)ground->data, ground->len, size);
    CbViewpoint camera = centred(self);
    camera.scale *= size.x / self->map_size.x;
    camera.spot = (CbSpot){size.x / 2, size.y / 2};
    return camera;
}
