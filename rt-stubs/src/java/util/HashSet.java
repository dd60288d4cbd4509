package java.util;

import java.io.Serializable;

@SuppressWarnings({"serial", "this-escape"})
public class HashSet<E> extends MapKeys<E, HashMap<E, Object>> implements Cloneable, Serializable {
    public HashSet() { super(new HashMap<>()); }
    public HashSet(int capacity) { super(new HashMap<>(capacity)); }
    public HashSet(int capacity, float loadFactor) { super(new HashMap<>(capacity, loadFactor)); }
    HashSet(LinkedHashMap<E, Object> map) { super(map); }

    public HashSet(Collection<? extends E> others) {
        this(Math.max((int) (others.size() / 0.75f) + 1, 16));
        addAll(others);
    }

    @SuppressWarnings("unchecked")
    public Object clone() { return cloneOver((HashMap<E, Object>) map.clone()); }
}
