// An instance keeps its class and loader alive; without one, they are unloaded.
// lint: off
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;

public class LoaderLifetime {
    public static class Guest { static final byte[] STATE = new byte[1000]; public Guest() {} }
    public static class Finalized { public Finalized() {} @Override protected void finalize() { Thread.yield(); } }
    static class Host extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }
    static Object instance;

    static WeakReference<Object> instantiate(Class<?> type) throws Exception {
        instance = type.getConstructor().newInstance();
        return new WeakReference<>(type);
    }

    static void watch(WeakReference<Object> type) {
        long unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        System.gc();
        System.out.print("kept " + !type.refersTo(null));
        instance = null;
        System.gc();
        System.out.println(", freed " + (type.refersTo(null) && ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() > unloaded));
    }

    // The first finalizable object starts the finalizer's thread.
    static WeakReference<Object> finalizeInContext() throws Exception {
        Host host = new Host();
        Thread.currentThread().setContextClassLoader(host);
        host.define(LoaderLifetime.class.getResourceAsStream("LoaderLifetime$Finalized.class").readAllBytes()).getConstructor().newInstance();
        Thread.currentThread().setContextClassLoader(null);
        return new WeakReference<>(host);
    }

    public static void main(String[] args) throws Exception {
        for (var host = finalizeInContext(); !host.refersTo(null); Thread.sleep(5)) System.gc();
        byte[] bytes = LoaderLifetime.class.getResourceAsStream("LoaderLifetime$Guest.class").readAllBytes();
        watch(instantiate(new Host().define(bytes)));
        watch(instantiate(MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass()));
    }
}
