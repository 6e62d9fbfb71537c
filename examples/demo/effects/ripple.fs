/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A transition: a ring of water spreads, and leaves the second picture behind it.",
    "CATEGORIES": ["Transition"],
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"},
        {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "LABEL": "Progress", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0.0, "MAX": 1.0},
        {"NAME": "centre", "LABEL": "Centre", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "waves", "LABEL": "Waves", "TYPE": "long", "DEFAULT": 3,
         "VALUES": [1, 3, 7], "LABELS": ["one", "few", "many"]}
    ]
}*/

const float RING = 0.5; // its width, in heights of the picture

void main()
{
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    vec2 outward = (isf_FragNormCoord - centre) * shape;
    float reach = length(max(centre, 1.0 - centre) * shape) + RING;
    float passed = clamp((progress * reach - length(outward)) / RING, 0.0, 1.0);
    float slope = sin(passed * 6.2831853 * float(waves)) * passed * (1.0 - passed) * 4.0;

    vec2 at = isf_FragNormCoord + outward / max(length(outward), 0.05) / shape * slope * 0.025;
    vec4 from = IMG_NORM_PIXEL(startImage, at), to = IMG_NORM_PIXEL(endImage, at);
    vec4 both = mix(vec4(from.rgb * from.a, from.a), vec4(to.rgb * to.a, to.a), smoothstep(0.2, 0.8, passed));
    gl_FragColor = vec4(both.rgb / max(both.a, 1e-4) * (1.0 + 0.25 * slope), both.a);
}
