#include "gl/shader/sound.h"

#include <math.h>

/* Of those that a column stands for, the one that is furthest from 0. */
static float peak_of(const float *numbers, int count, int column, int columns)
{
    int first = column * count / columns;
    float peak = numbers[first];
    for (int i = first + 1; i < (column + 1) * count / columns; i++)
        peak = fabsf(numbers[i]) > fabsf(peak) ? numbers[i] : peak;
    return peak;
}

static float level_at(const shader_image *wanted, const shader_sound *heard, int channel, int column)
{
    if (wanted->kind == SHADER_SPECTRUM)
        return heard ? peak_of(heard->spectrum[channel], SHADER_WAVE_SAMPLES / 2, column, wanted->samples) : 0;
    float peak = heard ? peak_of(heard->wave[channel], SHADER_WAVE_SAMPLES, column, wanted->samples) : 0;
    return 0.5f + (wanted->samples == 1 ? fabsf(peak) : peak) / 2; /* one column stands for the volume */
}

gl_image *shader_sound_image(gl_device *gl, const shader_image *wanted, const shader_sound *heard)
{
    ARRAY_RESERVE(gl->room, sizeof(float[4]) * SHADER_CHANNELS * wanted->samples);
    float(*texel)[4] = (void *)gl->room.items;
    for (int channel = 0; channel < SHADER_CHANNELS; channel++) {
        for (int column = 0; column < wanted->samples; column++, texel++) {
            (*texel)[0] = (*texel)[1] = (*texel)[2] = level_at(wanted, heard, channel, column);
            (*texel)[3] = 1;
        }
    }
    gl_image *image = gl_image_take(gl, GL_RGBA32F, wanted->samples, SHADER_CHANNELS);
    glActiveTexture(GL_SPARE_UNIT);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, wanted->samples, SHADER_CHANNELS, GL_RGBA, GL_FLOAT, gl->room.items);
    return image;
}
