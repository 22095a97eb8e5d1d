#include "base/place.h"

#include "config.h"

static char *find_build_folder(const char *program_folder)
{
    static const char *const roots[] = {"..", "../.."};
    for (guint i = 0; i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *mark = g_build_filename(program_folder, roots[i], "meson-info", NULL);
        if (g_file_test(mark, G_FILE_TEST_IS_DIR))
            return g_canonicalize_filename(roots[i], program_folder);
    }
    return NULL;
}

char *cb_locate_own(const char *installed, const char *built)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    if (folder && g_str_has_suffix(folder, "/" CB_BIN_DIR)) {
        folder[strlen(folder) - strlen(CB_BIN_DIR)] = '\0';
        return g_canonicalize_filename(installed, folder);
    }
    g_autofree char *build = folder ? find_build_folder(folder) : NULL;
    return build ? g_build_filename(build, built, NULL)
                 : g_canonicalize_filename(installed, CB_PREFIX);
}
