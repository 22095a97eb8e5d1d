#pragma once

#include "app/window.h"

/* Chooses a format and the patches, says what that would leave out, and writes the files. */
#define CB_TYPE_EXPORT_DIALOG (cb_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(CbExportDialog, cb_export_dialog, CB, EXPORT_DIALOG, AdwWindow)

void cb_export_dialog_show(CbWindow *window);
