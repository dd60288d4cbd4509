// library: core
// Views of sorted collections write through, and clones share nothing.
import java.util.*;

public class ViewsAndClones {
    static NavigableMap<Integer, Integer> narrow(NavigableMap<Integer, Integer> map, Random random) {
        int key = random.nextInt(40);
        return switch (random.nextInt(4)) {
            case 0 -> map.descendingMap();
            case 1 -> map.headMap(key, random.nextBoolean());
            case 2 -> map.tailMap(key, random.nextBoolean());
            default -> map.subMap(key, random.nextBoolean(), random.nextInt(40), random.nextBoolean());
        };
    }

    public static void main(String[] args) {
        Random random = new Random(7);
        StringBuilder log = new StringBuilder();
        for (int round = 0; round < 400; round++) {
            TreeMap<Integer, Integer> map = new TreeMap<>();
            for (int i = 0; i < 20; i++) map.put(random.nextInt(40), i);
            try {
                NavigableMap<Integer, Integer> view = narrow(narrow(map, random), random);
                int key = random.nextInt(40);
                log.append(Arrays.asList(view, view.size(), view.get(key), view.floorKey(key), view.higherKey(key)));
                view.navigableKeySet().removeIf(each -> each % 3 == 0);
                log.append(view.pollLastEntry()).append(view.descendingKeySet()).append(view.put(key, -1));
            } catch (IllegalArgumentException e) {
                log.append("refused");
            }
            log.append(map);
        }
        System.out.println(log.length() + " " + log.toString().hashCode());

        List<Integer> numbers = List.of(40, 3, 17);
        TreeSet<Integer> sorted = new TreeSet<>(numbers);
        LinkedHashSet<Integer> linked = new LinkedHashSet<>(numbers);
        HashSet<Integer> hashed = new HashSet<>(numbers);
        LinkedList<Integer> list = new LinkedList<>(numbers);
        ArrayDeque<Integer> deque = new ArrayDeque<>(numbers);
        List<Object> clones = List.of(sorted.clone(), linked.clone(), hashed.clone(), list.clone(), deque.clone());
        for (Object clone : clones) ((Collection<?>) clone).remove(3);
        System.out.println(clones + " " + List.of(sorted, linked, hashed, list, deque));
    }
}
