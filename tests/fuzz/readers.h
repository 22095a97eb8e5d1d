#pragma once

#include <glib.h>

/* Gives the bytes to each reader that they could be meant for, and aborts if what was read cannot
 * be written and read again. The name is libFuzzer's. */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* The scratch folder, which must be set first. libFuzzer's runs take it from CURBLINE_FUZZ_FOLDER.
 */
void fuzz_use_folder(const char *folder);

/* How many times a reader has accepted its input. */
extern guint fuzz_accepted;
