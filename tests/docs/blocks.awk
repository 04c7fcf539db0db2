# Writes each example of a Markdown or mdoc page to a file in `folder`, named after the line it starts on.
# NNNNN.session is a block whose first line is a "$ command"; NNNNN.c is a block that holds a main().

function finish(    file) {
    if (text ~ /^\$ /)
        file = sprintf("%s/%05d.session", folder, start)
    else if (text ~ /int main\(/)
        file = sprintf("%s/%05d.c", folder, start)
    if (file) {
        printf "%s", text >file
        close(file)
    }
    start = 0
}

function from_roff(line) {
    gsub(/\\&/, "", line)
    gsub(/\\-/, "-", line)
    gsub(/\\\(aq/, "'", line)
    gsub(/\\\(dq/, "\"", line)
    gsub(/\\\(ga/, "`", line)
    gsub(/\\\(ha/, "^", line)
    gsub(/\\\(ti/, "~", line)
    gsub(/\\e/, "\\", line)
    return line
}

start && /^(```|\.Ed)/ { finish(); next }
start { text = text (roff ? from_roff($0) : $0) "\n"; next }
/^(```|\.Bd -literal)/ { start = NR; text = ""; roff = /^\./; next }

# An example in any other form would go untested.
/^ *\$ / { printf "%s:%d: a command outside a block\n", FILENAME, NR; strays++ }
END { exit strays > 0 }
