/*{
    "ISFVSN": "2",
    "DESCRIPTION": "A full moon that fills a round screen.",
    "INPUTS": []
}*/

float chance(vec2 cell)
{
    return fract(sin(dot(cell, vec2(12.71, 31.17))) * 437.585);
}

float wander(vec2 at)
{
    vec2 cell = floor(at), part = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(chance(cell), chance(cell + vec2(1.0, 0.0)), part.x),
               mix(chance(cell + vec2(0.0, 1.0)), chance(cell + 1.0), part.x), part.y);
}

void main()
{
    vec2 at = isf_FragNormCoord * 2.0 - 1.0;
    float bulge = sqrt(max(1.0 - dot(at, at), 0.0)), ground = 0.0;
    for (float size = 0.5; size > 0.01; size *= 0.55)
        ground += size * wander(at / (1.0 + bulge) * 2.2 / size + 11.0);
    vec3 color = mix(vec3(0.68, 0.68, 0.75), vec3(1.0, 0.97, 0.92), smoothstep(0.25, 0.8, ground));
    gl_FragColor = vec4(color * (0.8 + 0.2 * bulge + 0.08 * (at.y - at.x)), 1.0);
}
