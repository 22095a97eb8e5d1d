#pragma once

#include <locale.h>

/* Adopts the user's language. Numbers keep a decimal point, so that figures and reports come out
 * the same in every locale. */
void cb_locale_init(void);

/* Between these two, the calling thread's text is not translated. Pass the one's result to the
 * other. */
locale_t cb_english_begin(void);
void cb_english_end(locale_t before);
