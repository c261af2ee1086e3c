# shellcheck shell=bash
# Completion for warren in bash, with the bash-completion package.
_warren() {
    # shellcheck disable=SC2034 # _init_completion sets them all.
    local cur prev words cword split candidate
    _init_completion -s -n : || return
    while IFS=$'\t' read -r candidate _; do
        case $candidate in
        :files) _filedir ;;
        :folders) _filedir -d ;;
        *) COMPREPLY+=("$candidate") ;;
        esac
    done < <('/usr/local/share/warren/deploy/completion/candidates' "${words[0]/#\~/$HOME}" \
        "${words[@]:1:cword}")
}
complete -F _warren warren
