/** A superclass whose initializer makes a subclass, and two threads that each start at one end. */
public class Deadlock {
    static final Thread WORKER = new Worker();

    public static void main(String[] args) {
        WORKER.setDaemon(true);
        new Timeout().start();
        new Shape();
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}

class Shape {
    static {
        Deadlock.WORKER.start();
        Deadlock.pause(500);
    }

    static final Shape UNIT = new Circle();
}

class Circle extends Shape {}

class Worker extends Thread {
    Worker() { super("worker"); }
    @Override public void run() { new Circle(); }
}

/** Without this the program would never end. */
class Timeout extends Thread {
    @Override public void run() {
        Deadlock.pause(2000);
        System.exit(1);
    }
}
