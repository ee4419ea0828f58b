#!/bin/sh
# Put Dendrostep, from this folder, in the applications menu, and let it open .dendrostep files.
# With --remove, take it out again. Needs no root.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/dendrostep.desktop
icon=$data/icons/hicolor/scalable/apps/dendrostep.svg
type=$data/mime/packages/dendrostep.xml

if [ "${1:-}" = --remove ]; then
  rm -f "$entry" "$icon" "$type"
else
  install -D -m 644 "$here/_internal/resources/icon.svg" "$icon"
  install -D -m 644 "$here/dendrostep.xml" "$type"
  mkdir -p "$data/applications"
  # A desktop entry's command is unescaped twice.
  quoted=$(printf %s "$here" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
  {
    grep -v ^Exec= "$here/dendrostep.desktop"
    printf 'Exec="%s/dendrostep-window" %%f\n' "$quoted"
  } >"$entry"
  echo "Dendrostep is in the applications menu. Keep this folder where it is."
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
