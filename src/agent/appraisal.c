#include "agent/appraisal.h"

#include "labels/labeller.h"

/* The cosine of 20°. */
#define CORNER_COSINE 0.94
/* Nearer than this, the agent is on the curb. */
#define ON_CURB_PX 2

static double error_at(const CbExpert *expert, CbPoint point)
{
    return fmin(cb_expert_distance(expert, point, CB_ATTENTION_REACH), CB_ATTENTION_REACH);
}

static gboolean ends_early(const CbStep *step, const CbExpertLabel *label)
{
    return (step->outcome == CB_STEP_STOPPED || step->outcome == CB_STEP_STUCK) &&
           label->remaining > CB_EARLY_STOP_PX;
}

CbAppraisal cb_step_appraise(const CbStep *step, const CbExpert *expert)
{
    CbPoint direction = cb_point_unit(cb_point_sub(step->to, step->stance.at));
    if (!expert)
        return (CbAppraisal){NAN,
                             step->stance.step && cb_step_length(step) > 0 &&
                                 cb_point_dot(direction, step->stance.heading) < CORNER_COSINE};
    CbExpertLabel label = cb_expert_label(expert, step->stance.cursor, step->stance.at);
    double error = error_at(expert, step->to);
    return (CbAppraisal){(float)error, label.turn > 0,
                         error > CB_MISTAKE_PX || ends_early(step, &label)};
}

/* NULL unless one of the loop's own rules decided the step. */
static const char *explain_rule(const CbStep *step)
{
    if (step->erased)
        return _("The line from this predicted start stayed too short, so it is erased.");
    switch (step->outcome) {
    case CB_STEP_AT_BORDER:
        return _("The step would leave the image, so it is cut at the border and the line ends.");
    case CB_STEP_CLOSED_RING:
        return _("The line is back where it began, so it closes as a ring.");
    case CB_STEP_MET_TRAIL:
        return _("The step runs onto a line that is already traced, so it joins it and ends.");
    case CB_STEP_STUCK:
        return _("The step goes nowhere or straight back, so the line ends.");
    case CB_STEP_OVER_LIMIT:
        return _("The line has used up its steps, so it ends.");
    default:
        return NULL;
    }
}

static char *explain_corner(const CbExpertLabel *label, double length)
{
    double degrees = 360.0 * label->turn / CB_ORIENTATION_CLASSES;
    double ahead = cb_point_distance(label->projection, label->corner);
    CbPoint past = cb_point_sub(label->next, label->corner);
    if (fmax(fabs(past.row), fabs(past.col)) < CB_PAST_CORNER)
        return g_strdup_printf(
            _("The curb turns by %.0f°, %.0f\u00A0px ahead, but the label region ends "
              "just after that, so the step is %.0f\u00A0px to its edge."),
            degrees, ahead, length);
    return g_strdup_printf(_("The curb turns by %.0f°, %.0f\u00A0px ahead, so the label is only %d "
                             "pixels past that corner: a step of %.0f\u00A0px."),
                           degrees, ahead, CB_PAST_CORNER, length);
}

static char *explain_expert(const CbStep *step, const CbExpertLabel *label, CbVoice voice)
{
    double length = cb_step_length(step);
    if (label->reason == CB_REASON_LOST)
        return g_strdup(_("No unexplored curb is in the attention region, so the label is stop."));
    if (label->stop)
        return g_strdup(_("No curb is left ahead of v′, so the label is stop."));
    if (voice == CB_VOICE_ICURB)
        return g_strdup_printf(
            label->turn ? _("iCurb takes the curb outside its circle that is nearest to straight "
                            "ahead, blind to the corner: a step of %.0f\u00A0px.")
                        : _("iCurb takes the curb outside its circle that is nearest to straight "
                            "ahead: a step of %.0f\u00A0px."),
            length);
    double off = cb_point_distance(step->stance.at, label->projection);
    if (off > ON_CURB_PX)
        return g_strdup_printf(
            _("The agent is %.0f\u00A0px off the curb, so the label is measured from "
              "its projection v′ and leads it back."),
            off);
    if (label->reason == CB_REASON_CORNER)
        return explain_corner(label, length);
    return g_strdup_printf(label->reason == CB_REASON_STRAIGHT
                               ? _("The curb runs straight through the label region, so the step "
                                   "is a full %.0f\u00A0px to "
                                   "its edge.")
                               : _("The last of this curb is inside the label region, so the step "
                                   "is %.0f\u00A0px to its "
                                   "end."),
                           length);
}

static char *explain_stop(const CbStep *step, const CbExpertLabel *label, CbVoice voice)
{
    g_autofree char *cause = step->move.hand            ? g_strdup(_("You end the line here"))
                             : voice == CB_VOICE_RECORD ? g_strdup(_("The recorded line ends here"))
                                                        : g_strdup_printf(_("The policy stops with "
                                                                            "probability %.2f"),
                                                                          step->move.stop);
    if (label && ends_early(step, label))
        return g_strdup_printf(_("%s, though %d\u00A0px of curb lie ahead."), cause,
                               label->remaining);
    return g_strdup_printf(!label                            ? _("%s.")
                           : label->reason == CB_REASON_LOST ? _("%s, having lost its curb.")
                                                             : _("%s, where the curb ends."),
                           cause);
}

static const char *mover(const CbStep *step, CbVoice voice)
{
    if (step->move.hand == CB_HAND_PREDICTION)
        return _("Your prediction moves the agent %.0f\u00A0px");
    if (step->move.hand)
        return _("Your hand moves the agent %.0f\u00A0px");
    return voice == CB_VOICE_RECORD ? _("The record goes on by %.0f\u00A0px")
                                    : _("The policy steps %.0f\u00A0px");
}

static char *explain_move(const CbStep *step, const CbExpert *expert, const CbExpertLabel *label,
                          CbVoice voice)
{
    g_autofree char *cause = g_strdup_printf(mover(step, voice), cb_step_length(step));
    if (!expert)
        return g_strdup_printf(_("%s, with no true curb to compare it with."), cause);
    double error = error_at(expert, step->to);
    if (error >= CB_ATTENTION_REACH)
        return g_strdup_printf(_("%s, with no true curb in sight: the expert would stop."), cause);
    if (label->stop)
        return g_strdup_printf(
            _("%s and lands %.1f\u00A0px from a curb, but the one it followed is "
              "behind it: the expert would stop."),
            cause, error);
    return g_strdup_printf(
        label->turn
            ? _("%s and lands %.1f\u00A0px from the curb, %.0f\u00A0px from the label that the "
                "expert "
                "puts just past the corner.")
            : _("%s and lands %.1f\u00A0px from the curb, %.0f\u00A0px from the expert’s label."),
        cause, error, cb_point_distance(step->to, label->next));
}

char *cb_step_explain(const CbStep *step, const CbExpert *expert, CbVoice voice)
{
    if (explain_rule(step))
        return g_strdup(explain_rule(step));
    CbExpertLabel label = {0};
    if (expert)
        label = cb_expert_label(expert, step->stance.cursor, step->stance.at);
    if (expert && !step->move.hand && (voice == CB_VOICE_ENHANCED || voice == CB_VOICE_ICURB))
        return explain_expert(step, &label, voice);
    return step->outcome == CB_STEP_STOPPED ? explain_stop(step, expert ? &label : NULL, voice)
                                            : explain_move(step, expert, &label, voice);
}
