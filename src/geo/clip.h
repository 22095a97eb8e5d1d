#pragma once

#include "geometry/lines.h"

/* The parts of the lines that lie in a window, in its own whole pixels, with their attributes. A
 * part that was cut ends on the window's outermost pixels, opposite its sequel in the next. */
CbLines *cb_lines_clip(const CbLines *lines, CbPixel origin, CbSize frame);

/* The same for a window that starts between pixels. */
CbLines *cb_lines_clip_at(const CbLines *lines, CbPoint origin, CbSize frame);
