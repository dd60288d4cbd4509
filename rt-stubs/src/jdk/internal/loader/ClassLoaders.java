package jdk.internal.loader;

public final class ClassLoaders {
    private static final ClassLoader PLATFORM_LOADER = new PlatformClassLoader();
    private static final ClassLoader APP_LOADER = new AppClassLoader(PLATFORM_LOADER);

    private ClassLoaders() {}

    public static ClassLoader platformClassLoader() { return PLATFORM_LOADER; }
    public static ClassLoader appClassLoader() { return APP_LOADER; }

    private static final class PlatformClassLoader extends BuiltinClassLoader {
        PlatformClassLoader() { super("platform", null); }
    }

    private static final class AppClassLoader extends BuiltinClassLoader {
        AppClassLoader(ClassLoader parent) { super("app", parent); }
    }
}
