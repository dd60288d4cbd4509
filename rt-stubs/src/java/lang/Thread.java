package java.lang;

import jdk.internal.util.Unsupported;

public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;
    // Bits of threadStatus, as JVMTI numbers them.
    private static final int ENDED = 0x2, RUNS = 0x4, WAITS = 0x10, WAITS_TIMED = 0x20, BLOCKS = 0x400;
    private static long lastId;
    private static int nextNumber;
    private static volatile UncaughtExceptionHandler defaultHandler;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable thrown);
    }

    // The VM reads and writes these by name. eetop is non-zero while the thread is alive.
    private volatile long eetop;
    private volatile String name;
    private int priority;
    private boolean daemon;
    private volatile boolean interrupted;
    private volatile int threadStatus;
    private final long stackSize;
    private final long tid;
    private ThreadGroup group;

    private Runnable target;
    private ClassLoader contextClassLoader;
    private volatile UncaughtExceptionHandler handler;

    public Thread() { this(null, null, nextName(), 0); }
    public Thread(Runnable target) { this(null, target, nextName(), 0); }
    public Thread(String name) { this(null, null, name, 0); }
    public Thread(Runnable target, String name) { this(null, target, name, 0); }
    public Thread(ThreadGroup group, String name) { this(group, null, name, 0); }
    public Thread(ThreadGroup group, Runnable target) { this(group, target, nextName(), 0); }
    public Thread(ThreadGroup group, Runnable target, String name) { this(group, target, name, 0); }

    public Thread(ThreadGroup group, Runnable target, String name, long stackSize) {
        Thread creator = currentThread();
        this.name = checkName(name);
        this.group = group != null ? group : creator.group;
        this.target = target;
        this.stackSize = stackSize;
        priority = creator.priority;
        daemon = creator.daemon;
        contextClassLoader = creator.contextClassLoader;
        tid = nextId();
    }

    public static native Thread currentThread();
    public static native void yield();
    public static native void sleep(long millis) throws InterruptedException;
    public static native boolean holdsLock(Object object);
    private native void start0();
    private native void interrupt0();

    private static synchronized long nextId() { return ++lastId; }
    private static synchronized String nextName() { return "Thread-" + nextNumber++; }

    private static String checkName(String name) {
        if (name == null) throw new NullPointerException("name cannot be null");
        return name;
    }

    static long roundUp(long millis, int nanos) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (nanos < 0 || nanos > 999_999) throw new IllegalArgumentException("nanosecond timeout value out of range");
        return nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis;
    }

    public static void sleep(long millis, int nanos) throws InterruptedException { sleep(roundUp(millis, nanos)); }
    public static void onSpinWait() {}
    public static void dumpStack() { new Exception("Stack trace").printStackTrace(); }

    public synchronized void start() {
        if (threadStatus != 0) throw new IllegalThreadStateException();
        start0();
    }

    public void run() {
        if (target != null) target.run();
    }

    public final void join() throws InterruptedException { join(0); }

    public final synchronized void join(long millis) throws InterruptedException {
        long start = System.nanoTime();
        for (long left = roundUp(millis, 0); isAlive(); ) {
            wait(left);
            if (millis > 0 && (left = millis - (System.nanoTime() - start) / 1_000_000) <= 0) return;
        }
    }

    public void interrupt() {
        interrupted = true;
        interrupt0();
    }

    public static boolean interrupted() {
        Thread current = currentThread();
        if (!current.interrupted) return false;
        current.interrupted = false;
        return true;
    }

    public boolean isInterrupted() { return interrupted; }
    public final boolean isAlive() { return eetop != 0; }
    public final boolean isDaemon() { return daemon; }
    public final String getName() { return name; }
    public final void setName(String name) { this.name = checkName(name); }
    public final int getPriority() { return priority; }
    public long getId() { return tid; }
    public final ThreadGroup getThreadGroup() { return group; }
    public ClassLoader getContextClassLoader() { return contextClassLoader; }
    public void setContextClassLoader(ClassLoader loader) { contextClassLoader = loader; }
    public UncaughtExceptionHandler getUncaughtExceptionHandler() { return handler != null ? handler : group; }
    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }
    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() { return defaultHandler; }
    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler next) { defaultHandler = next; }

    public String toString() {
        return "Thread[" + name + "," + priority + "," + (group == null ? "" : group.getName()) + "]";
    }

    public final void setDaemon(boolean daemon) {
        if (isAlive()) throw new IllegalThreadStateException();
        this.daemon = daemon;
    }

    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) throw new IllegalArgumentException();
        this.priority = priority;
    }

    public StackTraceElement[] getStackTrace() {
        if (this == currentThread()) return new Exception().getStackTrace();
        if (isAlive()) throw Unsupported.feature("The stack trace of another thread");
        return new StackTraceElement[0];
    }

    public State getState() {
        int status = threadStatus;
        if ((status & RUNS) != 0) return State.RUNNABLE;
        if ((status & BLOCKS) != 0) return State.BLOCKED;
        if ((status & WAITS) != 0) return State.WAITING;
        if ((status & WAITS_TIMED) != 0) return State.TIMED_WAITING;
        return (status & ENDED) != 0 ? State.TERMINATED : status == 0 ? State.NEW : State.RUNNABLE;
    }

    // The VM calls these two as the thread ends.
    private void dispatchUncaughtException(Throwable thrown) {
        getUncaughtExceptionHandler().uncaughtException(this, thrown);
    }

    private void exit() {
        group = null;
        target = null;
        handler = null;
    }
}
