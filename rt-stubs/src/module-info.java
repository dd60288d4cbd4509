module java.base {
    exports java.io;
    exports java.lang;
    exports java.lang.annotation;
    exports java.lang.invoke;
    exports java.lang.reflect;
    exports java.security;
    exports java.util;
    exports java.util.concurrent;
    exports java.util.function;
}
