// Brackets for the public headers: C linkage under C++, and only what lies between is exported.
#ifndef GORAL_LINKAGE_H
#define GORAL_LINKAGE_H

// Windows has no visibility: there the linker alone chooses what to export, by name.
#if defined(__GNUC__) && !defined(_WIN32)
#define GORAL_EXPORT_BEGIN _Pragma("GCC visibility push(default)")
#define GORAL_EXPORT_END _Pragma("GCC visibility pop")
#else
#define GORAL_EXPORT_BEGIN
#define GORAL_EXPORT_END
#endif

// Has the compiler check a format's arguments.
#if defined(__MINGW32__) && !defined(__clang__)
#define GORAL_PRINTF(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#elif defined(__GNUC__)
#define GORAL_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define GORAL_PRINTF(format_index, first)
#endif

// clang-format off
#ifdef __cplusplus
#define GORAL_BEGIN_DECLARATIONS extern "C" { GORAL_EXPORT_BEGIN
#define GORAL_END_DECLARATIONS GORAL_EXPORT_END }
#else
#define GORAL_BEGIN_DECLARATIONS GORAL_EXPORT_BEGIN
#define GORAL_END_DECLARATIONS GORAL_EXPORT_END
#endif
// clang-format on

#endif
