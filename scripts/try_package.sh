#!/bin/sh
# Shows that a package's dependencies are complete: installs it in a bare Debian 12, which it makes in a temporary folder,
# and there plays video and text on both back ends and serves the editor. It needs root, and a Debian mirror.
# usage: [MIRROR=URL] scripts/try_package.sh FILE.deb
set -eu
package=${1:?usage: try_package.sh FILE.deb}

say() {
    echo "package: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

[ "$(id -u)" = 0 ] || fail "this needs root, for debootstrap and chroot"
# In a mount namespace of its own, the mounts end with the script however it ends.
[ -n "${SCRIM_OWN_MOUNTS:-}" ] || exec env SCRIM_OWN_MOUNTS=1 unshare --mount "$0" "$@"

root=$(mktemp -d -p /var/tmp)
player=
clean_up() {
    [ -z "$player" ] || kill -KILL "$player" 2>/dev/null || true
    umount --lazy --quiet "$root/proc" || true
    rm -rf --one-file-system "$root"
}
trap clean_up EXIT
trap 'exit 1' INT TERM
chmod 755 "$root"

as_root() {
    env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$(command -v chroot)" "$root" "$@"
}

# It becomes the command, so that it has the number of a job in the background. Call it in a subshell.
as_nobody() {
    exec env -i PATH=/usr/bin HOME=/show "$(command -v chroot)" --userspec=nobody:nogroup "$root" "$@"
}

say "making a bare Debian 12"
debootstrap --variant=minbase bookworm "$root" ${MIRROR:+"$MIRROR"} >/dev/null
mount -t proc proc "$root/proc"

printf '%s\n' 'Dpkg::Use-Pty "0";' 'Dpkg::Options {"--force-unsafe-io";};' >"$root/etc/apt/apt.conf.d/quick"
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # no package may start a service

say "installing $package, without what it only recommends"
cp "$package" "$root/scrim.deb"
as_root apt-get install -qq --no-install-recommends /scrim.deb >/dev/null

mkdir "$root/show"
ffmpeg -nostdin -v error -f lavfi -i color=blue:s=64x64:d=1 -c:v libx264 -pix_fmt yuv420p "$root/show/blue.mp4"
cat >"$root/show/a.scrim" <<'END'
{"scrim": 1, "entities": {
  "show": {"timeline": {"end": "loop"}},
  "wall": {"screen": {"resolution": [64, 64]}},
  "film": {"clip": {"media": "blue.mp4", "end": "loop"}},
  "word": {"text": {"text": "M", "size": 48, "color": "#ff0000"}, "layer": {"track": 1}}
}}
END
chown -R 65534 "$root/show"

# pixels RED BLUE: how many pixels of the last picture are within 16 of that colour.
pixels() {
    ffmpeg -nostdin -v error -i "$root/wall.png" -f rawvideo -pix_fmt rgb24 - | od -An -v -tu1 -w3 |
        awk -v red="$1" -v blue="$2" '($1 - red) ^ 2 + $2 ^ 2 + ($3 - blue) ^ 2 < 256 { n++ } END { print n + 0 }'
}

shows_video_and_text() {
    address=$(grep -o 'http://[0-9.:]*' "$root/log" | head -n 1) &&
        curl -sf -o "$root/wall.png" "$address/api/view/wall.png" &&
        [ "$(pixels 0 255)" -gt 2000 ] && [ "$(pixels 255 0)" -gt 100 ]
}

for backend in cpu gl; do
    say "playing on $backend"
    (as_nobody scrim play /show/a.scrim --backend $backend --headless --no-sound --port 0 --osc-port 0) 2>"$root/log" &
    player=$!
    tries=300
    until shows_video_and_text; do
        tries=$((tries - 1))
        if [ $tries = 0 ] || ! kill -0 $player; then fail "it showed no video with text, and said: $(cat "$root/log")"; fi
        sleep 0.2
    done
    curl -sf -o "$root/editor.html" "$address/"
    grep -q '<title>Scrim</title>' "$root/editor.html" || fail "it did not serve the editor"
    kill $player
    wait $player || fail "it did not end cleanly, and said: $(cat "$root/log")"
    player=
    grep -q "playing .* on $backend" "$root/log" || fail "it drew on another back end: $(cat "$root/log")"
    if grep -Ei 'warning|error' "$root/log"; then fail "it complained"; fi
done

as_root apt-get purge -qq scrim >/dev/null
left=$(find "$root/usr" "$root/etc" -name '*scrim*')
[ -z "$left" ] || fail "removing it left $left"
say "it installs, plays, serves the editor, and goes without a trace"
