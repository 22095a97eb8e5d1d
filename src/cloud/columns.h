#pragma once

#include "cloud/reader.h"

typedef enum {
    CB_COLUMN_X,
    CB_COLUMN_Y,
    CB_COLUMN_Z,
    CB_COLUMN_INTENSITY,
    CB_COLUMN_GROUP,
    CB_COLUMN_COUNT,
} CbCloudColumn;

/* Where each value is in a row, or -1. */
typedef struct {
    int at[CB_COLUMN_COUNT];
    CbUnit unit, height_unit;
} CbColumns;

/* Finds the columns by their names, in any letter case and with or without a unit. Returns whether
 * there are an x and a y. */
gboolean cb_columns_find(char *const *names, guint count, CbColumns *columns);

/* The usual meaning of `count` columns that have no names. */
CbColumns cb_columns_by_position(guint count);

void cb_columns_describe(const CbColumns *columns, CbCloudHeader *header);
