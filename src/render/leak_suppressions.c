/* Fontconfig keeps its configuration for the life of the process, linked by offsets that
 * LeakSanitizer cannot follow. Builds without the sanitizer never call these. */
#define SANITIZER_HOOK __attribute__((visibility("default"))) const char *
SANITIZER_HOOK __lsan_default_suppressions(void);
SANITIZER_HOOK __lsan_default_options(void);

SANITIZER_HOOK __lsan_default_suppressions(void) {
    return "leak:libfontconfig\n";
}

SANITIZER_HOOK __lsan_default_options(void) {
    return "print_suppressions=0";
}
