#include "base/place.h"
#include "config.h"
#include "gdal/api.h"

#include <gmodule.h>

#define MODULE_FILE "libcurbline-gdal.so"

typedef struct {
    const CbGdal *api;
    char *problem;
} Outcome;

static gpointer load(gpointer data)
{
    Outcome *outcome = data;
    g_autofree char *path = cb_locate_own(CB_MODULE_DIR "/" MODULE_FILE, "src/gdal/" MODULE_FILE);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    const CbGdal *(*start)(void) = NULL;
    if (module && g_module_symbol(module, CB_GDAL_ENTRY, (gpointer *)&start)) {
        g_module_make_resident(module);
        outcome->api = start();
    } else {
        outcome->problem = g_strdup(g_module_error());
    }
    return outcome;
}

const CbGdal *cb_gdal(const char *path, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    static Outcome storage;
    const Outcome *outcome = g_once(&once, load, &storage);
    if (!outcome->api)
        cb_fail(error, path, _("this needs Curbline’s GDAL module, which could not be loaded: %s"),
                outcome->problem);
    return outcome->api;
}
