package java.lang.reflect;

public final class Array {
    private Array() {}

    private static native Object newArray(Class<?> componentType, int length);

    public static Object newInstance(Class<?> componentType, int length) { return newArray(componentType, length); }
}
