package java.lang.invoke;

/** Only for javac, which names it in invokedynamic call sites. The VM links those itself. */
public final class MethodHandles {
    private MethodHandles() {}

    public static final class Lookup {
        private Lookup() {}
    }
}
