/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Leaves glowing trails that spiral away from whatever is bright.",
    "CATEGORIES": ["Feedback"],
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "seconds", "LABEL": "Time to fade to half", "TYPE": "float", "DEFAULT": 0.35, "MIN": 0.01, "MAX": 5.0},
        {"NAME": "zoom", "LABEL": "Growth a second", "TYPE": "float", "DEFAULT": 0.6, "MIN": -3.0, "MAX": 3.0},
        {"NAME": "spin", "LABEL": "Degrees a second", "TYPE": "float", "DEFAULT": 25.0, "MIN": -360.0, "MAX": 360.0},
        {"NAME": "centre", "LABEL": "Centre", "TYPE": "point2D", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1]},
        {"NAME": "tint", "LABEL": "Colour that trails turn", "TYPE": "color", "DEFAULT": [1.0, 0.2, 0.55, 1.0]},
        {"NAME": "wipe", "LABEL": "Wipe the trails", "TYPE": "event"}
    ],
    "PASSES": [
        {"TARGET": "past", "PERSISTENT": true, "FLOAT": true, "WIDTH": "$WIDTH / 2", "HEIGHT": "$HEIGHT / 2"},
        {}
    ]
}*/

// `past` holds premultiplied colour, so that filtering it brings in no dark fringe.
vec4 drifted()
{
    vec2 shape = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    float angle = radians(spin) * TIMEDELTA;
    mat2 back = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * exp(-zoom * TIMEDELTA);
    vec2 from = centre + back * ((isf_FragNormCoord - centre) * shape) / shape;
    if (wipe || from != clamp(from, 0.0, 1.0))
        return vec4(0.0);
    vec4 old = IMG_NORM_PIXEL(past, from);
    float kept = exp2(-TIMEDELTA / seconds);
    return vec4(mix(tint.rgb * max(old.r, max(old.g, old.b)), old.rgb, kept), old.a) * kept;
}

void main()
{
    vec4 now = IMG_THIS_PIXEL(inputImage);
    now.rgb *= now.a;
    if (PASSINDEX == 0) {
        gl_FragColor = max(drifted(), now);
        return;
    }
    vec4 both = max(now, IMG_THIS_PIXEL(past) * 0.8 * (1.0 - now.a * now.a * max(now.r, max(now.g, now.b))));
    gl_FragColor = vec4(both.rgb / max(both.a, 1e-4), both.a);
}
