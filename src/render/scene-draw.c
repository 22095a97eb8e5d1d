#include "render/draw-agent.h"
#include "render/draw-label.h"
#include "render/draw-lens.h"
#include "render/draw-run.h"
#include "render/draw-truth.h"
#include "render/scene.h"

/* Under a lens or a label the image is only the setting. */
#define VEIL 0.3

static const CbLines *scored_truth(const CbScene *scene)
{
    return scene->truth ?: scene->content->truth.lines;
}

/* NULL if there is no lens, or if its score is of other lines than the scene's. */
static const CbLensPainter *lens_painter(const CbScene *scene)
{
    static const CbLensPainter *const painters[] = {
        [CB_LENS_FAULTS] = &cb_faults_painter,
        [CB_LENS_PIXELS] = &cb_pixels_painter,
        [CB_LENS_PIECES] = &cb_pieces_painter,
        [CB_LENS_PATHS] = &cb_paths_painter,
    };
    const CbPatchScore *score = scene->lens.score;
    if (!cb_lens_is_on(&scene->lens) || scene->piece_run >= scene->content->run_count ||
        !scored_truth(scene) || scored_truth(scene)->count != score->instance_count ||
        cb_pieces_count(scene->content->runs[scene->piece_run].pieces) != score->piece_count)
        return NULL;
    return painters[scene->lens.kind];
}

static gboolean has_label(const CbScene *scene)
{
    return scene->label.labeller && scene->label.opacity > 0;
}

static double run_opacity(const CbScene *scene, guint run)
{
    const CbPrediction *prediction = &scene->content->runs[run].prediction;
    const CbLensPainter *painter = lens_painter(scene);
    if ((!prediction->pixels->count && !prediction->lines) ||
        (painter && painter->replaces_run && run == scene->piece_run))
        return 0;
    return scene->run_opacities
               ? ((const double *)g_bytes_get_data(scene->run_opacities, NULL))[run]
               : 1;
}

static gboolean shows_several_runs(const CbScene *scene)
{
    guint shown = 0;
    for (guint run = 0; run < scene->content->run_count; run++)
        shown += run_opacity(scene, run) > 0;
    return shown > 1;
}

/* The explained run takes the first run's colour, which no mark of a lens resembles. */
static guint run_style(const CbScene *scene, guint run)
{
    return cb_lens_is_on(&scene->lens) && run == scene->piece_run && !shows_several_runs(scene)
               ? 0
               : run;
}

static void draw_runs(const CbScene *scene, const CbPen *pen)
{
    gboolean several = shows_several_runs(scene);
    for (guint run = scene->content->run_count; run-- > 0;) {
        if (cb_pen_begin_layer(pen, run_opacity(scene, run))) {
            cb_draw_run(pen, &scene->content->runs[run], run_style(scene, run), scene->arrows,
                        several);
            cb_pen_end_layer(pen, run_opacity(scene, run));
        }
    }
}

static void draw_ground(const CbScene *scene, const CbPen *pen)
{
    const CbContent *content = scene->content;
    if (scene->neighbours)
        cb_draw_neighbours(pen, content, scene->tone,
                           scene->truth_opacity > 0 ? scene->neighbours : NULL);
    cb_draw_image(pen, content->pyramid, content->frame, scene->tone);
    if (lens_painter(scene) || has_label(scene))
        cb_veil_image(pen, content->frame,
                      lens_painter(scene) ? VEIL : VEIL * scene->label.opacity);
    if (has_label(scene))
        cb_draw_label(pen, &scene->label);
}

static void draw_truth(const CbScene *scene, const CbPen *pen)
{
    const CbSelection *selection = scene->draft ? NULL : scene->selection;
    if (!scene->truth || !cb_pen_begin_layer(pen, scene->truth_opacity))
        return;
    if (scene->draft || scene->trail || (lens_painter(scene) && !(selection && selection->count)))
        cb_draw_plain_truth(pen, scene->truth);
    else
        cb_draw_truth(pen, scene->truth, selection, scene->arrows);
    cb_pen_end_layer(pen, scene->truth_opacity);
}

static void draw_lines(const CbScene *scene, const CbPen *pen)
{
    if (scene->added)
        cb_draw_added(pen, scene->added);
    draw_runs(scene, pen);
    if (scene->draft)
        cb_draw_draft_lines(pen, scene->draft, scene->selection);
    if (scene->removed)
        cb_draw_removed(pen, scene->removed);
    draw_truth(scene, pen);
    if (scene->trail)
        cb_draw_trail(pen, scene->trail);
}

void cb_scene_draw(const CbScene *scene, cairo_t *cr, CbView view)
{
    if (!scene->content)
        return;
    CbPen pen = cb_pen_new(cr, view);
    pen.hurried = scene->hurried;
    const CbLensPainter *painter = lens_painter(scene);
    const guint *numbers =
        scene->piece_numbers && !painter ? g_bytes_get_data(scene->piece_numbers, NULL) : NULL;
    const CbRunContent *run = numbers || painter ? &scene->content->runs[scene->piece_run] : NULL;
    CbLensSubject subject = {&scene->lens, run, scored_truth(scene), scene->content->frame};

    draw_ground(scene, &pen);
    if (numbers)
        cb_draw_piece_bands(&pen, run, numbers);
    if (painter && painter->draw_under)
        painter->draw_under(&pen, &subject);
    draw_lines(scene, &pen);
    if (has_label(scene))
        cb_draw_label_marks(&pen, &scene->label);
    if (painter && painter->draw_over)
        painter->draw_over(&pen, &subject);
    if (scene->draft)
        cb_draw_draft_marks(&pen, scene->draft, scene->selection, scene->arrows);
    if (numbers)
        cb_draw_piece_numbers(&pen, run, numbers);
    if (scene->pins)
        cb_draw_pins(&pen, scene->pins);
}

void cb_scene_add_keys(const CbScene *scene, const char *const *run_names, GArray *keys)
{
    if (!scene->content)
        return;
    const CbLensPainter *painter = lens_painter(scene);
    if (scene->truth && scene->truth_opacity > 0)
        cb_truth_add_key(keys);
    if (scene->draft)
        cb_draft_add_key(keys);
    if (scene->trail)
        cb_trail_add_key(keys);
    for (guint run = 0; run < scene->content->run_count; run++)
        if (run_opacity(scene, run) > 0)
            cb_run_add_key(keys, run_style(scene, run),
                           scene->content->runs[run].prediction.lines || shows_several_runs(scene),
                           run_names ? run_names[run] : _("Prediction"));
    if (painter)
        painter->add_keys(&scene->lens, keys);
    else if (scene->piece_numbers)
        cb_piece_bands_add_key(keys);
    if (has_label(scene))
        cb_label_add_keys(scene->label.kind, keys);
    cb_context_add_keys(scene->added, scene->removed, scene->pins, keys);
}
