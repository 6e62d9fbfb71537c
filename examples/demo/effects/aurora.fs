/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Curtains of light that drift across a night sky.",
    "CATEGORIES": ["Generator"],
    "INPUTS": [
        {"NAME": "low", "LABEL": "Colour of the hem", "TYPE": "color", "DEFAULT": [0.1, 1.0, 0.55, 1.0]},
        {"NAME": "high", "LABEL": "Colour higher up", "TYPE": "color", "DEFAULT": [0.55, 0.15, 1.0, 1.0]},
        {"NAME": "speed", "LABEL": "Speed", "TYPE": "float", "DEFAULT": 1.0, "MIN": 0.0, "MAX": 5.0},
        {"NAME": "height", "LABEL": "Height of the rays", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0.05, "MAX": 1.0},
        {"NAME": "stars", "LABEL": "Stars", "TYPE": "bool", "DEFAULT": true}
    ],
    "PASSES": [
        {"TARGET": "curtains", "WIDTH": "$WIDTH / 3", "HEIGHT": "$HEIGHT / 3", "FLOAT": true},
        {}
    ]
}*/

float chance(vec2 cell)
{
    vec3 mixed = fract(cell.xyx * vec3(0.1117, 0.1319, 0.0977));
    mixed += dot(mixed, mixed.zxy + 27.13);
    return fract((mixed.x + mixed.y) * mixed.z);
}

float wander(float at)
{
    return mix(chance(vec2(floor(at), 7.0)), chance(vec2(floor(at) + 1.0, 7.0)), smoothstep(0.0, 1.0, fract(at)));
}

vec3 curtain(vec2 at, float which, float time)
{
    float along = at.x + 0.12 * sin(at.y * 2.0 + time * 0.3 + which) + which * 3.7;
    float hem = 0.24 + 0.13 * which + 0.11 * sin(along * 2.3 + time * 0.35) + 0.04 * sin(along * 6.1 - time * 0.6);
    float rays = 0.55 * wander(along * 14.0 + time * 0.8) + 0.3 * wander(along * 47.0 - time * 1.7) + 0.25;
    float above = (at.y - hem) / (height * rays);
    float light = above < 0.0 ? exp((at.y - hem) * 45.0) : exp(-above * 1.7);
    float swell = smoothstep(-0.9, 0.9, sin(along * 1.9 - time * 0.25));
    return mix(low.rgb, high.rgb, smoothstep(0.0, 1.3, above)) * light * rays * (0.25 + swell) / (1.0 + 0.5 * which);
}

float starlight(vec2 at, float time)
{
    vec2 cell = floor(at * 60.0);
    vec2 centre = 0.2 + 0.6 * vec2(chance(cell + 11.0), chance(cell + 29.0));
    float brightness = smoothstep(0.9, 1.0, chance(cell)) * (0.75 + 0.25 * sin(time * 3.0 + centre.x * 40.0));
    return brightness * (1.0 - smoothstep(0.0, 0.13, distance(fract(at * 60.0), centre)));
}

void main()
{
    vec2 at = isf_FragNormCoord * vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    float time = TIME * speed;
    if (PASSINDEX == 0) { // The curtains are soft, so a ninth of the pixels will do.
        vec3 light = curtain(at, 0.0, time) + curtain(at, 1.0, time) + curtain(at, 2.0, time);
        gl_FragColor = vec4(1.0 - exp(-1.5 * light), 1.0);
        return;
    }
    vec3 sky = mix(vec3(0.02, 0.05, 0.11), vec3(0.0, 0.0, 0.03), at.y) + (stars ? starlight(at, time) : 0.0);
    vec3 light = IMG_THIS_PIXEL(curtains).rgb;
    gl_FragColor = vec4(light + sky * (1.0 - light), 1.0);
}
