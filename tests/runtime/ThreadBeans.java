// What the thread bean says of deadlocks, locks and the use of resources.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadBeans {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
    static final class Left { synchronized void enter() {} }
    static final class Right {}

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() > 0) Thread.yield();
    }

    static void await(Thread.State state, Thread... threads) {
        for (Thread thread : threads) while (thread.getState() != state) Thread.yield();
    }

    static List<String> names(long[] ids) {
        return ids == null ? null : Arrays.stream(BEAN.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList();
    }

    static void holdRight(Right right, Left left, CountDownLatch both) {
        synchronized (right) {
            meet(both);
            left.enter();
        }
    }

    public static void main(String[] args) {
        System.out.println(names(BEAN.findDeadlockedThreads()));
        long started = BEAN.getTotalStartedThreadCount();
        Left left = new Left();
        Right right = new Right();
        CountDownLatch first = new CountDownLatch(2), second = new CountDownLatch(2);
        Thread a = start("a", () -> { synchronized (left) { meet(first); synchronized (right) { right.hashCode(); } } });
        Thread b = start("b", () -> holdRight(right, left, first));
        while (BEAN.findMonitorDeadlockedThreads() == null) Thread.yield();
        await(Thread.State.BLOCKED, a, b, start("bystander", left::enter));
        ReentrantLock one = new ReentrantLock(), two = new ReentrantLock();
        start("c", () -> { one.lock(); meet(second); two.lock(); });
        start("d", () -> { two.lock(); meet(second); one.lock(); });
        while (BEAN.findDeadlockedThreads().length < 4) Thread.yield();
        System.out.println(names(BEAN.findMonitorDeadlockedThreads()) + " " + names(BEAN.findDeadlockedThreads()));

        for (ThreadInfo info : BEAN.dumpAllThreads(true, true)) {
            if (info.getThreadName().length() > 1) continue;
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName()
                    + " of " + info.getLockOwnerName() + ", synchronizers " + info.getLockedSynchronizers().length
                    + ", counted " + (info.getBlockedCount() + info.getWaitedCount() > 0));
            for (MonitorInfo monitor : info.getLockedMonitors()) {
                System.out.println("  holds " + monitor.getClassName() + " at depth " + monitor.getLockedStackDepth());
            }
        }
        System.out.println(BEAN.getTotalStartedThreadCount() - started >= 5 && BEAN.getPeakThreadCount() >= 6 && BEAN.getDaemonThreadCount() >= 5);
        System.out.println(BEAN.getThreadInfo(1 << 30) + " " + BEAN.getThreadCpuTime(1 << 30));
        System.out.println(BEAN.getCurrentThreadCpuTime() > 0 && BEAN.getCurrentThreadUserTime() >= 0);
        var extended = (com.sun.management.ThreadMXBean) BEAN;
        long before = extended.getCurrentThreadAllocatedBytes();
        System.out.println(new byte[1 << 20].length <= extended.getCurrentThreadAllocatedBytes() - before);
    }
}
