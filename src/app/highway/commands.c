#include "app/highway/commands.h"

static CB_HANDLER(show_view)
{
    if (!cb_window_session(window) || !cb_window_guard_sketch(window))
        cb_window_show_highway(window, TRUE);
}

static gboolean is_shown(CbWindow *window, G_GNUC_UNUSED const CbAction *action)
{
    return cb_window_shows_highway(window);
}

const CbAction cb_highway_actions[] = {
    {"highway", N_("Highway View"), "<Alt>4", CB_NEEDS_NOTHING, show_view, .is_chosen = is_shown},
    {0},
};

const CbAction cb_highway_meanings[] = {
    {0},
};
