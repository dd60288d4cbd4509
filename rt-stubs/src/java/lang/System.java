package java.lang;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.util.SystemProps;

public final class System {
    // Final in the JDK, which sets them through natives. Compiled code reads them the same either way.
    public static InputStream in;
    public static PrintStream out;
    public static PrintStream err;
    private static Map<String, String> properties;

    private System() {}

    public static native void arraycopy(Object from, int fromIndex, Object to, int toIndex, int length);
    public static native int identityHashCode(Object object);
    public static native long currentTimeMillis();
    public static native long nanoTime();

    private static void initPhase1() {
        in = new FileInputStream(FileDescriptor.in);
        out = new PrintStream(new FileOutputStream(FileDescriptor.out));
        err = new PrintStream(new FileOutputStream(FileDescriptor.err));
    }

    /** The JDK starts its module system here; this runtime has none. */
    private static int initPhase2(boolean printToStderr, boolean printStackTrace) { return 0; }

    private static void initPhase3() { Thread.currentThread().setContextClassLoader(ClassLoaders.appClassLoader()); }

    public static void setIn(InputStream stream) { in = stream; }
    public static void setOut(PrintStream stream) { out = stream; }
    public static void setErr(PrintStream stream) { err = stream; }
    public static String lineSeparator() { return "\n"; }
    public static void exit(int status) { Shutdown.exit(status); }
    public static void gc() { Runtime.getRuntime().gc(); }
    public static String getProperty(String key) { return getProperty(key, null); }

    public static synchronized String getProperty(String key, String fallback) {
        return propertiesFor(key).getOrDefault(key, fallback);
    }

    public static synchronized String setProperty(String key, String value) {
        return propertiesFor(key).put(key, Objects.requireNonNull(value));
    }

    public static synchronized String clearProperty(String key) { return propertiesFor(key).remove(key); }

    private static Map<String, String> propertiesFor(String key) {
        if (key == null) throw new NullPointerException("key can't be null");
        if (key.isEmpty()) throw new IllegalArgumentException("key can't be empty");
        if (properties == null) properties = SystemProps.initProperties();
        return properties;
    }
}
