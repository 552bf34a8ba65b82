#!/bin/sh
# Puts Property Tycoon in this user's applications menu. The game stays in this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/property-tycoon.svg" "$data/icons/hicolor/scalable/apps/"
# A desktop entry escapes a quoted word once as a word, and once more as a string.
program=$(printf %s "$here/tycoon" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/property-tycoon.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/property-tycoon.desktop"
echo "Property Tycoon is in the menu. To take it out, delete $data/applications/property-tycoon.desktop"
