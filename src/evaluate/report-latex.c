#include "base/locale.h"
#include "evaluate/report.h"

static const char *const spellings[128] = {
    ['#'] = "\\#",
    ['$'] = "\\$",
    ['%'] = "\\%",
    ['&'] = "\\&",
    ['_'] = "\\_",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['\\'] = "\\textbackslash{}",
    ['^'] = "\\textasciicircum{}",
    ['~'] = "\\textasciitilde{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['"'] = "\\texttt{\\char34}",
    /* At the start of a row, these would be taken as options of the line break before it. */
    ['['] = "{[}",
    ['*'] = "{*}",
};

/* Pairs such as -- and !` would be set as one other character. */
static gboolean makes_ligature(const char *pair)
{
    return pair[1] == '`' || (pair[0] == pair[1] && strchr("-',", pair[0]));
}

static void append_escaped(GString *latex, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character < G_N_ELEMENTS(spellings) && spellings[character])
            g_string_append(latex, spellings[character]);
        else
            g_string_append_unichar(latex, g_unichar_iscntrl(character) ? ' ' : character);
        if (makes_ligature(at))
            g_string_append(latex, "{}");
    }
}

/* pdfLaTeX stops at a character that it has no definition for, such as any in Chinese. This gives
 * each of those its code point instead. Engines that read Unicode ignore it. */
static void append_fallbacks(GString *latex, const char *body)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const char *at = body; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character > 127 && g_hash_table_add(seen, GUINT_TO_POINTER(character)))
            g_string_append_printf(latex,
                                   "\\expandafter\\providecommand\\csname "
                                   "u8:\\detokenize{%.*s}\\endcsname{[U+%04X]}\n",
                                   (int)(g_utf8_next_char(at) - at), at, character);
    }
}

static void append_heading(GString *latex, const CbReport *report)
{
    const char *const groups[] = {_("Precision"), _("Recall"), _("F1")};
    const char *const singles[] = {_("Naive"), _("APLS"), _("ECM")};
    g_autofree char *tolerances = cb_report_tolerances(report, " & ");
    append_escaped(latex, _("Method"));
    for (guint i = 0; i < G_N_ELEMENTS(groups); i++) {
        g_string_append_printf(latex, " & \\multicolumn{%d}{c}{", CB_TOLERANCE_COUNT);
        append_escaped(latex, groups[i]);
        g_string_append_c(latex, '}');
    }
    for (guint i = 0; i < G_N_ELEMENTS(singles); i++)
        append_escaped(g_string_append(latex, " & "), singles[i]);
    g_string_append_printf(latex, " \\\\\n & %s & %s & %s & & & \\\\\n", tolerances, tolerances,
                           tolerances);
}

static void append_figures(GString *latex, const double *values, guint count)
{
    for (guint i = 0; i < count; i++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            latex, " & %s",
            isnan(values[i]) ? "--" : g_ascii_formatd(text, sizeof text, "%.3f", values[i]));
    }
}

static void append_row(GString *latex, const char *run, const char *protocol,
                       const CbScores *scores)
{
    g_autofree char *label = g_strdup_printf("%s (%s)", run, protocol);
    append_escaped(latex, label);
    append_figures(latex, scores->precision, CB_TOLERANCE_COUNT);
    append_figures(latex, scores->recall, CB_TOLERANCE_COUNT);
    append_figures(latex, scores->f1, CB_TOLERANCE_COUNT);
    append_figures(latex, (const double[]){scores->naive, scores->apls, scores->ecm}, 3);
    g_string_append(latex, " \\\\\n");
}

static void append_tabular(GString *latex, const CbReport *report)
{
    g_string_append(latex, "\\begin{tabular}{l*{12}{c}}\n\\hline\n");
    append_heading(latex, report);
    g_string_append(latex, "\\hline\n");
    append_row(latex, report->run_name, _("benchmark"), &report->summary.benchmark);
    append_row(latex, report->run_name, _("exact"), &report->summary.exact);
    g_string_append(latex, "\\hline\n\\end{tabular}\n");
}

static void append_facts(GString *latex, const CbReport *report)
{
    g_auto(GStrv) facts = cb_report_facts(report);
    g_string_append(latex, "\\par\\smallskip\\raggedright\n");
    for (char **fact = facts; *fact; fact += 2) {
        g_autofree char *sentence = g_strdup_printf(_("%s: %s."), fact[0], fact[1]);
        append_escaped(latex, sentence);
        g_string_append_c(latex, '\n');
    }
}

char *cb_report_latex(const CbReport *report)
{
    g_autoptr(GString) body = g_string_new(NULL);
    /* The table must need no package, and plain pdfLaTeX cannot set most scripts. */
    locale_t language = cb_english_begin();
    append_tabular(body, report);
    append_facts(body, report);
    cb_english_end(language);
    GString *latex =
        g_string_new("\\begin{table*}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n");
    append_fallbacks(latex, body->str);
    g_string_append_printf(latex, "%s\\end{table*}\n", body->str);
    return g_string_free(latex, FALSE);
}
