#pragma once

#include "app/gis/prospect.h"

#include <adwaita.h>

/* Shows a layer on parts of the orthophotos, and lets it be dragged, typed or estimated into place.
 */
#define CB_TYPE_SHIFT_EDITOR (cb_shift_editor_get_type())
G_DECLARE_FINAL_TYPE(CbShiftEditor, cb_shift_editor, CB, SHIFT_EDITOR, AdwBin)

/* The prospect must have been read without error. */
void cb_shift_editor_show(CbShiftEditor *self, CbProspect *prospect);

CbMapPoint cb_shift_editor_shift(CbShiftEditor *self);
void cb_shift_editor_set_shift(CbShiftEditor *self, CbMapPoint shift);
