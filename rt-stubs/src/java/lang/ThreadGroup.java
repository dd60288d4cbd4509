package java.lang;

import java.util.Objects;

public class ThreadGroup implements Thread.UncaughtExceptionHandler {
    private final ThreadGroup parent;
    private final String name;

    // The VM makes the "system" and "main" groups with the private constructors.
    private ThreadGroup() { this(null, null, "system"); }

    private ThreadGroup(Void unused, ThreadGroup parent, String name) {
        this.parent = parent;
        this.name = name;
    }

    public ThreadGroup(String name) { this(Thread.currentThread().getThreadGroup(), name); }
    public ThreadGroup(ThreadGroup parent, String name) { this(null, Objects.requireNonNull(parent), name); }

    public final String getName() { return name; }
    public final ThreadGroup getParent() { return parent; }
    public String toString() { return getClass().getName() + "[name=" + name + ",maxpri=10]"; }

    public void uncaughtException(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler next = parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
        if (next != null) {
            next.uncaughtException(thread, thrown);
        } else {
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            thrown.printStackTrace(System.err);
        }
    }
}
