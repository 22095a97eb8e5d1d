#pragma once

#include <glib.h>

/* Where one of Curbline's own files or folders is, given its path under the installation's prefix
 * and under a build folder. It is found from the running program, so an installation can be moved.
 */
char *cb_locate_own(const char *installed, const char *built);
