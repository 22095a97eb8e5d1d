#pragma once

#include "app/session.h"

#include <gtk/gtk.h>

/* What is remembered between runs, in GSettings. Without the schema, nothing is. */

/* Gives a new window the style, and the size that the last one closed with if the screen holds it.
 */
void cb_settings_follow_window(GtkWindow *window);

/* Keeps what a session shows on a patch in step with the settings, both ways. */
void cb_settings_follow_session(CbSession *session);

void cb_settings_show(GtkWindow *parent);
