package jdk.internal.loader;

public class BuiltinClassLoader extends ClassLoader {
    private final boolean hasClassPath;

    BuiltinClassLoader(String name, ClassLoader parent, boolean hasClassPath) {
        super(name, parent);
        this.hasClassPath = hasClassPath;
    }

    private native Class<?> findClassOnClassPathOrNull(String name);

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = hasClassPath && name.indexOf('/') < 0 ? findClassOnClassPathOrNull(name) : null;
        if (found == null) throw new ClassNotFoundException(name);
        return found;
    }
}
