# Fills a template of packaging/ from the table of options in C: @NAME@ becomes text[NAME].
# Usage: awk -f describe_flags.awk src/host/options.c TEMPLATE

function add(name, separator, piece) {
    text[name] = text[name] (text[name] == "" ? "" : separator) piece
}

# In single quotes, for any of the shells.
function quoted(words,    count, part, i) {
    count = split(words, part, "'")
    for (i = 2; i <= count; i++)
        part[1] = part[1] "'\\''" part[i]
    return "'" part[1] "'"
}

function add_to_man(    entry, sentence) {
    sentence = toupper(substr(help, 1, 1)) substr(help, 2) trait_help[trait]
    sentence = sentence (commands ~ /run/ ? "" : " (" commands " only)") "."
    entry = ".TP\n" (value ? ".BI" : ".B") " \"" (short ? short ", " : "") long
    entry = entry (value ? " \" " value : "\"") "\n" sentence (more ? "\n" more : "")
    gsub(/-/, "\\\\&", entry)
    add("man", "\n", entry)
}

function add_to_bash(    action, i) {
    for (i in command)
        add(command[i] "_names", " ", (short ? short " " : "") long)
    action = value == "DIR" ? "offer=(-d)" : "offer=(-W '" word "')"
    if (value)
        add("bash", "\n", "        " (short ? short " | " : "") long ") " \
            (value == "FILE" ? "return" : action) " ;;")
}

function add_to_zsh(    names, action, i) {
    names = long (value ? "=" : "")
    if (short)
        names = "{" short (value ? "+" : "") "," names "}"
    action = value == "FILE" ? "_files" : value == "DIR" ? "_files -/" : word ? "(" word ")" : " "
    for (i in command)
        add("zsh_" command[i], "\n", "  " (trait == "REPEATS" ? "'*'" : "") names \
            quoted("[" help "]" (value ? ":" value ":" action : "")))
}

function add_to_fish(    offer, takers) {
    offer = value == "DIR" ? "'(__fish_complete_directories)'" : word
    takers = commands
    gsub(/,/, "", takers)
    add("fish", "\n", "complete -c boxwood -n '__fish_seen_subcommand_from " takers "'" \
        (short ? " -s " substr(short, 2) : "") " -l " substr(long, 3) \
        (value == "FILE" ? " -r" : value ? " -x" : "") (offer ? " -a " offer : "") " -d " quoted(help))
}

function read_row(    part) {
    gsub(/" +"/, "", row) # a long literal comes in pieces
    if (split(row, part, "\"") != 13) {
        print FILENAME ":" FNR ": this option does not have six strings" > "/dev/stderr"
        exit 1
    }
    short = part[2]; long = part[4]; value = part[6]; trait = part[7]
    commands = part[8]; help = part[10]; more = part[12]
    gsub(/[ ,]/, "", trait)
    split(commands, command, ", ")
    word = trait == "LIMIT" ? "none" : ""
    add_to_man(); add_to_bash(); add_to_zsh(); add_to_fish()
    row = ""
}

FILENAME == ARGV[1] {
    if (/^};/)
        in_table = 0
    if (in_table)
        row = row $0
    if (in_table && /},$/)
        read_row()
    if (/ OPTIONS\[\] = /)
        in_table = 1
    if (/^ +\[[A-Z_]+\] = "/ && split($0, piece, /[]["]/))
        trait_help[piece[2]] = piece[4]
    next
}

match($0, /@[a-z_]+@/) {
    $0 = substr($0, 1, RSTART - 1) text[substr($0, RSTART + 1, RLENGTH - 2)] substr($0, RSTART + RLENGTH)
}

{ print }
