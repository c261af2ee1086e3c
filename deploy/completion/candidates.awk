# Reads a --help, and prints the candidates for the last of WORDS, each of which ends a line.

function offer(word, meaning) {
    if (index(word, unfinished) == 1 && !(word in offered)) {
        offered[word] = 1
        print word "\t" meaning
    }
}

function offer_paths(placeholder) {
    if (placeholder ~ /^(DIR|SRC|DEST)/) {
        print ":folders"
    } else if (placeholder ~ /^(FILE|WORLD)/) {
        print ":files"
    }
}

function offer_values(option,    name) {
    offer_paths(value_of[option])
    if (option == "--scenario") {
        for (name in scenarios) {
            offer_operands(name, scenarios[name])
        }
    }
}

# A form is such as "flag room ID FLAG on|off": lower case stands for itself.
function offer_operands(form, meaning,    parts, count, i, next_part, choices) {
    gsub(/[][]/, "", form)
    # Of "room ID|player NAME|world KEY", the choice is "room|player|world".
    while (match(form, / [A-Z]+\|[a-z]/)) {
        form = substr(form, 1, RSTART - 1) substr(form, RSTART + RLENGTH - 2)
    }
    count = split(form, parts, " ")
    for (i = 1; i <= operand_count; i++) {
        if (parts[i] ~ /^[a-z]/ && index("|" parts[i] "|", "|" operands[i] "|") == 0) {
            return
        }
    }
    next_part = i > count && parts[count] ~ /\.\.\.$/ ? parts[count] : parts[i]
    offer_paths(next_part)
    if (next_part ~ /^[a-z]/) {
        count = split(next_part, choices, "|")
        for (i = 1; i <= count; i++) {
            offer(choices[i], meaning)
        }
    }
}

# Sorts the finished words into operands and options. Returns an option that awaits its value.
function read_words(    i, awaiting) {
    for (i = 1; i < word_count; i++) {
        if (awaiting != "") {
            awaiting = ""
        } else if (words[i] !~ /^-/) {
            operands[++operand_count] = words[i]
        } else if (words[i] in value_of) {
            awaiting = words[i]
        }
    }
    return awaiting
}

BEGIN {
    word_count = split(ENVIRON["WORDS"], words, "\n") - 1
    unfinished = words[word_count]
}

/^[^ ].*:$/ {
    section = $0
}

/^  [^ ]/ {
    split(substr($0, 3), cells, /  +/)
    term = cells[1]
    if (section == "Usage:") {
        sub(/^[^]]*\]/, "", term)
        forms[term] = ""
    } else if (section == "Commands:") {
        forms[term] = cells[2]
    } else if (section == "Scenarios:") {
        scenarios[term] = cells[2]
    } else if (match(term, /--[a-z-]+/)) {
        option = substr(term, RSTART, RLENGTH)
        options[option] = cells[2]
        if (sub(/^[^=]*=/, "", term)) {
            value_of[option] = term
        }
    }
}

# The meaning of a long command is on the line below it.
/^   / && section == "Commands:" {
    sub(/^ +/, "")
    forms[term] = $0
}

END {
    awaiting = read_words()
    if (awaiting == "" && match(unfinished, /^--[a-z-]+=/)) {
        awaiting = substr(unfinished, 1, RLENGTH - 1)
        unfinished = substr(unfinished, RLENGTH + 1)
    }
    if (awaiting != "") {
        offer_values(awaiting)
    } else if (unfinished ~ /^-/) {
        for (option in options) {
            offer(option, options[option])
        }
    } else {
        for (form in forms) {
            offer_operands(form, forms[form])
        }
    }
}
