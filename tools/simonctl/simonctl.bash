# shellcheck shell=bash
# Completion for simonctl and simond. The candidates come from each program's own --help.

_simon_cabinet() {
	local word=${COMP_WORDS[COMP_CWORD]} words

	case ${COMP_WORDS[COMP_CWORD - 1]} in
	--config | --socket | --state | restore) return ;;
	game | --game) words=$("$1" --help | sed -n 's/^Games: //p') ;;
	service) words="on off" ;;
	stats) words=clear ;;
	*) words=$("$1" --help | grep -oE -- '--[a-z]+|^  [a-z]+') ;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _simon_cabinet simonctl simond
