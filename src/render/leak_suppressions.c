#include "render/leak_suppressions.h"

#if defined(__SANITIZE_ADDRESS__)
#define FINDS_LEAKS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define FINDS_LEAKS
#endif
#endif

void __lsan_disable(void);
void __lsan_enable(void);

void bw_excuse_leaks(bool excused) {
#ifdef FINDS_LEAKS
    (excused ? __lsan_disable : __lsan_enable)();
#else
    (void)excused;
#endif
}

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
