/* The formatted output that the JDK's libraries take from libjvm.so. Stable Rust cannot define variadic functions. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

/* Unlike vsnprintf, gives -1 when the text was cut short. */
int jio_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
    if ((intptr_t) size <= 0) return -1;
    int length = vsnprintf(buffer, size, format, arguments);
    return length >= 0 && (size_t) length < size ? length : -1;
}

int jio_vfprintf(FILE *file, const char *format, va_list arguments) {
    return vfprintf(file, format, arguments);
}

#define FORWARD(call)            \
    va_list arguments;           \
    va_start(arguments, format); \
    int length = call;           \
    va_end(arguments);           \
    return length;

int jio_snprintf(char *buffer, size_t size, const char *format, ...) {
    FORWARD(jio_vsnprintf(buffer, size, format, arguments))
}

int jio_fprintf(FILE *file, const char *format, ...) {
    FORWARD(vfprintf(file, format, arguments))
}

int jio_printf(const char *format, ...) {
    FORWARD(vprintf(format, arguments))
}
