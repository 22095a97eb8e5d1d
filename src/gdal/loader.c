#include "config.h"
#include "gdal/api.h"

#include <gmodule.h>

#define MODULE_FILE "libcurbline-gdal.so"

typedef struct {
    const CbGdal *api;
    char *problem;
} Outcome;

/* Found from the program's own place, so that an installation can be moved. */
static char *installed_path(const char *program_folder)
{
    if (g_path_is_absolute(CB_BIN_DIR) || g_path_is_absolute(CB_MODULE_DIR))
        return g_build_filename(CB_FULL_MODULE_DIR, MODULE_FILE, NULL);
    g_autoptr(GString) path = g_string_new("../");
    for (const char *c = CB_BIN_DIR; *c; c++)
        if (*c == '/')
            g_string_append(path, "../");
    g_string_append(path, CB_MODULE_DIR "/" MODULE_FILE);
    return g_canonicalize_filename(path->str, program_folder);
}

static char *build_tree_path(const char *program_folder)
{
    static const char *const roots[] = {"..", "../.."};
    for (guint i = 0; i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *mark = g_build_filename(program_folder, roots[i], "meson-info", NULL);
        if (g_file_test(mark, G_FILE_TEST_IS_DIR))
            return g_build_filename(program_folder, roots[i], "src/gdal", MODULE_FILE, NULL);
    }
    return NULL;
}

static char *locate(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return g_build_filename(CB_FULL_MODULE_DIR, MODULE_FILE, NULL);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *installed = installed_path(folder);
    char *built = g_file_test(installed, G_FILE_TEST_EXISTS) ? NULL : build_tree_path(folder);
    return built ?: g_steal_pointer(&installed);
}

static gpointer load(gpointer data)
{
    Outcome *outcome = data;
    g_autofree char *path = locate();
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
