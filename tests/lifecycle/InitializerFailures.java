// One thread runs an initializer while others wait, and a failure stays.
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

public class InitializerFailures {
    static final AtomicInteger RUNS = new AtomicInteger(), SEEN = new AtomicInteger();
    static int raise(RuntimeException e) { throw e; }
    static int recurse() { return recurse() + 1; }

    static class Broken { static int value = raise(new IllegalStateException("first")); }
    static class Heir extends Broken {}
    static class Overflowing { static int value = recurse(); }
    static class Slow {
        static int value;
        static {
            RUNS.incrementAndGet();
            for (int i = 0; i < 1000; i++) Thread.yield();
            value = 1;
        }
    }

    static void attempt(Runnable use) {
        try { use.run(); } catch (Error e) { System.out.println(e + ", with a cause: " + (e.getCause() != null)); }
    }

    public static void main(String[] args) throws Exception {
        attempt(() -> Broken.value++);
        attempt(() -> Broken.value++);
        attempt(() -> new Heir());
        attempt(() -> Overflowing.value++);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) threads.add(new Thread(() -> SEEN.addAndGet(Slow.value)));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(RUNS + " " + SEEN);
    }
}
