# Completion of the boxwood command for bash. Where this offers nothing, bash offers files.

_boxwood() {
    local word=$2 previous=$3 earlier reply offer=()
    local options='-o --output --frames --input --state --seed --mods --strict --time-limit
        --memory-limit --trust -h --help'
    COMPREPLY=()
    for earlier in "${COMP_WORDS[@]:0:COMP_CWORD}"; do
        [[ $earlier == -- ]] && return
    done
    [[ ${COMP_WORDS[1]} == view ]] && options+=' --record'
    # Bash splits --name=VALUE at the sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    if ((COMP_CWORD == 1)); then
        offer=(-W 'run view new --help --version')
    elif [[ ${COMP_WORDS[1]} == new ]]; then
        offer=(-W '-h --help')
        if [[ $word != -* ]]; then
            ((COMP_CWORD == 2)) && offer=(-d) || offer=(-W '')
        fi
    else
        case $previous in
        -o | --output | --input | --record | --state) return ;;
        --mods) offer=(-d) ;;
        --frames | --seed) offer=(-W '') ;;
        --time-limit | --memory-limit) offer=(-W none) ;;
        *)
            [[ $word == -* ]] || return 0
            offer=(-W "$options")
            ;;
        esac
    fi
    compopt +o default 2>/dev/null
    while IFS= read -r reply; do
        [[ -z $reply ]] || COMPREPLY+=("$reply")
    done <<<"$(compgen "${offer[@]}" -- "$word")"
}

complete -o default -o filenames -F _boxwood boxwood
