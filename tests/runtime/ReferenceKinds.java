// Each kind of reference is cleared and queued when its time comes.
// flags: -Xmx32m
// lint: off
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.Semaphore;

public class ReferenceKinds {
    static final Semaphore DONE = new Semaphore(0);
    static ReferenceKinds revived;

    @Override protected void finalize() {
        revived = this;
        DONE.release();
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object strong = new Object();
        int hash = strong.hashCode();
        var held = new WeakReference<>(strong);
        var weak = new WeakReference<>(new Object(), queue);
        var phantom = new PhantomReference<>(new Object(), queue);
        var soft = new SoftReference<>(new byte[1 << 20]);
        var interned = new WeakReference<>(("no literal " + args.length).intern());
        new ReferenceKinds();
        Cleaner.create().register(new Object(), DONE::release);
        System.gc();
        DONE.acquire(2);
        System.out.println(Set.of(queue.remove(), queue.remove()).equals(Set.of(weak, phantom)));
        System.out.println((held.get() == strong) + " " + (strong.hashCode() == hash) + " " + interned.get() + " " + (revived != null));
        try {
            for (List<long[]> hoard = new ArrayList<>(); ; ) hoard.add(new long[1 << 17]);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage() + " " + soft.get());
        }
    }
}
