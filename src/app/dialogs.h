#pragma once

#include <adwaita.h>

/* Every dialog that GTK or libadwaita replaced after the oldest supported versions is behind this
 * file. Callbacks get the parent window, and come only while it lives. */

typedef enum {
    CB_CHOOSE_FOLDER,
    CB_CHOOSE_IMAGE,
    CB_CHOOSE_SCAN,
    CB_CHOOSE_FILE,
    CB_CHOOSE_NEW_FILE
} CbChoice;

/* `path` is NULL if the user gave up. */
typedef void (*CbChosenFunc)(gpointer parent, const char *path, gpointer data);

void cb_choose_path(gpointer parent, CbChoice choice, const char *title, const char *suggested_name,
                    CbChosenFunc chosen, gpointer data);

/* One image or more, ending with NULL. Not called if the user gives up. */
typedef void (*CbImagesChosenFunc)(gpointer parent, char *const *paths);

void cb_choose_images(gpointer parent, const char *title, CbImagesChosenFunc chosen);

typedef struct {
    const char *label;
    AdwResponseAppearance appearance;
} CbAnswer;

typedef void (*CbAnsweredFunc)(gpointer parent, guint answer, gpointer data);

/* Both texts are plain. `answers` ends with a NULL label; Escape gives the first. The last must
 * destroy nothing: when the buttons are stacked, it has the focus. */
void cb_ask(gpointer parent, const char *heading, const char *body, const CbAnswer *answers,
            CbAnsweredFunc answered, gpointer data);
void cb_tell(gpointer parent, const char *heading, const char *body);

void cb_show_about(gpointer parent);

typedef struct {
    const char *group, *title;
    /* An accelerator, or else a description of what to do with the pointer. */
    const char *keys, *gesture;
} CbShortcut;

/* Shortcuts of one group must be next to each other. */
void cb_show_shortcuts(gpointer parent, const CbShortcut *shortcuts, guint count);
