// No lock of the VM is held while a loader runs, and racing threads get one class.
// timeout: 20
import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;

public class ConcurrentLoaders {
    public static class Base {}
    public static class Derived extends Base {}
    static final String PREFIX = "ConcurrentLoaders$";

    static class Meeting extends ClassLoader {
        static { registerAsParallelCapable(); }
        final Phaser meeting;

        Meeting(Phaser meeting) { super(null); this.meeting = meeting; }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            // Both threads get here while the VM is defining their Derived.
            if (name.endsWith("Base")) meeting.arriveAndAwaitAdvance();
            try (var in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Phaser meeting = new Phaser(2);
        Meeting one = new Meeting(meeting), two = new Meeting(meeting);
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Callable<Class<?>>> loads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Meeting loader = i % 2 == 0 ? one : two;
            loads.add(() -> Class.forName(PREFIX + "Derived", true, loader));
        }
        Set<Class<?>> classes = new HashSet<>();
        for (var load : pool.invokeAll(loads)) classes.add(load.get());
        pool.shutdown();
        System.out.println(classes.size());
        for (var type : classes) System.out.println(type.getClassLoader() == type.getSuperclass().getClassLoader());
    }
}
