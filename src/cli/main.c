#include "base/locale.h"
#include "cli/cli.h"
#include "config.h"

#include <errno.h>
#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"demo", cli_demo, N_("Make a synthetic dataset with two prediction runs")},
    {"info", cli_info, N_("Describe a dataset, an image, a point cloud or a file of lines")},
    {"score", cli_score, N_("Score a prediction run under both protocols")},
    {"merge", cli_merge, N_("Join the shards of a scored run into one report")},
    {"check", cli_check, N_("List the faults in a dataset’s labels")},
    {"render", cli_render, N_("Draw a patch with its lines as PNG, SVG or PDF")},
    {"convert", cli_convert, N_("Turn lines into GIS layers, labelme, CVAT or masks, and back")},
    {"trace", cli_trace, N_("Trace the curbs in a dataset or an image with an agent")},
    {"labels", cli_labels, N_("Write all eight kinds of label for a dataset")},
    {"tile", cli_tile, N_("Cut orthophotos and a GIS layer into a dataset")},
    {"stitch", cli_stitch, N_("Join the patches’ lines into one GIS layer")},
    {"train", cli_train, N_("Train the tracing agent on labelled patches")},
    {"scan", cli_scan, N_("Make a synthetic laser scan of a highway, with its true curves")},
    {"hull", cli_hull, N_("Extract the outlines of road markings from a laser scan")},
    {"fit", cli_fit, N_("Fit lines, arcs and spirals to road markings")},
    {"export", cli_export, N_("Write fitted curves as CSV, LandXML or OpenDRIVE")},
    {"plot", cli_plot, N_("Draw a scan’s curves and diagrams as PNG, SVG or PDF")},
    {NULL},
};

static void print_usage(FILE *stream)
{
    fputs(_("Usage: curbline-cli COMMAND [OPTION…]\n\nCommands:\n"), stream);
    for (guint i = 0; commands[i].name; i++)
        fprintf(stream, "  %-8s%s\n", commands[i].name, _(commands[i].summary));
    fputs(_("\n“curbline-cli COMMAND --help” lists a command’s options.\n"), stream);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return CLI_USAGE;
    }
    for (guint i = 0; commands[i].name; i++) {
        if (g_str_equal(argv[1], commands[i].name)) {
            g_autofree char *name = g_strconcat("curbline-cli ", argv[1], NULL);
            g_set_prgname(name);
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    g_set_prgname("curbline-cli");
    if (g_str_equal(argv[1], "--version"))
        puts("curbline-cli " CB_VERSION);
    else if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h"))
        print_usage(stdout);
    else
        return cli_usage_error(_("unknown command “%s”"), argv[1]);
    return CLI_OK;
}

int main(int argc, char **argv)
{
    cb_locale_init();
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_warn(_("standard output: %s"), g_strerror(errno));
        return CLI_FAILED;
    }
    return status;
}
