package jdk.internal.loader;

public class BuiltinClassLoader extends ClassLoader {
    BuiltinClassLoader(String name, ClassLoader parent) { super(name, parent); }

    private native Class<?> findClassOnClassPathOrNull(String name);

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = name.indexOf('/') < 0 ? findClassOnClassPathOrNull(name) : null;
        if (found == null) throw new ClassNotFoundException(name);
        return found;
    }
}
