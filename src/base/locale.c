#include "base/locale.h"

#include "base/place.h"
#include "config.h"

#include <libintl.h>
#include <locale.h>

void cb_locale_init(void)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    g_autofree char *folder = cb_locate_own(CB_LOCALE_DIR, "po");
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
