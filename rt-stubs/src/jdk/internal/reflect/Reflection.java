package jdk.internal.reflect;

public final class Reflection {
    private Reflection() {}

    /** The class of the method that called this method's caller. */
    public static native Class<?> getCallerClass();
}
