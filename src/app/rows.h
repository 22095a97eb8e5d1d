#pragma once

#include <gtk/gtk.h>

/* A scrolling list whose owner paints the rows. A list view keeps 200 rows alive, so building each
 * from labels would cost more than a frame whenever the content changes. */
#define CB_TYPE_ROWS (cb_rows_get_type())
G_DECLARE_FINAL_TYPE(CbRows, cb_rows, CB, ROWS, GtkWidget)

typedef struct {
    /* In lines of text. */
    double height;
    /* Paints a row, and returns what a screen reader should say for it. */
    char *(*paint)(gpointer owner, guint position, GtkWidget *row, GtkSnapshot *snapshot);
    /* The user selected a row. */
    void (*chosen)(gpointer owner, guint position);
    /* The user double-clicked a row or pressed Enter on it. May be NULL. */
    void (*activated)(gpointer owner, guint position);
} CbRowKind;

/* `name` is the list's accessible name, and `if_empty` is shown in place of no rows. */
void cb_rows_bind(CbRows *self, const char *name, const char *if_empty, const CbRowKind *kind,
                  gpointer owner);

/* Repaints, with `selected` scrolled into view if it has changed. -1 selects nothing. */
void cb_rows_update(CbRows *self, guint count, int selected);

typedef enum {
    CB_TEXT_RIGHT = 1,
    CB_TEXT_DIM = 2,
    CB_TEXT_SMALL = 4,
} CbRowTextStyle;

/* Paints one line of plain text, centred on the height of `area` and shortened to its width. */
void cb_rows_paint_text(GtkWidget *row, GtkSnapshot *snapshot, const char *text,
                        graphene_rect_t area, CbRowTextStyle style);

/* Paints a whole row: a title, and a dim detail on the right. Returns its description. */
char *cb_rows_paint_entry(GtkWidget *row, GtkSnapshot *snapshot, const char *title,
                          const char *detail);

void cb_rows_paint_icon(GtkWidget *row, GtkSnapshot *snapshot, const char *icon, float x, float y);
