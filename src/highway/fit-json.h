#pragma once

#include "highway/fit.h"

#define CB_CURVES_VERSION 1

/* The curves file of docs/fitting.md. It holds no points. */
json_object *cb_fit_to_json(const CbFit *fit);
gboolean cb_fit_write(const CbFit *fit, const char *path, GError **error);

/* Only the nine parameters are required. `path` names the source in errors. */
CbFit *cb_fit_from_json(json_object *root, const char *path, GError **error);
CbFit *cb_fit_read(const char *path, GError **error);
