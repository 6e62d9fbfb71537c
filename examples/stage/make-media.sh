#!/bin/sh
# Makes the models and the music of moonrise.scrim with awk and the ffmpeg command, in media/ beside this script.
set -eu
folder=$(dirname "$0")/media
mkdir -p "$folder"

# model NAME PROGRAM: an OBJ file, in metres. A rod runs between two points, and is w by h in section.
model() {
    LC_ALL=C awk '
    function corner(x, y, z, u, v) { print "v", x, y, z; print "vt", u, v; return ++count }
    function face(a, b, c, d) { print "f", a "/" a, b "/" b, c "/" c, (d ? d "/" d : "") }
    function rod(x, y, z, X, Y, Z, w, h,    dx, dy, dz, n, ax, az, bx, by, bz, i, s, t, e, o) {
        dx = X - x; dy = Y - y; dz = Z - z; n = sqrt(dx * dx + dz * dz)
        ax = n ? dz / n : 1; az = n ? -dx / n : 0; n = sqrt(n * n + dy * dy)
        bx = dy * az / n; by = (dz * ax - dx * az) / n; bz = -dy * ax / n; o = count
        for (i = 0; i < 8; i++) {
            s = (i % 4 == 1 || i % 4 == 2 ? w : -w) / 2; t = (i % 4 > 1 ? h : -h) / 2; e = i > 3
            corner(x + e * dx + s * ax + t * bx, y + e * dy + t * by, z + e * dz + s * az + t * bz, 0, 0)
        }
        face(o + 4, o + 3, o + 2, o + 1); face(o + 5, o + 6, o + 7, o + 8)
        for (i = 1; i < 5; i++) face(o + i, o + i % 4 + 1, o + i % 4 + 5, o + i + 4)
    }
    BEGIN { pi = atan2(0, -1); '"$2"' }' >"$folder/$1.obj"
}

model cyclorama 'for (i = 0; i <= 48; i++) {
    a = (i / 48 - 0.5) * 1.3
    corner(14 * sin(a), 0, 14 - 14 * cos(a), i / 48, 0); corner(14 * sin(a), 6.4, 14 - 14 * cos(a), i / 48, 1)
    if (i) face(count - 3, count - 1, count, count - 2)
}'
model disc 'corner(0, 0, 0, 0.5, 0.5)
for (i = 0; i <= 72; i++) {
    c = cos(i % 72 * pi / 36) / 2; s = sin(i % 72 * pi / 36) / 2; corner(c, s, 0, 0.5 + c, 0.5 + s)
    if (i) face(1, count - 1, count)
}'
model truss 'for (side = 0; side < 4; side++) {
    y = side < 2 ? 0.2 : -0.2; z = side % 3 ? 0.2 : -0.2; rod(-9, y, z, 9, y, z, 0.05, 0.05)
    for (i = 0; i < 36; i++)
        if (i % 2) rod(i / 2 - 9, y, z, i / 2 - 8.5, z, -y, 0.025, 0.025)
        else rod(i / 2 - 9, z, -y, i / 2 - 8.5, y, z, 0.025, 0.025)
}'
model seats 'for (row = 0; row < 7; row++) for (seat = -12; seat <= 12; seat++) if (seat) {
    x = seat * 0.6 + (seat > 0 ? 0.3 : -0.3); z = row - x * x / 60
    rod(x, 0.42, z - 0.45, x, 0.38, z, 0.5, 0.12); rod(x, 0.05, z - 0.05, x, 0.92, z + 0.12, 0.52, 0.09)
}'
model figure 'for (s = -1; s < 2; s += 2) {
    rod(s * 0.14, 0, 0, s * 0.09, 0.9, 0, 0.14, 0.14); rod(s * 0.33, 0.82, 0.05, s * 0.22, 1.45, 0, 0.09, 0.09)
}
rod(0, 0.88, 0, 0, 1.48, 0, 0.36, 0.2); rod(0, 1.53, 0, 0, 1.77, 0, 0.18, 0.2)'

# Each tone has a whole number of cycles in four seconds, and so loops without a click.
ffmpeg -nostdin -v error -y -filter_complex \
    "aevalsrc='0.07*(sin(2*PI*98*t)+sin(2*PI*147*t)+sin(2*PI*247*t)*(0.6+0.4*sin(PI*t/2)))':d=4" "$folder/drone.wav"
