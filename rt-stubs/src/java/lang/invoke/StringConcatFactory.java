package java.lang.invoke;

import jdk.internal.util.Unsupported;

/** Only for javac, which names it in invokedynamic call sites. The VM links those itself. */
public final class StringConcatFactory {
    private StringConcatFactory() {}

    public static CallSite makeConcatWithConstants(MethodHandles.Lookup caller, String name, MethodType type,
            String recipe, Object... constants) {
        throw Unsupported.feature("java.lang.invoke");
    }
}
