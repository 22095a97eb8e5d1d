#pragma once

#include "app/session.h"
#include "geo/georef.h"

/* Where the session's patch lies on the map. It is looked up after the patch is on screen, since
 * the first time loads GDAL, and is announced with CB_CHANGED_PLACE. */

CbPlace *cb_place_new(CbSession *session);
void cb_place_free(CbPlace *place);

/* To be called when the session's content has changed. */
void cb_place_look_up(CbSession *session);

gboolean cb_place_is_pending(CbSession *session);

/* Both are NULL while it is pending. */
const CbGeoref *cb_place_georef(CbSession *session);
const GError *cb_place_error(CbSession *session);

/* How wide a pixel is on the ground, or NaN. The last patch's stands while it is pending, so that
 * paging does not flicker. */
double cb_place_pixel_metres(CbSession *session);
