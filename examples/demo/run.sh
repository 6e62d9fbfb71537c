#!/bin/sh
# Sets the example show up in FOLDER and runs it: live where there is a display, and otherwise rendered to a video.
# usage: run.sh SCRIM FOLDER
set -eu
scrim=$1
folder=${2:?usage: run.sh SCRIM FOLDER}
here=$(dirname "$0")

"$here/make-media.sh" "$folder/media"
# Playing a show puts its journal and backups beside it, so a copy is played. Edits to the copy outlive this run.
show=$folder/awards.scrim
[ -n "$(find "$show" -newer "$here/awards.scrim" 2>/dev/null)" ] || cp "$here/awards.scrim" "$show"
cp -Ru "$here/effects" "$folder"

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then
    exec "$scrim" play "$show"
fi
echo "demo: there is no display, so $show is rendered to a video" >&2
"$scrim" render "$show" -o "$folder/awards.mp4"
echo "demo: to edit it, run '$scrim edit $show' and open http://127.0.0.1:7400/ in a browser" >&2
echo "$(cd "$folder" && pwd)/awards.mp4"
