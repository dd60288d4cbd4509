package java.lang.invoke;

import jdk.internal.util.Unsupported;

/** Only for javac, which names it in invokedynamic call sites. The VM links those itself. */
public final class LambdaMetafactory {
    private LambdaMetafactory() {}

    public static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType type,
            MethodType erased, MethodHandle body, MethodType instantiated) {
        throw Unsupported.feature("java.lang.invoke");
    }
}
