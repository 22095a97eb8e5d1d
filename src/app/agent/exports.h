#pragma once

#include "app/handlers.h"

/* What leaves the Agent view: runs, frames and figures. */
CbHandler cb_do_keep_trace, cb_do_trace_listed, cb_do_export_frames;

/* The step on screen, as the frames would show it. */
gboolean cb_agent_export_figure(CbSession *session, CbCanvas *canvas, const char *path,
                                GError **error);
