#!/bin/sh
# Runs ccache's preprocessor command with -P, which leaves out the names of files and the numbers
# of lines. A build with debugging information depends on those, so it keeps them.
case " $* " in
  *" -g"*) exec "$@" ;;
  *) exec "$@" -P ;;
esac
