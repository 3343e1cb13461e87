#!/bin/sh
# A Tetris Bot Protocol program for tests.
#
# usage: mock_bot.sh LOG ANSWER...
# It writes its process id and all that it hears to LOG. Each "suggest" takes the next ANSWER:
# a line to print, or one of the words below. When they run out it has no move.

log=$1
shift
echo $$ >"$log"
echo '{"type":"info","name":"Mock","version":"1","author":"","features":["unheard_of"]}'
while read -r line; do
    echo "$line" >>"$log"
    case $line in
    *'"type":"rules"'*)
        case $1 in
        refuse) echo '{"type":"error","reason":"unsupported_rules"}' ;;
        *) printf '\r\n{"type":"small_talk"}\r\n{"type":"ready"}\r\n' ;;
        esac
        ;;
    *'"type":"suggest"'*)
        case $1 in
        '') echo '{"type":"suggestion","moves":[]}' ;;
        die) exit 3 ;;
        toil)
            # A process that the bot does not wait for spends a second of CPU time, and stays.
            (sh -c 'ulimit -t 1; while :; do :; done'; echo; exec sleep 60) 2>/dev/null | {
                read -r _
                echo '{"type":"error","reason":"tired"}'
            }
            ;;
        hang) exec sleep 60 ;;
        chatter) exec yes '{"type":"ready"}' ;;
        babble) exec cat /dev/zero ;;
        *) echo "$1" ;;
        esac
        [ $# -gt 0 ] && shift
        ;;
    *'"type":"quit"'*) exit ;;
    esac
done
