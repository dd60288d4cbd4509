import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;

/** Objects, interfaces and collections: customers pass through the queues of a shop. */
public class Simulation {
    enum Need { BROWSE, PAY, RETURN }

    record Customer(int id, Need need, long arrived) { }

    record Event(long time, int order, Runnable action) { }

    interface Desk {
        long serviceTime(Customer customer);
    }

    final class Station {
        private final Queue<Customer> line = new ArrayDeque<>();
        private final Desk desk;
        private long waited;

        Station(Desk desk) {
            this.desk = desk;
        }

        void join(Customer customer) {
            line.add(customer);
            if (line.size() == 1) serve();
        }

        private void serve() {
            after(desk.serviceTime(line.element()), () -> {
                Customer done = line.remove();
                waited += now - done.arrived();
                inside.remove(done.id());
                if (!line.isEmpty()) serve();
            });
        }
    }

    private final Queue<Event> events = new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingInt(Event::order));
    private final Map<Need, List<Station>> stations = new EnumMap<>(Need.class);
    private final Set<Integer> inside = new HashSet<>();
    private final Random random = new Random(3);
    private long now;
    private int order;

    void after(long delay, Runnable action) {
        events.add(new Event(now + delay, order++, action));
    }

    void arrive(int id) {
        Customer customer = new Customer(id, Need.values()[random.nextInt(3)], now);
        inside.add(id);
        Station shortest = null;
        for (Station station : stations.get(customer.need())) {
            if (shortest == null || station.line.size() < shortest.line.size()) shortest = station;
        }
        shortest.join(customer);
        if (id < 230_000) after(random.nextInt(5), () -> arrive(id + 1));
    }

    public static void main(String[] args) {
        Simulation shop = new Simulation();
        List<Desk> desks = List.of(customer -> 12, customer -> customer.id() % 40, customer -> shop.random.nextInt(30));
        for (Need need : Need.values()) {
            for (Desk desk : desks) shop.stations.computeIfAbsent(need, key -> new ArrayList<>()).add(shop.new Station(desk));
        }
        shop.arrive(0);
        for (Event event; (event = shop.events.poll()) != null; event.action().run()) shop.now = event.time();
        System.out.println(shop.stations.values().stream().flatMap(List::stream).mapToLong(station -> station.waited).sum());
    }
}
