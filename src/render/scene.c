#include "render/scene.h"

CbScene cb_scene_of_content(const CbContent *content)
{
    return (CbScene){.content = (CbContent *)content,
                     .arrows = TRUE,
                     .truth = content->truth.lines,
                     .truth_opacity = 1};
}

static void hold_parts(const CbScene *scene)
{
    const CbLines *lines[] = {scene->truth, scene->added, scene->removed, scene->draft,
                              scene->trail};
    GBytes *bytes[] = {scene->run_opacities, scene->piece_numbers, scene->pins};
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
        if (lines[i])
            cb_lines_ref(lines[i]);
    for (guint i = 0; i < G_N_ELEMENTS(bytes); i++)
        if (bytes[i])
            g_bytes_ref(bytes[i]);
    if (scene->content)
        cb_content_ref(scene->content);
    if (scene->selection)
        cb_selection_ref(scene->selection);
    if (scene->neighbours)
        cb_neighbours_ref(scene->neighbours);
    if (scene->lens.score)
        cb_patch_score_ref(scene->lens.score);
    if (scene->lens.pair)
        cb_pair_ref(scene->lens.pair);
    if (scene->label.labeller)
        cb_labeller_ref(scene->label.labeller);
}

static void drop_parts(CbScene *scene)
{
    g_clear_pointer(&scene->truth, cb_lines_unref);
    g_clear_pointer(&scene->added, cb_lines_unref);
    g_clear_pointer(&scene->removed, cb_lines_unref);
    g_clear_pointer(&scene->draft, cb_lines_unref);
    g_clear_pointer(&scene->trail, cb_lines_unref);
    g_bytes_unref(scene->run_opacities);
    g_bytes_unref(scene->piece_numbers);
    g_bytes_unref(scene->pins);
    g_clear_pointer(&scene->content, cb_content_unref);
    g_clear_pointer(&scene->selection, cb_selection_unref);
    g_clear_pointer(&scene->neighbours, cb_neighbours_unref);
    g_clear_pointer(&scene->lens.score, cb_patch_score_unref);
    g_clear_pointer(&scene->lens.pair, cb_pair_unref);
    g_clear_pointer(&scene->label.labeller, cb_labeller_unref);
}

void cb_scene_set(CbScene *scene, const CbScene *source)
{
    CbScene old = *scene;
    *scene = source ? *source : (CbScene){0};
    hold_parts(scene);
    drop_parts(&old);
}

GBytes *cb_number_pieces(const CbPatchScore *score, const CbSelection *selection)
{
    g_autofree guint *numbers = g_new0(guint, score->piece_count);
    g_autofree guint *counts = g_new0(guint, score->instance_count);
    gboolean any = !selection;
    for (guint piece = 0; piece < score->piece_count; piece++) {
        int owner = score->piece_owners[piece];
        if (owner != CB_SPURIOUS &&
            (!selection || cb_selection_has(selection, owner, CB_WHOLE_LINE))) {
            numbers[piece] = ++counts[owner];
            any = TRUE;
        }
    }
    return any ? g_bytes_new(numbers, score->piece_count * sizeof *numbers) : NULL;
}

CbBox cb_scene_bounds(const CbScene *scene)
{
    if (!scene->content)
        return CB_BOX_EMPTY;
    CbBox bounds =
        cb_box_grow(cb_frame_box(scene->content->frame),
                    scene->neighbours && scene->neighbours->count ? CB_MARGIN_PIXELS : 0);
    for (guint run = 0; run < scene->content->run_count; run++)
        bounds =
            cb_box_union(bounds, cb_lines_bounds(cb_run_content_lines(&scene->content->runs[run])));
    if (scene->draft)
        bounds = cb_box_union(bounds, cb_lines_bounds(scene->draft));
    return scene->truth ? cb_box_union(bounds, cb_lines_bounds(scene->truth)) : bounds;
}
