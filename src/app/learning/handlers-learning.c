#include "app/handlers.h"
#include "app/learning/assistant.h"
#include "app/learning/training-window.h"

CB_HANDLER(cb_do_trace_patch)
{
    cb_assistant_propose(cb_window_session(window)->assistant);
}

CB_HANDLER(cb_do_train)
{
    cb_training_window_show(window, FALSE);
}

CB_HANDLER(cb_do_learn_corrections)
{
    cb_training_window_show(window, TRUE);
}
