#pragma once

#include "edit/editor.h"

/* The agent's continuation of the line being drawn, as the trace tool uses it. */

/* The answer to the question now asked, or NULL if there is none yet or it is empty. */
const CbLine *cb_offer_line(const CbEditor *editor);

/* The part of it from where it was asked to the pointer, or NULL if the pointer is not on it. */
CbLine *cb_offer_to_pointer(const CbEditor *editor);
