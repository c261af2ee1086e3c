# Completion for warren in fish.
function __warren_candidates
    set -l unfinished (commandline -ct)
    set -l option (string match -r -- '^--[a-z-]+=' "$unfinished")
    set -l value (string replace -r -- '^--[a-z-]+=' '' "$unfinished")
    set -l helper '/usr/local/share/warren/deploy/completion/candidates'
    for candidate in ($helper (commandline -opc) "$unfinished")
        switch $candidate
            case :files
                printf '%s\n' "$option"(__fish_complete_path "$value")
            case :folders
                printf '%s\n' "$option"(__fish_complete_directories "$value")
            case '*'
                printf '%s\n' "$option$candidate"
        end
    end
end
complete -c warren -f -a '(__warren_candidates)'
