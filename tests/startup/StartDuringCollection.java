// A thread that is started just as another asks for a collection still finds its own object.
// flags: -Xmx16m
// stress: off
public class StartDuringCollection {
    static volatile boolean done;
    static volatile Object garbage;

    public static void main(String[] args) throws Exception {
        Thread allocator = new Thread(() -> {
            while (!done) garbage = new int[4096];
        });
        allocator.start();
        int[] ran = new int[1];
        for (int round = 0; round < 3000; round++) {
            Thread worker = new Thread(() -> ran[0]++);
            worker.start();
            worker.join();
        }
        done = true;
        System.out.println(ran[0]);
    }
}
