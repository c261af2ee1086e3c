#compdef warren
local candidate
local -a candidates described
candidates=(${(f)"$('/usr/local/share/warren/deploy/completion/candidates' \
    ${~words[1]} "${(@)words[2,CURRENT-1]}" "$PREFIX")"})
compset -P 1 '--[a-z-]##='
for candidate in $candidates; do
    case $candidate in
    :files) _files ;;
    :folders) _files -/ ;;
    *) described+=("${candidate/$'\t'/:}") ;;
    esac
done
(( $#described == 0 )) || _describe warren described
