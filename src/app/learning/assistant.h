#pragma once

#include "app/session.h"

/* The session's part that answers the trace tool and traces whole patches, off the main thread.
 * Emits "told" with a sentence for the user. */
#define CB_TYPE_ASSISTANT (cb_assistant_get_type())
G_DECLARE_FINAL_TYPE(CbAssistant, cb_assistant, CB, ASSISTANT, GObject)

CbAssistant *cb_assistant_new(CbSession *session);

/* Ends its work and drops the caller's reference. */
void cb_assistant_close(CbAssistant *self);

/* After any change to the session. */
void cb_assistant_follow(CbAssistant *self);

/* After the dataset's model has changed. */
void cb_assistant_forget(CbAssistant *self);

/* Traces the shown patch into a run of proposals, which lasts as long as the session. */
void cb_assistant_propose(CbAssistant *self);
