#pragma once

/* The bytes of data/curbline.model, which are built in so that a moved program still has them. */
extern const char cb_shipped_model[], cb_shipped_model_end[];
