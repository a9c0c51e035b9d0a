# This runs before a script that has a pipe. With pipefail, a pipe fails if any of its commands does.
# The rest of this file makes one exception: a writer may be cut off, as `yes` is in `yes | head`.

set -Eeuo pipefail
shopt -s xpg_echo # as in sh, echo expands \n
shopt -s inherit_errexit 2>/dev/null || true # as in sh, -e holds within $(…); bash 3 lacks the option

reweave_note=$PWD/.reweave-cut-off
reweave_excused=

# Most writers that are cut off die of SIGPIPE, with the status 141. Python and R report an ordinary
# error instead, so head leaves a note if a pipe had more lines than it wanted.
head() {
	if [[ -e $reweave_note ]]; then rm "$reweave_note"; fi
	command head "$@" || return
	if [[ -p /dev/stdin && ! -e ${!#} && $* != *-c* ]] && read -rn1; then : >"$reweave_note"; fi
}

# This is called where -e is about to end the shell, with the status, the last command, and its pipe's statuses.
reweave_failed() {
	local last_writer='(0|141)'
	if [[ $2 == head* && -e $reweave_note ]]; then last_writer='[0-9]+'; fi
	if [[ $3 =~ ^((0|141)\ )*$last_writer\ 0$ ]]; then
		if [[ $- == *e* || $reweave_excused ]]; then reweave_excused="$1 $2"; fi
		set +e # from now on, this function does the work of -e
		if ((BASH_SUBSHELL)); then trap 'reweave_ended $? "$BASH_COMMAND"' EXIT; fi
	elif [[ $reweave_excused && "$3 $2" != "$reweave_excused" ]]; then # unless a function passes that status on
		reweave_excused=
		exit "$1"
	fi
}

# A shell whose last pipe was excused has succeeded. At the end of $(…) bash has forgotten the last command.
reweave_ended() {
	if [[ "$1 $2" == "$reweave_excused" || $BASH_SUBSHELL != 0 && $1 == 141 && $reweave_excused ]]; then exit 0; fi
}

trap 'reweave_failed $? "$BASH_COMMAND" "${PIPESTATUS[*]}"' ERR
trap 'reweave_ended $? "$BASH_COMMAND"' EXIT
