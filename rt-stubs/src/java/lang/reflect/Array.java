package java.lang.reflect;

public final class Array {
    private Array() {}

    private static native Object newArray(Class<?> componentType, int length);

    public static Object newInstance(Class<?> componentType, int length) { return newArray(componentType, length); }

    private static native Object multiNewArray(Class<?> componentType, int[] lengths);
    public static native int getLength(Object array);
    public static native Object get(Object array, int index);
    public static native void set(Object array, int index, Object value);

    public static Object newInstance(Class<?> componentType, int... lengths) {
        return multiNewArray(componentType, lengths);
    }
}
