// Threads link, optimize and leave the same fresh code at once, overflow their stacks in it, and then let it be unloaded.
// stress: off
import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.IntUnaryOperator;

public class RacingTiers {
    public static class Work implements IntUnaryOperator {
        static final String TEXT = String.valueOf(123456789);

        int step(int x) { return x + Integer.bitCount(x); }

        static synchronized int descend(Work work, int depth) { return descend(work, work.step(depth)) + 1; }

        @Override
        public int applyAsInt(int turns) {
            Work late = new Work() { @Override int step(int x) { return x ^ TEXT.charAt(x & 7); } };
            int sum = 0;
            for (int turn = 0; turn < turns; turn++) {
                sum += (turn > 2000 ? late : this).step(turn);
                if (turn > 3000 && turn % 3 == 0) sum += ("n" + turn).hashCode();
            }
            try {
                return descend(late, 0);
            } catch (StackOverflowError e) {
                return Thread.holdsLock(Work.class) ? 0 : sum;
            }
        }
    }

    static class Fresh extends ClassLoader {
        Fresh() { super(null); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (var in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static WeakReference<Object> race(ExecutorService pool, Set<Integer> results) throws Exception {
        Fresh loader = new Fresh();
        var work = (IntUnaryOperator) loader.loadClass("RacingTiers$Work").getConstructor().newInstance();
        Callable<Integer> task = () -> work.applyAsInt(6000);
        for (Future<Integer> result : pool.invokeAll(Collections.nCopies(4, task))) results.add(result.get());
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        Set<Integer> results = new TreeSet<>();
        List<WeakReference<Object>> loaders = new ArrayList<>();
        for (int round = 0; round < Integer.getInteger("rounds", 100); round++) {
            loaders.add(race(pool, results));
            if (round % 10 == 0) System.gc();
        }
        pool.shutdown();
        System.gc();
        System.out.println(results + " " + (loaders.stream().filter(loader -> loader.get() != null).count() < 10));
    }
}
