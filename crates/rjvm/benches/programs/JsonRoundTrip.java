import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A recursive-descent parser and a printer, over strings, lists and maps. */
public class JsonRoundTrip {
    private final String text;
    private int at;

    JsonRoundTrip(String text) {
        this.text = text;
    }

    private boolean takes(char wanted) {
        boolean found = text.charAt(at) == wanted;
        if (found) at++;
        return found;
    }

    Object value() {
        if (takes('{')) {
            Map<Object, Object> members = new LinkedHashMap<>();
            while (!takes('}')) {
                Object name = value();
                takes(':');
                members.put(name, value());
                takes(',');
            }
            return members;
        }
        if (takes('[')) {
            List<Object> items = new ArrayList<>();
            for (; !takes(']'); takes(',')) items.add(value());
            return items;
        }
        if (takes('"')) {
            StringBuilder string = new StringBuilder();
            while (!takes('"')) string.append(text.charAt(at++));
            return string.toString();
        }
        int start = at;
        while (Character.isDigit(text.charAt(at))) at++;
        return Long.parseLong(text.substring(start, at));
    }

    static StringBuilder print(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> members) {
            out.append('{');
            members.forEach((name, member) -> print(member, print(name, out).append(':')).append(','));
            return out.append('}');
        }
        if (value instanceof List<?> items) {
            out.append('[');
            for (Object item : items) print(item, out).append(',');
            return out.append(']');
        }
        return value instanceof String string ? out.append('"').append(string).append('"') : out.append(value);
    }

    public static void main(String[] args) {
        StringBuilder source = new StringBuilder("[");
        for (int i = 0; i < 200; i++) {
            source.append("{\"id\":" + i * 977 + ",\"name\":\"item " + i + "\",\"tags\":[\"a\",\"bb\"],\"size\":{\"w\":" + i + "}},");
        }
        String text = source.append(']').toString();
        long sum = 0;
        for (int round = 0; round < 170; round++) {
            Object parsed = new JsonRoundTrip(text).value();
            text = print(parsed, new StringBuilder()).toString();
            sum = sum * 31 + parsed.hashCode();
        }
        System.out.println(sum);
    }
}
