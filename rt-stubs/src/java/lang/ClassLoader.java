package java.lang;

import java.security.ProtectionDomain;
import java.util.Objects;
import jdk.internal.loader.BuiltinClassLoader;
import jdk.internal.loader.ClassLoaders;

@SuppressWarnings("this-escape")
public abstract class ClassLoader {
    private final ClassLoader parent;
    private final String name;
    private final String nameAndId;
    /** Always null, which tells the VM that no loader is parallel capable. */
    private final Object parallelLockMap = null;
    /** Keeps the loader's classes alive as long as it is. */
    private Class<?>[] classes;
    private int classCount;
    private final Object classesLock = new Object();

    protected ClassLoader() { this(null, getSystemClassLoader()); }
    protected ClassLoader(ClassLoader parent) { this(null, parent); }

    protected ClassLoader(String name, ClassLoader parent) {
        if (name != null && name.isEmpty()) throw new IllegalArgumentException("name must be non-empty or null");
        this.parent = parent;
        this.name = name;
        String label = name != null ? "'" + name + "'" : getClass().getName();
        nameAndId = this instanceof BuiltinClassLoader
                ? label
                : label + " @" + Integer.toHexString(System.identityHashCode(this));
    }

    private static native Class<?> defineClass1(ClassLoader loader, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, String source);
    private static native Class<?> findBootstrapClass(String name);
    private native Class<?> findLoadedClass0(String name);

    public static ClassLoader getSystemClassLoader() { return ClassLoaders.appClassLoader(); }
    public static ClassLoader getPlatformClassLoader() { return ClassLoaders.platformClassLoader(); }
    protected static boolean registerAsParallelCapable() { return false; }
    public final ClassLoader getParent() { return parent; }
    public String getName() { return name; }
    public Class<?> loadClass(String name) throws ClassNotFoundException { return loadClass(name, false); }
    protected Class<?> findClass(String name) throws ClassNotFoundException { throw new ClassNotFoundException(name); }
    protected Object getClassLoadingLock(String name) { return this; }
    protected final void resolveClass(Class<?> type) { Objects.requireNonNull(type); }
    protected final Class<?> findLoadedClass(String name) { return isBinaryName(name) ? findLoadedClass0(name) : null; }

    protected final Class<?> findSystemClass(String name) throws ClassNotFoundException {
        return getSystemClassLoader().loadClass(name);
    }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> found = findLoadedClass(name);
            if (found == null) found = askParent(name);
            return found != null ? found : findClass(name);
        }
    }

    private Class<?> askParent(String name) {
        if (parent == null) return isBinaryName(name) ? findBootstrapClass(name) : null;
        try {
            return parent.loadClass(name, false);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    protected final Class<?> defineClass(String name, byte[] bytes, int offset, int length) {
        if (name != null && !isBinaryName(name)) throw new NoClassDefFoundError("IllegalName: " + name);
        if (name != null && name.startsWith("java.")) {
            throw new SecurityException("Prohibited package name: " + name.substring(0, name.lastIndexOf('.')));
        }
        return defineClass1(this, name, bytes, offset, length, null, null);
    }

    private static boolean isBinaryName(String name) {
        return name != null && name.indexOf('/') < 0 && name.indexOf('[') != 0;
    }

    /** The VM calls this for each class that the loader defines. */
    void addClass(Class<?> type) {
        synchronized (classesLock) {
            if (classes == null || classCount == classes.length) {
                Class<?>[] larger = new Class<?>[classCount * 2 + 8];
                if (classes != null) System.arraycopy(classes, 0, larger, 0, classCount);
                classes = larger;
            }
            classes[classCount++] = type;
        }
    }
}
