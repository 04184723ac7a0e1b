// Lets LeakSanitizer tell our leaks from the system's, in every program that starts SDL or OpenGL.

#define SEEN_BY_LIBRARIES __attribute__((visibility("default")))

SEEN_BY_LIBRARIES int dlclose(void *library);
// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer chose the name
SEEN_BY_LIBRARIES const char *__lsan_default_suppressions(void);

// Mesa's driver holds memory in its globals, which would look lost once it was unloaded.
int dlclose(void *library) {
    (void)library;
    return 0;
}

// SDL 2 leaves some of its use of D-Bus unfreed.
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\n";
}
