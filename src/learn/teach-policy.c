#include "learn/teach-policy.h"

#include "learn/lesson.h"

#define SAMPLES_PER_PART 48
/* About 4 kB each. */
#define BUFFER_SIZE 30000
#define STEPS_PER_ROUND 24
#define OUTINGS_PER_ROUND 2
#define RATE 0.004
#define DECAY 0.05
/* A sideways error shows in the line. One in the step's length does not. */
#define SIDEWAYS_WEIGHT 4

typedef struct {
    Dice dice;
    const CbExperience *samples[SAMPLES_PER_PART];
    GArray *explored;
} Desk;

struct CbPolicySchool {
    const CbModel *model;
    const CbExamples *examples;
    CbImitation imitation;
    CbLesson *lesson;
    Desk desks[CB_LESSON_PARTS];
    /* The newest experiences replace the oldest. */
    CbExperience *buffer;
    gsize seen, steps;
};

static void prepare(guint part, float *input, gpointer data)
{
    CbPolicySchool *self = data;
    Desk *desk = &self->desks[part];
    for (int i = 0; i < SAMPLES_PER_PART; i++) {
        desk->samples[i] = &self->buffer[dice_below(&desk->dice, MIN(self->seen, BUFFER_SIZE))];
        cb_sight_input(&desk->samples[i]->sight, input + i * CB_SIGHT_VALUES);
    }
}

static double grade(guint part, const float *output, float *gradient, gpointer data)
{
    const Desk *desk = &((CbPolicySchool *)data)->desks[part];
    double loss = 0;
    for (int i = 0; i < SAMPLES_PER_PART; i++, output += CB_MOVE_COUNT, gradient += CB_MOVE_COUNT) {
        const float *wanted = desk->samples[i]->wanted;
        loss +=
            cb_cross_entropy(output[CB_MOVE_STOP], wanted[CB_MOVE_STOP], &gradient[CB_MOVE_STOP]);
        for (int axis = CB_MOVE_AHEAD; axis <= CB_MOVE_RIGHT; axis++) {
            float weight =
                (1 - wanted[CB_MOVE_STOP]) * (axis == CB_MOVE_RIGHT ? SIDEWAYS_WEIGHT : 1);
            loss += weight * fabsf(output[axis] - wanted[axis]);
            gradient[axis] = copysignf(weight, output[axis] - wanted[axis]);
        }
    }
    return loss / SAMPLES_PER_PART;
}

CbPolicySchool *cb_policy_school_new(CbModel *model, const CbExamples *examples,
                                     CbImitation imitation, Dice dice)
{
    CbPolicySchool *self = g_new(CbPolicySchool, 1);
    *self =
        (CbPolicySchool){model, examples, imitation, .buffer = g_new(CbExperience, BUFFER_SIZE)};
    self->lesson = cb_lesson_new(&cb_policy_network, model->policy,
                                 cb_folded_extent(SAMPLES_PER_PART, CB_SIGHT_SIDE),
                                 (CbTeacher){prepare, grade, self});
    for (int part = 0; part < CB_LESSON_PARTS; part++)
        self->desks[part].dice = dice_fork(&dice);
    return self;
}

void cb_policy_school_free(CbPolicySchool *self)
{
    cb_lesson_free(self->lesson);
    g_free(self->buffer);
    g_free(self);
}

static void go_out(guint index, gpointer data)
{
    CbPolicySchool *self = data;
    Desk *desk = &self->desks[index];
    desk->explored = cb_explore(self->model, cb_examples_pick(self->examples, &desk->dice),
                                self->imitation, &desk->dice);
}

static void gather(CbPolicySchool *self, guint jobs)
{
    cb_parallel_for(OUTINGS_PER_ROUND, go_out, self, &(CbWork){jobs}, NULL);
    for (int outing = 0; outing < OUTINGS_PER_ROUND; outing++) {
        g_autoptr(GArray) explored = g_steal_pointer(&self->desks[outing].explored);
        for (guint i = 0; i < explored->len; i++)
            self->buffer[self->seen++ % BUFFER_SIZE] = g_array_index(explored, CbExperience, i);
    }
}

double cb_policy_school_step(CbPolicySchool *self, double pace, guint jobs)
{
    if (self->steps++ % STEPS_PER_ROUND == 0 || self->seen == 0)
        gather(self, jobs);
    return self->seen ? cb_lesson_step(self->lesson, RATE * pace, DECAY, jobs) : 0;
}
