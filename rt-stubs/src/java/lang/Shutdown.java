package java.lang;

import java.util.ArrayList;

final class Shutdown {
    /** Held for the whole shutdown, so that a second {@code exit} waits. */
    private static final Object RUNNING = new Object();
    private static ArrayList<Thread> hooks;
    private static boolean begun;

    private Shutdown() {}

    static native void halt0(int status);

    static synchronized void add(Thread hook) {
        if (begun) throw new IllegalStateException("Shutdown in progress");
        if (hook.isAlive()) throw new IllegalArgumentException("Hook already running");
        if (hooks == null) hooks = new ArrayList<>();
        if (hooks.contains(hook)) throw new IllegalArgumentException("Hook previously registered");
        hooks.add(hook);
    }

    static synchronized boolean remove(Thread hook) {
        if (begun) throw new IllegalStateException("Shutdown in progress");
        return hooks != null && hooks.remove(hook);
    }

    static void exit(int status) {
        synchronized (RUNNING) {
            shutdown();
            halt0(status);
        }
    }

    /** The VM calls this when the last non-daemon thread has ended. */
    static void shutdown() {
        synchronized (RUNNING) {
            if (!begin() || hooks == null) return;
            for (Thread hook : hooks) {
                if (hook.getState() == Thread.State.NEW) hook.start();
            }
            for (Thread hook : hooks) {
                while (hook.isAlive()) {
                    try {
                        hook.join();
                    } catch (InterruptedException ignored) {
                        // Hooks always run to their end.
                    }
                }
            }
        }
    }

    private static synchronized boolean begin() {
        boolean first = !begun;
        begun = true;
        return first;
    }
}
