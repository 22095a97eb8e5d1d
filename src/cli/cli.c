#include "cli/cli.h"

#include <stdio.h>
#include <unistd.h>

#define MAX_JOBS 1024
#define PROGRESS_INTERVAL_US 100000
#define PROGRESS_WIDTH 30

char *cli_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(printable, g_unichar_iscntrl(character) ? 0xFFFD : character);
    }
    return g_string_free(printable, FALSE);
}

G_GNUC_PRINTF(1, 0) static void report(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = cli_printable(message);
    fprintf(stderr, "curbline-cli: %s\n", printable);
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
}

int cli_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    fprintf(stderr, _("Try “%s --help”.\n"), g_get_prgname());
    return CLI_USAGE;
}

int cli_failure(const GError *error)
{
    cli_warn("%s", error->message);
    return CLI_FAILED;
}

GStrv cli_parse_all(int argc, char **argv, const char *operand_name, const GOptionEntry *options)
{
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, operand_name},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, rest, GETTEXT_PACKAGE);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        cli_usage_error("%s", error->message);
    else if (!operands)
        cli_usage_error(_("%s is missing"), operand_name);
    else
        return g_steal_pointer(&operands);
    return NULL;
}

char *cli_parse(int argc, char **argv, const char *operand_name, const GOptionEntry *options)
{
    g_auto(GStrv) operands = cli_parse_all(argc, argv, operand_name, options);
    if (!operands || !operands[1])
        return operands ? g_strdup(operands[0]) : NULL;
    cli_usage_error(_("unexpected argument “%s”"), operands[1]);
    return NULL;
}

int cli_choice(const char *option, const char *value, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (!value || g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    cli_usage_error(_("%s is “%s”, but must be one of: %s"), option, value, list);
    return -1;
}

int cli_check_jobs(int jobs)
{
    if (jobs < 0 || jobs > MAX_JOBS)
        return cli_usage_error(_("--jobs must be from 1 to %d, or 0 for every core"), MAX_JOBS);
    return CLI_OK;
}

void cli_print_json(json_object *value)
{
    puts(cb_json_pretty_text(value));
}

static void print_table(json_object *object, int indent)
{
    json_object_object_foreach(object, key, value) {
        g_autofree char *name = cli_printable(key);
        if (!json_object_is_type(value, json_type_object)) {
            printf("%*s%-*s %s\n", indent, "", 20 - indent, name, json_object_get_string(value));
        } else if (json_object_object_length(value)) {
            puts(name);
            print_table(value, indent + 2);
        }
    }
}

void cli_print_table(json_object *object)
{
    print_table(object, 0);
}

static void show_progress(guint done, guint total, gpointer label)
{
    static gint64 last_shown;
    gint64 now = g_get_monotonic_time();
    if (done == total) {
        fputs("\r\033[K", stderr);
    } else if (now - last_shown >= PROGRESS_INTERVAL_US) {
        g_autofree char *bar = g_strnfill((gsize)done * PROGRESS_WIDTH / total, '#');
        fprintf(stderr, "\r%s [%-*s] %u/%u", (char *)label, PROGRESS_WIDTH, bar, done, total);
        last_shown = now;
    }
}

CbWork cli_work(const char *label, guint jobs)
{
    return (CbWork){.jobs = jobs,
                    .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                    .progress_data = (gpointer)label};
}
