# A cycle through a monitor, a lock or a join is reported once, and SIGQUIT shows the locks and the waits.
cat > Main.java <<'J'
public class Main {
    static final Object LOCK = new Object();
    static volatile boolean isLocked, isInitializing, isParking;
    static final java.util.concurrent.locks.Lock OWNABLE = new java.util.concurrent.locks.ReentrantLock();
    public static void main(String[] args) {
        new Thread(() -> { synchronized (LOCK) { isLocked = true; while (!isInitializing); new Locking(); } }, "holder").start();
        new Thread(() -> new Joining(), "joiner").start();
        new Thread(() -> { OWNABLE.lock(); new Thread(() -> new Parking(), "parker").start(); while (!isParking); new Parking(); }, "owner").start();
        while (!isLocked);
        new Locking();
    }
}
class Locking { static { Main.isInitializing = true; synchronized (Main.LOCK) {} } }
class Parking { static { Main.isParking = true; Main.OWNABLE.lock(); } }
class Joining {
    static {
        Thread worker = new Thread(() -> {}, "worker");
        worker.start();
        try { worker.join(); } catch (InterruptedException e) { throw new AssertionError(e); }
    }
}
J
"$JAVAC" -d out Main.java
touch dump report
"$RJVM" -cp out Main > dump 2> report &
trap 'kill -KILL $!' EXIT
until [ "$(grep -c 'To avoid it' report)" = 3 ]; do sleep 0.05; done
kill -QUIT $!
until grep -q 'Found one' dump; do sleep 0.05; done
grep '^"' report | sort
grep -E '^.- .*(initializing|a java.lang.Object)|BLOCKED|Found one' dump | sed -E 's/<0x[0-9a-f]+> //' | sort
