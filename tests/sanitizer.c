// Lets LeakSanitizer tell our leaks from the system's, in every program that starts SDL or OpenGL.

#define SEEN_BY_LIBRARIES __attribute__((visibility("default")))

SEEN_BY_LIBRARIES int dlclose(void *library);
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): the sanitizer chose the name
SEEN_BY_LIBRARIES const char *__lsan_default_suppressions(void);
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): likewise
SEEN_BY_LIBRARIES const char *__asan_default_options(void);

// The sanitizer guesses the extent of a loaded library's thread storage from its address. Now and
// then it guesses wrongly, and the search for leaks crashes.
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}

// Mesa's driver holds memory in its globals, which would look lost once it was unloaded.
int dlclose(void *library) {
    (void)library;
    return 0;
}

// SDL 2 leaves some of its use of D-Bus unfreed, and Assimp 5.2 the keys of FBX blend shapes.
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus-1.so\nleak:libassimp.so\n";
}
