/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Bars of light that rise.",
    "INPUTS": []
}*/

void main()
{
    vec2 at = isf_FragNormCoord;
    float column = floor(at.x * 12.0), rising = fract(at.y * 0.8 - TIME * 0.12 + fract(sin(column * 7.3) * 43.7));
    vec3 color = mix(vec3(1.0, 0.3, 0.55), vec3(0.1, 0.75, 1.0), at.y);
    gl_FragColor = vec4(color * (0.25 + 0.9 * rising * rising) * (0.6 + 0.4 * step(0.3, fract(at.y * 36.0))), 1.0);
}
