# Turns the output of `warren COMMAND --help`, for any number of commands, into roff.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    gsub(/…/, "...", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

$0 == "Usage:" {
    getline
    print ".SS " escaped(substr($0, 3))
    in_paragraph = 0
    next
}

# Every command has the same, which the page gives once.
$0 == "Help Options:" {
    getline
    next
}

$0 == "" || $0 == "Application Options:" {
    in_paragraph = 0
    next
}

# A row of a table: a term, then two spaces or a line's end, then its meaning.
/^  [^ ]/ {
    row = substr($0, 3)
    gap = index(row "  ", "  ")
    print ".TP"
    print "\\fB" escaped(substr(row, 1, gap - 1)) "\\fR"
    $0 = substr(row, gap)
}

/^ / {
    sub(/^ +/, "")
    print escaped($0)
    next
}

$0 != "" {
    if (!in_paragraph) {
        print ".PP"
    }
    in_paragraph = 1
    print escaped($0)
}
