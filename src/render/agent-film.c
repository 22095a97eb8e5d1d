#include "render/agent-film.h"

#include "base/file.h"
#include "render/agent-plot.h"
#include "render/legend.h"
#include "render/page.h"
#include "render/text.h"

#define FRAME ((CbSize){720, 1280})
#define PANEL_WIDTH 420
#define MARGIN 16
#define TEXT_WIDTH (PANEL_WIDTH - 2 * MARGIN)
#define SENTENCE_TOP 62
#define SENSES_TOP 126
#define SENSES_HEIGHT 400
#define PLOT_TOP 556
#define PLOT_HEIGHT 124
#define SCORES_TOP 692
#define BAR_LEFT 150

typedef struct {
    const CbFilm *film;
    const CbAppraisal *appraisals;
    const CbChannels *channels;
    guint position;
    CbScene scene;
    CbMoment moment;
} Frame;

CbPatchScore *cb_score_trail(const CbLines *trail, const CbLines *truth, CbSize frame,
                             const CbScoreOptions *options, GCancellable *cancellable)
{
    g_autoptr(CbPixelSet) pixels = cb_pixel_set_from_lines(trail, frame);
    g_autoptr(CbPieces) pieces = cb_pieces_new(pixels);
    return cb_score_patch(truth, frame, pieces, options, cancellable);
}

static CbPoint agent_at(const CbFilm *film, guint position)
{
    return cb_steps_agent_at(film->steps, film->count, position);
}

static const CbMoment *moment_of(const Frame *frame)
{
    return frame->position < frame->film->count ? &frame->moment : NULL;
}

static CbView view_of(const Frame *frame, CbSpot size)
{
    const CbFilm *film = frame->film;
    CbSpot middle = {size.x / 2, size.y / 2};
    if (film->follow_scale > 0)
        return cb_view_placing(agent_at(film, frame->position), middle, film->follow_scale);
    CbPoint extent = cb_point_sub(film->area.max, film->area.min);
    return cb_view_placing(cb_point_lerp(film->area.min, film->area.max, 0.5), middle,
                           MIN(size.x / extent.col, size.y / extent.row));
}

static void draw_stage(const Frame *frame, cairo_t *cr)
{
    double width = FRAME.cols - PANEL_WIDTH;
    g_autoptr(GArray) keys = cb_keys_new();
    cb_scene_add_keys(&frame->scene, NULL, keys);
    cb_moment_add_keys(&frame->moment, keys);
    double height = FRAME.rows - MARGIN - cb_legend_draw_keys(keys, NULL, width - MARGIN, TRUE);
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_clip(cr);
    CbPen pen = cb_pen_new(cr, view_of(frame, (CbSpot){width, height}));
    cb_scene_draw(&frame->scene, cr, pen.view);
    if (moment_of(frame))
        cb_draw_moment(&pen, moment_of(frame));
    cairo_reset_clip(cr);
    cairo_translate(cr, MARGIN / 2.0, height + MARGIN / 2.0);
    cb_legend_draw_keys(keys, cr, width - MARGIN, TRUE);
    cairo_restore(cr);
}

static void draw_text(cairo_t *cr, const char *text, double top, double size, gboolean bold)
{
    cb_text_draw(cr, text, (CbSpot){0, top},
                 (CbTextStyle){size, {0, 0}, TEXT_WIDTH, cb_theme(TRUE)->ink, bold, top > MARGIN});
}

static void draw_stop(double probability, cairo_t *cr)
{
    double top = SENSES_TOP + SENSES_HEIGHT + 4, width = TEXT_WIDTH - BAR_LEFT;
    g_autofree char *text = g_strdup_printf(_("Stop probability %.2f"), probability);
    draw_text(cr, text, top, 12, FALSE);
    cairo_rectangle(cr, BAR_LEFT, top + 4, width, 8);
    cb_set_colour(cr, cb_theme(TRUE)->grid, 1);
    cairo_fill(cr);
    cairo_rectangle(cr, BAR_LEFT, top + 4, width * probability, 8);
    cb_set_colour(cr, cb_theme(TRUE)->data, 1);
    cairo_fill(cr);
}

static void draw_words(const Frame *frame, cairo_t *cr)
{
    const CbFilm *film = frame->film;
    const CbStep *step = moment_of(frame) ? &frame->moment.step : NULL;
    g_autofree char *heading =
        step ? g_strdup_printf(_("Step %u of %u"), frame->position + 1, film->count)
             : g_strdup(_("Finished"));
    draw_text(cr, film->title, MARGIN, 12, FALSE);
    draw_text(cr, heading, 2 * MARGIN + 3, 17, TRUE);
    if (!step)
        return;
    g_autofree char *sentence = cb_step_explain(step, film->marks.expert, film->voice);
    draw_text(cr, sentence, SENTENCE_TOP, 14, FALSE);
    draw_stop(step->prediction.stop, cr);
}

