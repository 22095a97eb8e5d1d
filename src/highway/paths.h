#pragma once

#include "geometry/xyz.h"

#include <gio/gio.h>

/* Finds the markings among finite points, and passes over strays, symbols and lines across the
 * road. Each is a GArray of CbXyz in order along it, about a metre apart where there is paint. The
 * best attested comes first. Cancelling leaves the list incomplete. Returns NULL for points that
 * cover the ground. */
GPtrArray *cb_paths_find(const CbXyz *points, guint count, GCancellable *cancellable);
