package java.lang;

public class Runtime {
    private static final Runtime INSTANCE = new Runtime();

    private Runtime() {}

    public native int availableProcessors();
    public native long freeMemory();
    public native long totalMemory();
    public native long maxMemory();
    public native void gc();

    public static Runtime getRuntime() { return INSTANCE; }
    public void exit(int status) { Shutdown.exit(status); }
    public void halt(int status) { Shutdown.halt0(status); }
    public void addShutdownHook(Thread hook) { Shutdown.add(hook); }
    public boolean removeShutdownHook(Thread hook) { return Shutdown.remove(hook); }
}