/* On a large image, scoring every frame would take far longer than drawing it. */
static void draw_scores(const Frame *frame, cairo_t *cr)
{
    const CbScene *scene = &frame->scene;
    CbSize size = scene->content->frame;
    if (!frame->moment.expert || !scene->truth || (moment_of(frame) && !cb_frame_is_small(size)))
        return;
    g_autoptr(CbPatchScore) score = cb_score_trail(scene->trail, scene->truth, size, NULL, NULL);
    g_autofree char *text =
        g_strdup_printf(_("Exact F1 at 5 px %.3f · ECM %.3f · APLS %.3f"), score->exact.f1[1],
                        score->exact.ecm, score->exact.apls);
    if (!isnan(score->exact.ecm))
        draw_text(cr, text, SCORES_TOP, 13, TRUE);
}

static void draw_frame(cairo_t *cr, gconstpointer data)
{
    const Frame *frame = data;
    const CbFilm *film = frame->film;
    cb_set_colour(cr, CB_COLOUR_BACKDROP, 1);
    cairo_paint(cr);
    draw_stage(frame, cr);
    cairo_translate(cr, FRAME.cols - PANEL_WIDTH + MARGIN, 0);
    draw_words(frame, cr);
    draw_scores(frame, cr);
    cairo_translate(cr, 0, SENSES_TOP);
    cb_senses_draw(&(CbSenses){&frame->scene, moment_of(frame), frame->channels,
                               agent_at(film, frame->position), TRUE},
                   cr, (CbSpot){TEXT_WIDTH, SENSES_HEIGHT});
    cairo_translate(cr, 0, PLOT_TOP - SENSES_TOP);
    cb_step_plot_draw(
        &(CbStepPlot){film->steps, frame->appraisals, film->count, frame->position, TRUE}, cr,
        (CbSpot){TEXT_WIDTH, PLOT_HEIGHT});
}

static CbAppraisal *appraise_all(const CbFilm *film)
{
    CbAppraisal *appraisals = g_new(CbAppraisal, film->count);
    for (guint i = 0; i < film->count; i++)
        appraisals[i] = cb_step_appraise(&film->steps[i], film->marks.expert);
    return appraisals;
}

static gboolean write_frame(const CbFilm *film, const CbAppraisal *appraisals, guint position,
                            const CbChannels *channels, const char *path, GError **error)
{
    g_autoptr(CbLines) trail = cb_steps_lines(film->steps, position);
    Frame frame = {film, appraisals, channels, position, *film->scene, film->marks};
    frame.scene.trail = trail;
    if (position < film->count)
        frame.moment.step = film->steps[position];
    return cb_page_write(&(CbPage){FRAME, 1, draw_frame, &frame}, path, error);
}

gboolean cb_film_write_frame(const CbFilm *film, guint position, const CbChannels *channels,
                             const char *path, GError **error)
{
    g_autofree CbAppraisal *appraisals = appraise_all(film);
    return write_frame(film, appraisals, position, channels, path, error);
}

typedef struct {
    const CbFilm *film;
    const CbAppraisal *appraisals;
    const char *folder;
    GCancellable *cancellable;
    /* Guards the rest. */
    GMutex lock;
    CbPolicy *policy;
    GError *error;
} Export;

static void export_frame(guint position, gpointer data)
{
    Export *export = data;
    g_mutex_lock(&export->lock);
    g_autoptr(CbChannels) channels =
        export->error ? NULL
                      : cb_channels_read(export->policy, agent_at(export->film, position),
                                         export->cancellable, &export->error);
    g_mutex_unlock(&export->lock);
    g_autofree char *path = g_strdup_printf("%s/%05u.png", export->folder, position);
    g_autoptr(GError) error = NULL;
    if (!channels ||
        write_frame(export->film, export->appraisals, position, channels, path, &error))
        return;
    g_mutex_lock(&export->lock);
    export->error = export->error ?: g_steal_pointer(&error);
    g_mutex_unlock(&export->lock);
}

gboolean cb_film_write(const CbFilm *film, CbPolicy *policy, const char *folder, const CbWork *work,
                       GError **error)
{
    if (film->count >= CB_MAX_FRAMES)
        return cb_fail(error, folder, _("the trace has %u steps, and the limit is %d frames"),
                       film->count, CB_MAX_FRAMES);
    if (!cb_file_make_empty_folder(folder, error))
        return FALSE;
    g_autofree CbAppraisal *appraisals = appraise_all(film);
    Export export = {film, appraisals, folder, work->cancellable, .policy = policy};
    g_mutex_init(&export.lock);
    gboolean finished = cb_parallel_for(film->count + 1, export_frame, &export, work, error);
    g_mutex_clear(&export.lock);
    if (!export.error)
        return finished;
    g_propagate_error(finished ? error : NULL, export.error);
    return FALSE;
}
