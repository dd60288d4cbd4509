// Pools, collectors and their notifications, and every attribute of the platform's beans.
// flags: -Xmx64m
// stress: off
import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

public class MemoryBeans {
    static byte[] kept;

    public static void main(String[] args) throws Exception {
        BlockingQueue<Notification> collections = new LinkedBlockingQueue<>(), thresholds = new LinkedBlockingQueue<>();
        for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector).addNotificationListener((note, back) -> collections.add(note), null, null);
        }
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener((note, back) -> thresholds.add(note), null, null);
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()).findFirst().get();
        old.setCollectionUsageThreshold(8 << 20);
        kept = new byte[12 << 20];
        System.gc();
        GarbageCollectionNotificationInfo info;
        do info = GarbageCollectionNotificationInfo.from((CompositeData) collections.take().getUserData());
        while (!info.getGcCause().equals("System.gc()"));
        System.out.println(info.getGcAction() + " " + (info.getGcInfo().getMemoryUsageAfterGc().get(old.getName()).getUsed() >= kept.length));
        System.out.println(thresholds.take().getType());
        kept = null;
        System.gc();
        System.out.println(old.getPeakUsage().getUsed() >= 12 << 20 && old.getCollectionUsage().getUsed() < 8 << 20);

        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    if (String.valueOf(e.getCause().getMessage()).contains("rjvm")) System.out.println(name + " " + e);
                }
            }
        }
        try {
            ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).getVMOption("Nonsense");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
