#include "cli/cli.h"
#include "highway/design.h"
#include "highway/scanner.h"

#define SHORTEST_ROAD 20
#define LONGEST_ROAD 50000

/* A real scan could have one of these names. */
static gboolean check_folder(const char *folder, GError **error)
{
    static const char *const names[] = {CB_SAMPLE_CLOUD, CB_SAMPLE_TRAJECTORY, CB_SAMPLE_TRUTH};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return cb_fail(error, path, _("already exists; choose another folder"));
    }
    return TRUE;
}

static CbChain *choose_design(const char *path, int length, guint32 seed, GError **error)
{
    if (!path)
        return length ? cb_design_random(seed, length) : cb_scanner_sample_design();
    g_autoptr(CbChain) design = cb_design_read(path, error);
    if (design && design->length > LONGEST_ROAD) {
        cb_fail(error, path, _("longer than the limit of %d m"), LONGEST_ROAD);
        return NULL;
    }
    return g_steal_pointer(&design);
}

int cli_scan(int argc, char **argv)
{
    g_autofree char *design_path = NULL;
    gint64 seed = 1;
    int length = 0;
    const GOptionEntry options[] = {
        {"length", 0, 0, G_OPTION_ARG_INT, &length,
         N_("Scan a random road of this length, and not the built-in one"), "METRES"},
        {"design", 0, 0, G_OPTION_ARG_FILENAME, &design_path, N_("Scan the alignment in this file"),
         "FILE"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &seed,
         N_("The same seed gives the same scan (default: 1)"), "N"},
        {0},
    };
    g_autofree char *folder = cli_parse(argc, argv, "DIR", options);
    if (!folder)
        return CLI_USAGE;
    if (length && design_path)
        return cli_usage_error(_("give either --length or --design"));
    if (length && (length < SHORTEST_ROAD || length > LONGEST_ROAD))
        return cli_usage_error(_("--length must be from %d to %d"), SHORTEST_ROAD, LONGEST_ROAD);
    if (seed < 0 || seed > G_MAXUINT32)
        return cli_usage_error(_("--seed must be from 0 to %u"), G_MAXUINT32);

    g_autoptr(GError) error = NULL;
    g_autoptr(CbChain) design = choose_design(design_path, length, seed, &error);
    CbScanner scanner = cb_scanner_default(seed);
    CbWork work = cli_work(_("Scanning"), 0);
    if (design && check_folder(folder, &error) &&
        cb_scanner_write(&scanner, design, folder, &work, &error))
        return CLI_OK;
    return cli_failure(error);
}
