package java.util;

/** A set stored as the keys of a map. */
@SuppressWarnings("unchecked")
abstract class MapKeys<E, M extends Map<E, ?>> extends AbstractSet<E> {
    M map;

    MapKeys(M map) { this.map = map; }

    public int size() { return map.size(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return ((Map<E, Object>) map).put(element, Boolean.TRUE) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public void clear() { map.clear(); }
    public Iterator<E> iterator() { return map.keySet().iterator(); }

    Object cloneOver(M copied) {
        try {
            MapKeys<E, M> copy = (MapKeys<E, M>) super.clone();
            copy.map = copied;
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }
}
