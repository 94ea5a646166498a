# shellcheck shell=bash
# Turns a page's examples into files. Each starts with a comment that names its file.

script_fence='^ *```(gdscript|gd|csharp|cs|c#) *$'

# extract_examples PAGE DIR
extract_examples() {
  awk -v fence="$script_fence" -v folder="$2" '
    function refuse(why) { print FILENAME ":" FNR ": " why; failed = 1; exit }
    !inside && tolower($0) ~ fence {
      if ($1 != "```gdscript" && $1 != "```csharp") refuse("call the language gdscript or csharp.")
      inside = 1; file = ""; indent = index($0, "`"); next
    }
    !inside { next }
    /^ *``` *$/ { inside = 0; next }
    /^ *```/ { refuse("close the example before this one.") }
    file == "" {
      if ($0 !~ /^ *(#|\/\/) [A-Za-z0-9_\/]+\.(gd|cs)([ ,:]|$)/) refuse("start the example with a comment that names its file.")
      file = $2; sub(/[,:]$/, "", file)
      if (seen[file]++) refuse("this page already has a " file ".")
      file = folder "/" file
      if ($2 ~ /\//) system("mkdir -p \"$(dirname \"" file "\")\"")
    }
    { print substr($0, indent) > file }
    END { exit failed }' "$1"
}

# fenced LANGUAGE PAGE: prints the page's blocks in that language.
fenced() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p;}" "$2"; }
