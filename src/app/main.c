#include "app/highway/road-jobs.h"
#include "app/window.h"
#include "base/locale.h"
#include "config.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>

/* A dataset that opens sooner than this appears with the window, with no spinner first. */
#define SPINNER_DELAY_MS 400
#define EXIT_USAGE 2

typedef struct {
    GStrv paths, runs;
    char *patch;
    gboolean sample, highway_sample, version;
    CbWindow *window;
    guint spinner_timer;
} Launch;

/* With no GPU, GTK would fall back on software OpenGL, which takes twice as long to start and five
 * times the memory of its Cairo renderer. */
static void choose_renderer(void)
{
    if (g_getenv("GSK_RENDERER") || g_file_test("/dev/dri", G_FILE_TEST_IS_DIR))
        return;
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    if (gtk_get_minor_version() >= 16)
        g_setenv("GDK_DISABLE", "gl,vulkan", FALSE);
    else
        g_setenv("GDK_DEBUG", "gl-disable", FALSE);
}

/* Left alone, glibc keeps freed images in a heap for each worker, and paging doubles the memory. */
static void tune_allocator(void)
{
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 2);
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

/* Each patch with unsaved edits keeps its journal open, and there may be thousands. */
static void allow_many_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void on_opened(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    Launch *launch = data;
    g_clear_handle_id(&launch->spinner_timer, g_source_remove);
    if (launch->window)
        cb_window_finish_opening(launch->window, result);
}

static void show_spinner(gpointer data)
{
    Launch *launch = data;
    launch->spinner_timer = 0;
    cb_window_show_opening(launch->window);
    gtk_window_present(GTK_WINDOW(launch->window));
}

static gboolean is_for_highway(const Launch *launch)
{
    return launch->highway_sample || (launch->paths && cb_corridor_can_open(launch->paths[0]));
}

static int begin_opening(Launch *launch)
{
    if (launch->version) {
        puts("curbline " CB_VERSION);
        return 0;
    }
    guint sources = (launch->paths ? g_strv_length(launch->paths) : 0) + launch->sample +
                    launch->highway_sample;
    gboolean has_dataset = sources && !is_for_highway(launch);
    if (sources > 1 || (!has_dataset && (launch->runs || launch->patch))) {
        g_printerr(sources > 1
                       ? _("curbline: give one dataset, image or scan. Try “curbline --help”.\n")
                       : _("curbline: --predictions and --patch need a dataset or an image.\n"));
        return EXIT_USAGE;
    }
    if (has_dataset)
        cb_open_async(launch->paths ? launch->paths[0] : NULL, launch->runs, launch->patch, NULL,
                      on_opened, launch);
    return -1;
}

static void on_activate(GtkApplication *application, Launch *launch)
{
    gtk_window_set_default_icon_name(CB_APP_ID);
    g_set_weak_pointer(&launch->window, cb_window_new(application));
    if ((launch->paths || launch->sample) && !is_for_highway(launch)) {
        launch->spinner_timer = g_timeout_add_once(SPINNER_DELAY_MS, show_spinner, launch);
        return;
    }
    cb_window_show_start_page(launch->window);
    if (is_for_highway(launch)) {
        g_autofree char *sample = cb_road_sample_path();
        cb_window_open(launch->window, launch->paths ? launch->paths[0] : sample);
    }
    gtk_window_present(GTK_WINDOW(launch->window));
}

static gboolean parse_options(Launch *launch, int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"predictions", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &launch->runs,
         N_("A run to show and score; may be repeated"), "DIR"},
        {"patch", 0, 0, G_OPTION_ARG_FILENAME, &launch->patch, N_("The patch to start on"), "NAME"},
        {"sample", 0, 0, G_OPTION_ARG_NONE, &launch->sample, N_("Open the synthetic sample")},
        {"highway-sample", 0, 0, G_OPTION_ARG_NONE, &launch->highway_sample,
         N_("Open the synthetic laser scan")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &launch->version, N_("Print the version")},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &launch->paths, NULL,
         "[DATASET|IMAGE|CLOUD]"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        g_printerr("curbline: %s\n", error->message);
    return !error;
}

int main(int argc, char **argv)
{
    cb_locale_init();
    tune_allocator();
    allow_many_files();
    choose_renderer();
    /* The dataset starts to open in a worker before GTK starts, and setlocale() is not safe then.
     */
    gtk_disable_setlocale();
    g_set_application_name(_("Curbline"));
    Launch launch = {0};
    int status = parse_options(&launch, argc, argv) ? begin_opening(&launch) : EXIT_USAGE;
    if (status < 0) {
        g_autoptr(AdwApplication) application =
            adw_application_new(CB_APP_ID, G_APPLICATION_NON_UNIQUE);
        g_signal_connect(application, "activate", G_CALLBACK(on_activate), &launch);
        status = g_application_run(G_APPLICATION(application), 1, argv);
    }
    g_clear_weak_pointer(&launch.window);
    g_strfreev(launch.paths);
    g_strfreev(launch.runs);
    g_free(launch.patch);
    return status;
}
