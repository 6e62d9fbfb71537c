/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Northern lights over mountains, just after sunset.",
    "INPUTS": []
}*/

float chance(float at)
{
    return fract(sin(mod(at, 289.0) * 12.71) * 437.585);
}

float wander(float at)
{
    return mix(chance(floor(at)), chance(floor(at) + 1.0), smoothstep(0.0, 1.0, fract(at)));
}

float ridge(float x)
{
    float height = 0.0;
    for (float size = 1.0; size > 0.02; size *= 0.47)
        height += size * mix(chance(floor(x / size)), chance(floor(x / size) + 1.0), fract(x / size));
    return height / 1.9;
}

vec3 curtain(vec2 at, float which)
{
    float along = at.x + 0.1 * sin(at.y * 3.0 + TIME * 0.3) + which * 4.3;
    float above = at.y - 0.54 - 0.14 * which - 0.09 * sin(along * 2.6 + TIME * 0.3) - 0.03 * sin(along * 7.0 - TIME * 0.5);
    float rays = 0.3 + 0.5 * wander(along * 15.0 + TIME * 0.7) + 0.25 * wander(along * 52.0 - TIME);
    float light = above < 0.0 ? exp(above * 50.0) : exp(-above * 7.0 / rays);
    return mix(vec3(0.05, 1.0, 0.65), vec3(0.5, 0.25, 1.0), smoothstep(0.0, 0.22, above)) * light * rays *
           smoothstep(-1.0, 0.7, sin(along * 1.7 - TIME * 0.2 + 0.6));
}

void main()
{
    vec2 at = isf_FragNormCoord * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    float height = at.y + 0.1 * abs(at.x - 1.2);
    vec3 color = mix(vec3(1.0, 0.68, 0.3), vec3(0.82, 0.24, 0.46), smoothstep(0.22, 0.45, height));
    color = mix(color, vec3(0.2, 0.13, 0.48), smoothstep(0.36, 0.66, height));
    color = mix(color, vec3(0.03, 0.06, 0.24), smoothstep(0.55, 1.05, height));
    color += (1.0 - color) * (1.0 - exp(-1.5 * (curtain(at, 0.0) + 0.6 * curtain(at, 1.0))));
    for (float range = 0.0; range < 4.0; range++) {
        float top = 0.17 - 0.06 * range + (0.3 - 0.045 * range) * ridge(at.x * (2.6 - 0.3 * range) + 17.0 * range + 3.0);
        vec3 rock = mix(vec3(0.5, 0.2, 0.48), vec3(0.05, 0.06, 0.22), range / 3.0);
        rock = mix(rock, vec3(0.85, 0.35, 0.5), min(1.6 * (top - at.y), 0.4));
        color = mix(color, rock, clamp((top - at.y) * RENDERSIZE.y, 0.0, 1.0));
    }
    gl_FragColor = vec4(color, 1.0);
}
