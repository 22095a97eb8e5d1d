/* Rays are cast in the road's cross-section, where "across" is to the left of the design and "up"
 * is from the paved surface. */
#include "highway/scanner.h"

#include "base/dice.h"
#include "highway/design.h"

#define HEIGHT 2.4
#define WIDEST_ANGLE (78 * G_PI / 180)
#define FOOTPRINT 0.015
#define SHOULDER 1.0
#define VERGE_SLOPE 0.1
#define GRASS_HEIGHT 0.18
#define ASPHALT_INTENSITY 9000
#define REPAIR_PERIOD 70
#define WEAR_LENGTH 25

/* Each kind of thing draws from dice of its own. */
enum { FOR_RAYS, FOR_VEHICLES, FOR_REPAIRS, FOR_WEAR };

typedef struct {
    double across, up;
    /* Asphalt's is 1. */
    double reflectance;
} Hit;

typedef struct {
    double right, left, top, reflectance;
} Box;

typedef struct {
    const CbScanner *scanner;
    double station;
    /* Of the pavement. */
    double right, left;
    /* Each has no width where there is none. */
    Box vehicle, repair;
    /* Each marking's reflectance, or 0 in a gap. */
    double paint[CB_MAX_MARKINGS];
} Section;

CbScanner cb_scanner_default(guint32 seed)
{
    CbRecipe recipe = cb_recipe_default(seed);
    CbScanner scanner = {.marking_count = recipe.marking_count,
                         .crossfall = 0.025,
                         .lane = -1.75,
                         .sweep_spacing = 0.1,
                         .rays = 420,
                         .noise = 0.005,
                         .intensity_noise = 0.12,
                         .fade = 1.2,
                         .paint = 3.5,
                         .vehicle_period = 120,
                         .seed = seed};
    memcpy(scanner.markings, recipe.markings, sizeof scanner.markings);
    return scanner;
}

static Dice dice_for(const CbScanner *scanner, guint purpose, guint index)
{
    return dice_at((guint32)dice_at(scanner->seed, purpose).state, index);
}

/* Whether the station is on the one thing, of `length`, that its period has. */
static gboolean is_on_thing(Dice *dice, double station, double period, double length)
{
    double start = dice_range(dice, 0.1 * period, 0.9 * period - length),
           along = fmod(station, period);
    return along >= start && along < start + length;
}

static Box vehicle_at(const CbScanner *scanner, double station)
{
    if (scanner->vehicle_period <= 0)
        return (Box){0};
    Dice dice = dice_for(scanner, FOR_VEHICLES, (guint)(station / scanner->vehicle_period));
    gboolean is_lorry = dice_chance(&dice, 0.4);
    if (!is_on_thing(&dice, station, scanner->vehicle_period, is_lorry ? 12 : 4.5))
        return (Box){0};
    double middle = -scanner->lane + dice_spread(&dice, 0.2), half = is_lorry ? 1.2 : 0.9;
    return (Box){middle - half, middle + half, is_lorry ? 3.6 : 1.45, dice_range(&dice, 0.5, 4)};
}

static Box repair_at(const Section *section)
{
    Dice dice = dice_for(section->scanner, FOR_REPAIRS, (guint)(section->station / REPAIR_PERIOD));
    if (!is_on_thing(&dice, section->station, REPAIR_PERIOD, dice_range(&dice, 4, 15)))
        return (Box){0};
    double right = dice_range(&dice, section->right, section->left - 2.5);
    return (Box){right, right + 2.5, 0, dice_range(&dice, 0.6, 1.4)};
}

/* Worn paint keeps from half to all of its brightness over the asphalt's. */
static double paint_at(const CbScanner *scanner, guint index, double station)
{
    const CbMarking *marking = &scanner->markings[index];
    if (marking->gap > 0 && fmod(station, marking->dash + marking->gap) > marking->dash)
        return 0;
    Dice dice = dice_for(scanner, FOR_WEAR + index, (guint)(station / WEAR_LENGTH));
    return 1 + (scanner->paint - 1) * dice_range(&dice, 0.5, 1);
}

static Section section_at(const CbScanner *scanner, double station)
{
    Section section = {scanner, station, -fabs(scanner->lane) - 2, fabs(scanner->lane) + 2,
                       vehicle_at(scanner, station)};
    for (guint i = 0; i < scanner->marking_count; i++) {
        section.right = MIN(section.right, scanner->markings[i].offset - SHOULDER);
        section.left = MAX(section.left, scanner->markings[i].offset + SHOULDER);
        section.paint[i] = paint_at(scanner, i, station);
    }
    section.repair = repair_at(&section);
    return section;
}

