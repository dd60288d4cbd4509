#include <jni.h>
#include <pthread.h>

#define JNI(function, ...) (*env)->function(env, __VA_ARGS__)

static JavaVM *vm;
static jclass main_class;

static jint registered(JNIEnv *env, jclass type) { return 42; }

JNIEXPORT jint JNI_OnLoad(JavaVM *loaded_by, void *reserved) {
    JNIEnv *env;
    vm = loaded_by;
    (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    main_class = JNI(NewGlobalRef, JNI(FindClass, "Main"));
    JNINativeMethod method = {"registered", "()I", registered};
    JNI(RegisterNatives, main_class, &method, 1);
    return JNI_VERSION_1_8;
}

JNIEXPORT jdouble Java_Main_mix(JNIEnv *env, jclass type, jint a, jdouble b, jlong c, jfloat d, jbyte e, jint f, jint g,
                                jint h, jchar i) {
    return a + b + c + d + e + f + g + h + i;
}

JNIEXPORT jstring Java_Main_callBack(JNIEnv *env, jobject self, jstring text) {
    const char *bytes = JNI(GetStringUTFChars, text, NULL);
    jstring copy = JNI(NewStringUTF, bytes);
    JNI(ReleaseStringUTFChars, text, bytes);
    jlong field = JNI(GetIntField, self, JNI(GetFieldID, main_class, "field", "I"));
    jmethodID describe = JNI(GetMethodID, main_class, "describe", "(Ljava/lang/String;JD)Ljava/lang/String;");
    return JNI(CallObjectMethod, self, describe, copy, field, 0.5);
}

JNIEXPORT jint Java_Main_sum(JNIEnv *env, jclass type, jintArray values, jobject buffer) {
    jint total = 0, count = JNI(GetArrayLength, values), *elements = JNI(GetPrimitiveArrayCritical, values, NULL);
    while (count--) total += elements[count];
    JNI(ReleasePrimitiveArrayCritical, values, elements, JNI_ABORT);
    *(char *) JNI(GetDirectBufferAddress, buffer) = 7;
    return total;
}

JNIEXPORT jboolean Java_Main_isWeakCleared(JNIEnv *env, jclass type) {
    jobject object = JNI(AllocObject, type);
    jweak weak = JNI(NewWeakGlobalRef, object);
    JNI(DeleteLocalRef, object);
    jclass system = JNI(FindClass, "java/lang/System");
    JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
    return JNI(IsSameObject, weak, NULL);
}

JNIEXPORT void Java_Main_raise(JNIEnv *env, jclass type) {
    JNI(ThrowNew, JNI(FindClass, "java/lang/IllegalStateException"), "from C");
}

static void *visit(void *unused) {
    JNIEnv *env;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "visitor", NULL};
    (*vm)->AttachCurrentThread(vm, (void **) &env, &arguments);
    JNI(CallStaticVoidMethod, main_class, JNI(GetStaticMethodID, main_class, "report", "()V"));
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

JNIEXPORT void Java_Main_onForeignThread(JNIEnv *env, jclass type) {
    pthread_t thread;
    pthread_create(&thread, NULL, visit, NULL);
    pthread_join(thread, NULL);
}
