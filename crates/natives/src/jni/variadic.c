/* JNI's variadic functions, which stable Rust cannot define. Each passes on to its `va_list` twin in the table. */
#include <stdarg.h>
#include <stdint.h>

/* Fills both result registers, so one function serves every result type. */
typedef struct { uint64_t integer; double floating; } Any;
typedef void (***Env)(void);

enum { NEW_OBJECT_V = 29, CALL_V = 35, CALL_NONVIRTUAL_V = 65, CALL_STATIC_V = 115 };

#define FORWARD(call)             \
    va_list arguments;            \
    va_start(arguments, method);  \
    Any result = call;            \
    va_end(arguments);            \
    return result;

#define ON_ONE_TARGET(name, twin)                                                                   \
    Any name(Env env, void *target, void *method, ...) {                                            \
        FORWARD(((Any (*)(Env, void *, void *, va_list)) (*env)[twin])(env, target, method, arguments)) \
    }

ON_ONE_TARGET(rjvm_jni_new_object, NEW_OBJECT_V)
ON_ONE_TARGET(rjvm_jni_call, CALL_V)
ON_ONE_TARGET(rjvm_jni_call_static, CALL_STATIC_V)

Any rjvm_jni_call_nonvirtual(Env env, void *object, void *class, void *method, ...) {
    typedef Any (*Twin)(Env, void *, void *, void *, va_list);
    FORWARD(((Twin) (*env)[CALL_NONVIRTUAL_V])(env, object, class, method, arguments))
}
