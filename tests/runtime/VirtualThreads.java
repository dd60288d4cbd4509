// Virtual threads behave as specified, although each has an OS thread.
// jdk: 21
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

public class VirtualThreads {
    public static void main(String[] args) throws Exception {
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            var tasks = IntStream.range(0, 200).<Callable<Integer>>mapToObj(i -> () -> {
                Thread.sleep(Duration.ofMillis(1));
                return Thread.currentThread().isVirtual() ? i : 0;
            });
            System.out.println(executor.invokeAll(tasks.toList()).stream().mapToInt(Future::resultNow).sum());
        }
        Thread parked = Thread.ofVirtual().name("parked").start(() -> {
            while (!Thread.currentThread().isInterrupted()) LockSupport.park();
        });
        while (parked.getState() != Thread.State.WAITING) Thread.yield();
        System.out.println(parked.isDaemon() + " " + (parked.getStackTrace().length > 0) + " " + Thread.getAllStackTraces().containsKey(parked));
        System.out.println(ManagementFactory.getThreadMXBean().getThreadInfo(parked.threadId()));
        parked.interrupt();
        System.out.println(parked.join(Duration.ofSeconds(30)) + " " + parked.getState());
    }
}
