#!/bin/sh
# Runs the specs against the sanitized build in $BOXWOOD_BUILD. A process that reports a fault
# exits with 99, which no spec expects, and a report left by any child fails the run too.
set -eu

work=$BOXWOOD_BUILD/harness
rm -rf "$work"
mkdir -p "$work/bin" "$work/reports"

# Stock Lua needs the sanitizer's runtime before it can load the module. The wrapper takes Lua's
# place on PATH, so that it also serves specs that start Lua themselves.
runtime=$($CC -print-file-name="libclang_rt.asan-$(uname -m).so")
[ -f "$runtime" ] || runtime=$($CC -print-file-name=libasan.so)
$CC -shared -fPIC tools/forget_preload.c -o "$work/forget_preload.so"
cat >"$work/bin/lua5.4" <<END
#!/bin/sh
LD_PRELOAD='$runtime $work/forget_preload.so' exec '$(command -v "$LUA")' "\$@"
END
chmod +x "$work/bin/lua5.4"

shared="exitcode=99:log_path=$work/reports/report"
export ASAN_OPTIONS="$shared:detect_leaks=1:allocator_may_return_null=1"
# Fontconfig's configuration lasts for the process. The command says so itself, but a module cannot.
echo leak:libfontconfig >"$work/excused"
export LSAN_OPTIONS="suppressions=$work/excused:print_suppressions=0"
export UBSAN_OPTIONS="$shared:print_stacktrace=1"
export PATH="$work/bin:$PATH"

status=0
lua5.4 tools/run_specs.lua "$@" || status=$?
if grep -rqE 'ERROR|runtime error' "$work/reports"; then
    cat "$work"/reports/* >&2
    exit 1
fi
exit $status
