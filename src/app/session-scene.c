#include "app/session.h"

#include "app/agent/player.h"
#include "app/evaluate/probe.h"

static double shown_opacity(CbSession *self, guint layer)
{
    const CbLayer *settings = &g_array_index(self->layers, CbLayer, layer);
    return settings->visible && !self->lines_hidden ? settings->opacity : 0;
}

/* A lens, or one side of a comparison, is about one run alone. */
static double run_opacity(CbSession *self, const CbScene *scene, guint run)
{
    if (scene->draft || self->watching)
        return 0;
    if (self->evaluating && (scene->lens.kind != CB_LENS_NONE || self->probe->rival >= 0))
        return run == scene->piece_run && !self->lines_hidden;
    return shown_opacity(self, run + 1);
}

static GBytes *run_opacities(CbSession *self, const CbScene *scene)
{
    guint count = scene->content->run_count;
    double *opacities = g_new(double, count);
    for (guint run = 0; run < count; run++)
        opacities[run] = run_opacity(self, scene, run);
    return g_bytes_new_take(opacities, count * sizeof *opacities);
}

static CbLabelLayer label_layer(CbSession *self, const CbLines *truth, CbSize frame)
{
    if (self->label < 0 || !truth || self->lines_hidden)
        return (CbLabelLayer){0};
    if (!self->labeller || cb_labeller_lines(self->labeller) != truth) {
        g_clear_pointer(&self->labeller, cb_labeller_unref);
        self->labeller = cb_labeller_new(truth, frame);
    }
    return (CbLabelLayer){self->labeller, self->label, self->label_opacity};
}

static GBytes *pins(CbSession *self)
{
    const GArray *problems = self->findings.problems;
    guint problem_count =
        problems && self->problems_shown && shown_opacity(self, 0) > 0 ? problems->len : 0;
    guint note_count = self->review && !self->lines_hidden ? self->review->note_count : 0;
    CbPin *all = g_new(CbPin, problem_count + note_count);
    for (guint i = 0; i < problem_count; i++)
        all[i] = (CbPin){g_array_index(problems, CbProblem, i).at,
                         (int)i == self->current_problem ? CB_PIN_CURRENT_PROBLEM : CB_PIN_PROBLEM};
    for (guint i = 0; i < note_count; i++)
        all[problem_count + i] = (CbPin){self->review->notes[i].at, CB_PIN_NOTE, i + 1};
    return g_bytes_new_take(all, (problem_count + note_count) * sizeof *all);
}

/* While lines are being drawn or mended, bands round their pieces would only be in the way. */
static GBytes *piece_numbers(CbSession *self)
{
    const CbEditor *editor = self->editor;
    if (!self->score || editor->tool != &cb_select_tool ||
        shown_opacity(self, self->scored_run + 1) == 0 ||
        self->score->instance_count != cb_editor_lines(editor)->count ||
        cb_selection_vertex_count(editor->selection))
        return NULL;
    return cb_number_pieces(self->score, editor->selection);
}

static void dress_for_annotating(CbSession *self, CbScene *scene)
{
    const CbEditor *editor = self->editor;
    gboolean changes = self->changes_shown && scene->truth_opacity > 0;
    scene->truth = editor->document ? (CbLines *)cb_editor_shown_lines(editor) : NULL;
    scene->selection = editor->selection;
    scene->piece_run = self->scored_run;
    scene->neighbours = self->neighbours_shown ? editor->neighbours : NULL;
    scene->added = changes ? self->findings.added : NULL;
    scene->removed = changes ? self->findings.removed : NULL;
}

static void dress_for_watching(CbSession *self, CbScene *scene)
{
    scene->truth = self->player->truth;
    scene->trail = self->lines_hidden ? NULL : self->player->trail;
}

void cb_session_fill_scene(CbSession *self, gboolean rival, CbScene *scene)
{
    g_autoptr(GBytes) numbers = cb_session_is_annotating(self) ? piece_numbers(self) : NULL;
    g_autoptr(GBytes) all_pins = cb_session_is_annotating(self) ? pins(self) : NULL;
    CbScene wanted = {
        .content = self->content,
        .tone = self->tone,
        .arrows = self->arrows,
        .truth_opacity = shown_opacity(self, 0),
        .piece_numbers = numbers,
        .pins = all_pins,
    };
    if (self->evaluating)
        cb_probe_dress_scene(self->probe, rival, &wanted);
    else if (self->watching)
        dress_for_watching(self, &wanted);
    else
        dress_for_annotating(self, &wanted);
    g_autoptr(GBytes) opacities = run_opacities(self, &wanted);
    wanted.run_opacities = opacities;
    /* A label follows finished edits only, since all of it is drawn again for each. */
    gboolean editing = !self->evaluating && self->editor->document;
    wanted.label = label_layer(self, editing ? cb_editor_lines(self->editor) : wanted.truth,
                               wanted.content->frame);
    cb_scene_set(scene, &wanted);
}
