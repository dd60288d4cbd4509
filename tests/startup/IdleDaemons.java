// The daemons that serve references are alive from the start, and do their work at the first collection.
import java.lang.ref.*;

public class IdleDaemons {
    public static void main(String[] args) throws Exception {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("Reference Handler")) System.out.println(thread.isAlive() + " " + thread.isDaemon());
        }
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> reference = new WeakReference<>(new Object(), queue);
        System.gc();
        System.out.println(queue.remove() == reference);

        // A thread is alive, and can be interrupted, before it has first been scheduled.
        for (int round = 0; round < 100; round++) {
            Thread sleeper = new Thread(() -> {
                while (!Thread.interrupted()) java.util.concurrent.locks.LockSupport.park();
            });
            sleeper.start();
            if (!sleeper.isAlive()) System.out.println("not alive");
            sleeper.interrupt();
            sleeper.join();
        }
    }
}
