# Completes curbline and curbline-cli from their own help, so that it cannot fall behind them.
# shellcheck shell=bash

_curbline() {
    local program=$1 word=$2 before=$3 help=() choices
    [[ $program == *-cli ]] && help=("${COMP_WORDS[1]}")
    if ((${#help[@]} && COMP_CWORD == 1)); then
        choices=$(LC_ALL=C "$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$(LC_ALL=C "$program" "${help[@]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        choices=$(LC_ALL=C "$program" "${help[@]}" --help 2>/dev/null |
            sed -n "s/^  .*$before=\([a-z0-9]*|[a-z0-9|]*\).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _curbline curbline curbline-cli
