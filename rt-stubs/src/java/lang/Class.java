package java.lang;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Objects;
import jdk.internal.reflect.Reflection;

@SuppressWarnings({"serial", "unchecked"})
public final class Class<T> implements Serializable {
    private static final int SYNTHETIC = 0x1000, ANNOTATION = 0x2000, ENUM = 0x4000;

    // The VM makes every instance and sets the first three fields.
    private ClassLoader classLoader;
    private Class<?> componentType;
    private String name;
    private volatile T[] enumConstants;

    private Class() {}

    static native Class<?> getPrimitiveClass(String name);
    private static native Class<?> forName0(String name, boolean initialize, ClassLoader loader, Class<?> caller)
            throws ClassNotFoundException;
    private static native boolean desiredAssertionStatus0(Class<?> type);
    private native String initClassName();
    private native Class<?>[] getInterfaces0();
    private native Class<?> getDeclaringClass0();
    private native Object[] getEnclosingMethod0();
    private native String getSimpleBinaryName0();
    /** Calls this enum's static {@code values()}; the JDK uses reflection, which this runtime lacks. */
    private native Object[] callEnumValues();
    public native boolean isInstance(Object object);
    public native boolean isAssignableFrom(Class<?> other);
    public native boolean isInterface();
    public native boolean isPrimitive();
    public native boolean isHidden();
    public native int getModifiers();
    public native Class<? super T> getSuperclass();

    public static Class<?> forName(String name) throws ClassNotFoundException {
        Class<?> caller = Reflection.getCallerClass();
        ClassLoader loader = caller == null ? ClassLoader.getSystemClassLoader() : caller.classLoader;
        return forName0(Objects.requireNonNull(name), true, loader, caller);
    }

    public static Class<?> forName(String name, boolean initialize, ClassLoader loader) throws ClassNotFoundException {
        return forName0(Objects.requireNonNull(name), initialize, loader, null);
    }

    public String getName() { return name != null ? name : initClassName(); }
    public String getTypeName() { return isArray() ? componentType.getTypeName() + "[]" : getName(); }
    public ClassLoader getClassLoader() { return classLoader; }
    public Class<?> getComponentType() { return componentType; }
    public Class<?> componentType() { return componentType; }
    public Class<?>[] getInterfaces() { return getInterfaces0(); }
    public Class<?> getDeclaringClass() { return getDeclaringClass0(); }
    public boolean isArray() { return componentType != null; }
    public boolean isEnum() { return (getModifiers() & ENUM) != 0 && getSuperclass() == Enum.class; }
    public boolean isRecord() { return getSuperclass() == Record.class; }
    public boolean isSynthetic() { return (getModifiers() & SYNTHETIC) != 0; }
    public boolean isAnnotation() { return (getModifiers() & ANNOTATION) != 0; }
    public boolean isAnonymousClass() { return isInMethod() && getSimpleBinaryName0() == null; }
    public boolean isLocalClass() { return isInMethod() && getSimpleBinaryName0() != null; }
    public boolean isMemberClass() { return !isInMethod() && getDeclaringClass0() != null; }
    public boolean desiredAssertionStatus() { return desiredAssertionStatus0(this); }
    public String toString() { return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName(); }
    private boolean isInMethod() { return getEnclosingMethod0() != null; }

    public Class<?> getEnclosingClass() {
        Object[] method = getEnclosingMethod0();
        return method != null ? (Class<?>) method[0] : getDeclaringClass0();
    }

    public String getSimpleName() {
        if (isArray()) return componentType.getSimpleName() + "[]";
        if (getEnclosingClass() == null) return getName().substring(getName().lastIndexOf('.') + 1);
        return Objects.toString(getSimpleBinaryName0(), "");
    }

    public String getCanonicalName() {
        if (isHidden() || isInMethod()) return null;
        Class<?> outer = isArray() ? componentType : getDeclaringClass0();
        if (outer == null) return getName();
        String prefix = outer.getCanonicalName();
        return prefix == null ? null : prefix + (isArray() ? "[]" : "." + getSimpleName());
    }

    public String getPackageName() {
        if (isArray()) return componentType.getPackageName();
        return isPrimitive() ? "java.lang" : getName().substring(0, Math.max(getName().lastIndexOf('.'), 0));
    }

    public T cast(Object object) {
        if (object == null || isInstance(object)) return (T) object;
        throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
    }

    public <U> Class<? extends U> asSubclass(Class<U> parent) {
        if (parent.isAssignableFrom(this)) return (Class<? extends U>) this;
        throw new ClassCastException(toString());
    }

    public T[] getEnumConstants() { return isEnum() ? sharedEnumConstants().clone() : null; }

    T[] sharedEnumConstants() {
        if (enumConstants == null) enumConstants = (T[]) callEnumValues();
        return enumConstants;
    }

    private native Class<?>[] getDeclaredClasses0();
    private native Class<?> getNestHost0();
    private native Class<?>[] getNestMembers0();
    private native Class<?>[] getPermittedSubclasses0();
    public Class<?>[] getDeclaredClasses() { return getDeclaredClasses0(); }
    public Class<?> getNestHost() { return isDeclared() ? getNestHost0() : this; }
    public Class<?>[] getNestMembers() { return isDeclared() ? getNestMembers0() : new Class<?>[] {this}; }
    public boolean isNestmateOf(Class<?> other) { return getNestHost() == other.getNestHost(); }
    public Class<?>[] getPermittedSubclasses() { return isDeclared() ? getPermittedSubclasses0() : null; }
    public boolean isSealed() { return getPermittedSubclasses() != null; }
    public Class<?> arrayType() { return Array.newInstance(this, 0).getClass(); }
    private boolean isDeclared() { return !isPrimitive() && !isArray(); }
}
