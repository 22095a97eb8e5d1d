#pragma once

#include "app/handlers.h"

/* Each shows a dialog. */
CbHandler cb_do_tile, cb_do_stitch;
