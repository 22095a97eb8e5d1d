#pragma once

#include "cloud/reader.h"

#define CB_MAX_LISTED_POINTS 5000000

/* Whether the file is a scan, from which markings are still to be extracted, and not a list of hull
 * or marking points: it is LAS or LAZ, or has an intensity and no column of clusters or markings.
 */
gboolean cb_cloud_header_is_scan(const CbCloudHeader *header);

/* Hull or marking points, from a file of any cloud format: an array of CbXyz in metres, never
 * empty. */
GArray *cb_points_read(const char *path, GError **error);

/* The scanner's positions in the order driven, as CbXyz in the file's units. z may be left out. */
GArray *cb_trajectory_read(const char *path, GError **error);

/* NAME.trajectory.csv or the like beside the cloud NAME.las, or NULL. */
char *cb_trajectory_find(const char *cloud_path);

/* "x,y,z" to the millimetre, in any locale. */
void cb_append_xyz(GString *text, CbXyz at);
