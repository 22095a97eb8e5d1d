#pragma once

#include "chart/chart.h"
#include "render/pen.h"

/* Curves as a camera sees them: what is in view, and what is under the pointer. */

/* A pen whose image coordinates are the screen's. */
CbPen cb_screen_pen(cairo_t *cr);

static inline CbPoint cb_screen_point(CbSpot spot)
{
    return (CbPoint){spot.y, spot.x};
}

/* Adds to the path as much of an element as is in view, in as few segments as look smooth. */
void cb_pen_element(const CbPen *pen, const CbViewpoint *camera, const CbElement *element);

CbSpot cb_station_spot(const CbViewpoint *camera, const CbChain *chain, double station);

/* The first and last stations in a picture of this size. `low` is above `high` if there are none.
 */
CbRange cb_stations_in_view(const CbViewpoint *camera, const CbChain *chain, CbSpot size);

/* The place on the road that is seen at a spot. */
CbXyz cb_ground_at(const CbViewpoint *camera, const CbSite *site, CbSpot spot);

/* The station nearest to a spot, and how far from it that is on the screen. */
double cb_station_at(const CbViewpoint *camera, const CbSite *site, const CbChain *chain,
                     CbSpot spot, double *distance);

/* A camera that shows the whole site: from above, or if `tilted` from the side. */
CbViewpoint cb_site_camera(const CbSite *site, gboolean tilted, CbSpot size);
