#pragma once

#include "app/window.h"

/* Sets up a training of the agent on the open dataset, and shows how it goes. Closing it only hides
 * it: the training goes on until the dataset is closed. */
#define CB_TYPE_TRAINING_WINDOW (cb_training_window_get_type())
G_DECLARE_FINAL_TYPE(CbTrainingWindow, cb_training_window, CB, TRAINING_WINDOW, AdwWindow)

void cb_training_window_show(CbWindow *parent, gboolean corrections);