static Hit hit_pavement(const Section *section, double across)
{
    Box repair = section->repair;
    double reflectance = across > repair.right && across < repair.left ? repair.reflectance : 1;
    for (guint i = 0; i < section->scanner->marking_count; i++) {
        const CbMarking *marking = &section->scanner->markings[i];
        double covered = (marking->width / 2 - fabs(across - marking->offset)) / FOOTPRINT + 0.5;
        if (covered > 0 && section->paint[i] > 0)
            reflectance += (section->paint[i] - reflectance) * MIN(covered, 1);
    }
    return (Hit){across, 0, reflectance};
}

/* `lean` is how far the ray goes across for each metre that it drops. */
static Hit cast(const Section *section, double lean, Dice *dice)
{
    double lane = section->scanner->lane, across = lane + lean * HEIGHT;
    Box box = section->vehicle;
    if (box.left > box.right && lean != 0) {
        double to_right = (box.right - lane) / lean, to_left = (box.left - lane) / lean;
        double drop = MAX(MIN(to_right, to_left), HEIGHT - box.top);
        if (drop > 0 && drop < MIN(MAX(to_right, to_left), HEIGHT))
            return (Hit){lane + lean * drop, HEIGHT - drop, box.reflectance};
    }
    double beyond = MAX(across - section->left, section->right - across);
    if (beyond <= 0)
        return hit_pavement(section, across);
    return (Hit){across, dice_range(dice, 0, GRASS_HEIGHT) - VERGE_SLOPE * beyond,
                 dice_range(dice, 1, 3.4)};
}

/* Two independent values from the standard normal distribution. */
static void draw_normals(Dice *dice, double *values)
{
    double x, y, square;
    do {
        x = dice_spread(dice, 1);
        y = dice_spread(dice, 1);
        square = x * x + y * y;
    } while (square >= 1 || square == 0);
    double scale = sqrt(-2 * log(square) / square);
    values[0] = x * scale;
    values[1] = y * scale;
}

guint cb_scanner_sweep_count(const CbScanner *scanner, const CbChain *design)
{
    return (guint)(design->length / scanner->sweep_spacing) + 1;
}

void cb_scanner_sweep(const CbScanner *scanner, const CbChain *design, guint sweep,
                      CbScanPoint *points)
{
    Section section = section_at(scanner, sweep * scanner->sweep_spacing);
    CbPose pose = cb_chain_pose(design, section.station);
    CbXyz left = {-sin(pose.heading), cos(pose.heading), scanner->crossfall};
    Dice dice = dice_for(scanner, FOR_RAYS, sweep);
    double phase = dice_range(&dice, 0, 1);
    for (guint ray = 0; ray < scanner->rays; ray++) {
        Hit hit =
            cast(&section, tan(WIDEST_ANGLE * (2 * (ray + phase) / scanner->rays - 1)), &dice);
        double normals[4];
        draw_normals(&dice, normals);
        draw_normals(&dice, normals + 2);
        CbXyz error = cb_xyz_scale((CbXyz){normals[0], normals[1], normals[2]}, scanner->noise);
        CbXyz at = cb_xyz_add(cb_xyz_add(pose.at, error), cb_xyz_scale(left, hit.across));
        at.z += hit.up;
        double range = cb_xyz_distance((CbXyz){hit.across, hit.up}, (CbXyz){scanner->lane, HEIGHT});
        double intensity = ASPHALT_INTENSITY * hit.reflectance * pow(HEIGHT / range, scanner->fade);
        points[ray] =
            (CbScanPoint){at, (float)(intensity * (1 + scanner->intensity_noise * normals[3]))};
    }
}

GArray *cb_scanner_trajectory(const CbScanner *scanner, const CbChain *design)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    for (guint station = 0; station <= design->length; station++) {
        CbXyz at = cb_pose_beside(cb_chain_pose(design, station), scanner->lane);
        at.z += HEIGHT + scanner->crossfall * scanner->lane;
        g_array_append_val(positions, at);
    }
    return positions;
}

CbFit *cb_scanner_truth(const CbScanner *scanner, const CbChain *design)
{
    CbChain *chains[CB_MAX_MARKINGS] = {0};
    for (guint i = 0; i < scanner->marking_count; i++) {
        const CbMarking *marking = &scanner->markings[i];
        double end = design->length;
        if (marking->gap > 0)
            end -= MAX(fmod(end, marking->dash + marking->gap) - marking->dash, 0);
        chains[i] = cb_chain_parallel(design, marking->offset, marking->offset * scanner->crossfall,
                                      0, end);
    }
    CbFit *truth = cb_fit_new(NULL, chains, scanner->marking_count);
    for (guint i = 0; i < scanner->marking_count; i++) {
        truth->curves[i].width = scanner->markings[i].width;
        cb_chain_unref(chains[i]);
    }
    return truth;
}

gboolean cb_scanner_sees(const CbScanner *scanner, guint marking, double station)
{
    Section section = section_at(scanner, station);
    double offset = scanner->markings[marking].offset;
    Hit hit = cast(&section, (offset - scanner->lane) / HEIGHT, &(Dice){0});
    return section.paint[marking] > 0 && hit.up == 0;
}
