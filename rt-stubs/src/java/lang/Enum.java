package java.lang;

import java.io.Serializable;

@SuppressWarnings({"serial", "unchecked"})
public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;
    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        if (!type.isEnum()) throw new IllegalArgumentException(type.getName() + " is not an enum class");
        if (name == null) throw new NullPointerException("Name is null");
        for (T constant : type.sharedEnumConstants()) {
            if (constant.name().equals(name)) return constant;
        }
        throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
    }

    public final String name() { return name; }
    public final int ordinal() { return ordinal; }
    public String toString() { return name; }
    public final boolean equals(Object other) { return this == other; }
    public final int hashCode() { return super.hashCode(); }
    protected final Object clone() throws CloneNotSupportedException { throw new CloneNotSupportedException(); }

    public final int compareTo(E other) {
        if (getDeclaringClass() != other.getDeclaringClass()) throw new ClassCastException();
        return ordinal - other.ordinal();
    }

    public final Class<E> getDeclaringClass() {
        Class<?> parent = getClass().getSuperclass();
        return (Class<E>) (parent == Enum.class ? getClass() : parent);
    }
}
