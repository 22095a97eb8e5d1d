#include "app/session.h"

#include "app/agent/player.h"
#include "app/evaluate/probe.h"
#include "app/evaluate/study.h"
#include "app/scoring.h"

static void change_view(CbSession *self, gboolean evaluating, gboolean watching)
{
    cb_editor_cancel(self->editor);
    cb_probe_stop_playing(self->probe);
    self->evaluating = evaluating;
    self->watching = watching;
    cb_session_changed(self, CB_CHANGED_VIEW | CB_CHANGED_PROBE | CB_CHANGED_SCORES |
                                 CB_CHANGED_LISTING | CB_CHANGED_GESTURE | CB_CHANGED_AGENT);
}

void cb_session_set_view(CbSession *self, gboolean evaluating, CbEvaluationPage page)
{
    /* Runs are judged on the test split unless the user has chosen another. */
    if (evaluating && !self->study->patches &&
        g_str_equal(cb_listing_split(self->listing), CB_SPLIT_ALL))
        cb_listing_set_split(self->listing, cb_dataset_default_split(self->dataset));
    self->evaluation_page = page;
    change_view(self, evaluating, FALSE);
}

void cb_session_watch_agent(CbSession *self)
{
    self->player = self->player ?: cb_player_new(self);
    change_view(self, FALSE, TRUE);
}

gboolean cb_session_is_comparing(CbSession *self)
{
    return self->evaluating && self->probe->rival >= 0;
}

gboolean cb_session_shows_overview(CbSession *self)
{
    return self->evaluating && self->evaluation_page == CB_PAGE_OVERVIEW;
}

CbEditor *cb_session_active_editor(CbSession *self)
{
    return cb_session_is_annotating(self) ? self->editor : self->probe->editor;
}

const CbContent *cb_session_shown_content(CbSession *self)
{
    return self->evaluating && self->probe->content ? self->probe->content : self->content;
}

const char **cb_session_run_names(CbSession *self)
{
    const char **names = g_new0(const char *, self->runs->len + 2);
    for (guint run = 0; run < self->runs->len; run++)
        names[run] = cb_run_name(self->runs->pdata[run]);
    if (cb_probe_is_playing(self->probe))
        names[0] = _("Edited prediction");
    return names;
}

void cb_session_set_options(CbSession *self, CbScoreOptions options)
{
    if (cb_score_options_equal(options, self->options))
        return;
    self->options = options;
    cb_study_outdate(self->study);
    cb_scoring_reset(self);
    cb_session_changed(self, CB_CHANGED_SCORES | CB_CHANGED_PROBE);
}
