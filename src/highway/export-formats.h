#pragma once

#include "highway/fit.h"

void cb_curves_append_csv(GString *text, const CbFit *fit, double step);
void cb_curves_append_landxml(GString *text, const CbFit *fit);
void cb_curves_append_opendrive(GString *text, const CbFit *fit);

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} CbDigits;

/* With a decimal point in any locale, and no sign on zero. */
static inline CbDigits cb_digits(const char *format, double value)
{
    CbDigits digits;
    g_ascii_formatd(digits.text, sizeof digits.text, format, value + 0.0);
    return digits;
}

/* A tenth of a micrometre at map coordinates. The text lasts to the end of the statement. */
#define CB_XML_NUMBER(value) (cb_digits("%.15g", value).text)
