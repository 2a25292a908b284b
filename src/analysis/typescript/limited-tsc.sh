#!/bin/sh
# The compiler's API starts an executable and takes no limits. The system enforces these even once the worker is gone.
ulimit -t "$GUARD_TSC_CPU_SECONDS" && ulimit -d $((GUARD_TSC_MEMORY_MB * 1024)) && ulimit -c 0 || exit
# The process is short-lived, so it collects garbage only once half its memory is taken.
exec env -i GOGC=off GOMEMLIMIT=$((GUARD_TSC_MEMORY_MB / 2))MiB "$GUARD_TSC_PATH" "$@" 2>/dev/null
