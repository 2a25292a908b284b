#!/bin/sh
# The compiler's API starts an executable and takes no limits. The system enforces these even once the worker is gone.
# It refuses one that is above a limit already in force, and then that lower limit holds.
exec 2>/dev/null
ulimit -t "$GUARD_TSC_CPU_SECONDS"
ulimit -c 0
# macOS counts reserved address space against this limit, and every process there starts with more than that.
[ "$(uname)" = Darwin ] || ulimit -d $((GUARD_TSC_MEMORY_MB * 1024))
# It collects garbage half as often as Go would, until half its memory is taken.
exec env -i GOGC=200 GOMEMLIMIT=$((GUARD_TSC_MEMORY_MB / 2))MiB "$GUARD_TSC_PATH" "$@"
