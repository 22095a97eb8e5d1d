#pragma once

#include "app/highway/part.h"

/* A labelled entry for one number. Empty stands for 0, and then a hint says what applies instead.
 */
typedef struct CbNumberField CbNumberField;

typedef struct {
    /* Translated. `help` may be NULL. */
    const char *label, *help, *unit;
    double min, max;
    gboolean may_be_empty;
    /* The user has entered another number, with Enter or by leaving the field. */
    void (*entered)(gpointer part, gsize key, double value);
    gsize key;
} CbNumberFieldSpec;

/* Appends it to a GtkBox, which owns it. */
CbNumberField *cb_number_field_new(gpointer part, gpointer box, CbNumberFieldSpec spec);

/* `hint` may be NULL. What the user is in the middle of typing stays. */
void cb_number_field_show(CbNumberField *field, double value, const char *hint);
void cb_number_field_set_sensitive(CbNumberField *field, gboolean sensitive);
