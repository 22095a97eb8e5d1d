#include "base/locale.h"

#include "base/place.h"
#include "config.h"

#include <glib.h>
#include <libintl.h>

void cb_locale_init(void)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    g_autofree char *folder = cb_locate_own(CB_LOCALE_DIR, "po");
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

locale_t cb_english_begin(void)
{
    /* GLib decides at its first look-up whether to translate at all, so that must come before. */
    g_dgettext(NULL, "");
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void cb_english_end(locale_t before)
{
    locale_t english = uselocale(before);
    if (english != before)
        freelocale(english);
}
