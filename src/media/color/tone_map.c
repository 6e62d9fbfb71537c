#include "color/tone_map.h"

#include <math.h>

/* Light is counted in whites: HDR's reference white, by ITU-R BT.2408, is 1. */
static const double white_nits = 203, usual_peak_nits = 1000, pq_nits = 10000;

/* Evenly spaced entries do for a signal, and are the quickest to find. */
enum { SIGNAL_ENTRIES = 1024 };

/* Linear light in other primaries, to BT.709's. DCI's white is adapted to D65 by the Bradford method. */
static const double from_bt2020[3][4] = {
    {1.6604910, -0.5876411, -0.0728499}, {-0.1245505, 1.1328999, -0.0083494}, {-0.0181508, -0.1005789, 1.1187297}};
static const double from_p3_d65[3][4] = {
    {1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}};
static const double from_p3_dci[3][4] = {
    {1.1575164, -0.1549624, -0.0025540}, {-0.0415001, 1.0455679, -0.0040678}, {-0.0180500, -0.0785783, 1.0966283}};

/* The constants and curves of ITU-R BT.2100. */
static const double pq_m1 = 2610.0 / 16384, pq_m2 = 2523.0 / 32;
static const double pq_c1 = 3424.0 / 4096, pq_c2 = 2413.0 / 128, pq_c3 = 2392.0 / 128;
static const float bt2020_luma[3] = {0.2627f, 0.6780f, 0.0593f};

static double pq_to_light(double signal)
{
    const double root = pow(signal, 1 / pq_m2);
    return pow(fmax(root - pq_c1, 0) / (pq_c2 - pq_c3 * root), 1 / pq_m1) * pq_nits / white_nits;
}

static double light_to_pq(double light)
{
    const double power = pow(light * white_nits / pq_nits, pq_m1);
    return pow((pq_c1 + pq_c2 * power) / (1 + pq_c3 * power), pq_m2);
}

static double hlg_to_scene(double signal)
{
    const double a = 0.17883277, b = 1 - 4 * a, c = 0.5 - a * log(4 * a);
    return signal <= 0.5 ? signal * signal / 3 : (exp((signal - c) / a) + b) / 12;
}

static double srgb_to_light(double signal)
{
    return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4);
}

static double light_to_srgb(double light)
{
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static double signal_to_light(enum AVColorTransferCharacteristic transfer, double signal)
{
    switch (transfer) {
    case AVCOL_TRC_SMPTE2084:
        return pq_to_light(signal);
    case AVCOL_TRC_ARIB_STD_B67:
        return hlg_to_scene(signal);
    case AVCOL_TRC_IEC61966_2_1:
        return srgb_to_light(signal);
    default:
        return pow(signal, 2.4);
    }
}

/* The EETF of ITU-R BT.2390: light is kept up to a knee, and from there a Hermite spline in PQ takes `peak` to 1. */
static double roll_off(double light, double peak)
{
    const double top = light_to_pq(peak), target = light_to_pq(1) / top, knee = 1.5 * target - 0.5;
    const double given = light_to_pq(light) / top;
    if (light >= peak || given <= knee)
        return fmin(light, 1);
    const double t = (given - knee) / (1 - knee), u = 1 - t;
    return pq_to_light(top * (u * u * (1 + 2 * t) * knee + t * u * u * (1 - knee) + t * t * (3 - 2 * t) * target));
}

/* A stated peak below SDR's is a placeholder. Content cannot have been meant brighter than its mastering display. */
static double peak_of(const signal_tags *tags)
{
    const double content = tags->content_nits >= 100 ? tags->content_nits : INFINITY;
    const double stated = fmin(content, tags->mastering_nits >= 100 ? tags->mastering_nits : INFINITY);
    const double nits = tags->transfer == AVCOL_TRC_SMPTE2084 && isfinite(stated) ? stated : usual_peak_nits;
    return CLAMP(nits, white_nits, pq_nits) / white_nits;
}

static void add_decoding(lut *made, enum AVColorTransferCharacteristic transfer)
{
    float *table = lut_add_even(made, LUT_CURVES, SIGNAL_ENTRIES, NULL, NULL)->table;
    for (int i = 0; i < SIGNAL_ENTRIES; i++)
        table[i] = table[i + SIGNAL_ENTRIES] = table[i + 2 * SIGNAL_ENTRIES] =
            (float)signal_to_light(transfer, i / (SIGNAL_ENTRIES - 1.0));
}

/* HLG holds the scene's light, which its reference display raises to a gamma of 1.2. */
static void add_hlg_display(lut *made)
{
    lut_step *step = lut_add_octaves(made, LUT_LUMA_GAIN);
    for (int c = 0; c < 3; c++)
        step->matrix[0][c] = bt2020_luma[c];
    for (int i = LUT_OCTAVE_MIDDLE; i < LUT_OCTAVE_SIZE; i++)
        step->table[i] = (float)(pow(lut_octave_value(i), 0.2) * usual_peak_nits / white_nits);
}

/* One gain for all three channels keeps hue and saturation. */
static void add_roll_off(lut *made, double peak)
{
    float *table = lut_add_octaves(made, LUT_GAIN)->table;
    for (int i = 0; i < LUT_OCTAVE_SIZE; i++) {
        const double light = lut_octave_value(i);
        table[i] = light > 0 ? (float)(roll_off(light, peak) / light) : 1;
    }
}

static void add_encoding(lut *made, bool srgb)
{
    float *table = lut_add_octaves(made, LUT_CURVES)->table;
    for (int i = LUT_OCTAVE_MIDDLE; i < LUT_OCTAVE_SIZE; i++) {
        const double light = fmin(lut_octave_value(i), 1);
        table[i] = table[i + LUT_OCTAVE_SIZE] = table[i + 2 * LUT_OCTAVE_SIZE] =
            (float)(srgb ? light_to_srgb(light) : pow(light, 1 / 2.4));
    }
}

const lut *tone_map_create(const signal_tags *tags)
{
    const bool hdr = tags->transfer == AVCOL_TRC_SMPTE2084 || tags->transfer == AVCOL_TRC_ARIB_STD_B67;
    const bool bt2020 = tags->primaries == AVCOL_PRI_BT2020 || (hdr && tags->primaries == AVCOL_PRI_UNSPECIFIED);
    const bool dci = tags->primaries == AVCOL_PRI_SMPTE431, p3 = dci || tags->primaries == AVCOL_PRI_SMPTE432;
    if (!hdr && !bt2020 && !p3)
        return NULL;
    lut *made = lut_create();
    add_decoding(made, tags->transfer);
    if (tags->transfer == AVCOL_TRC_ARIB_STD_B67)
        add_hlg_display(made);
    if (bt2020 || p3)
        lut_add_matrix(made, bt2020 ? from_bt2020 : dci ? from_p3_dci : from_p3_d65);
    if (hdr)
        add_roll_off(made, peak_of(tags));
    add_encoding(made, tags->transfer == AVCOL_TRC_IEC61966_2_1);
    return made;
}
