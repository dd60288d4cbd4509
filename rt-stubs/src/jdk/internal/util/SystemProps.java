package jdk.internal.util;

import java.util.HashMap;
import java.util.Map;

public final class SystemProps {
    private SystemProps() {}

    public static Map<String, String> initProperties() {
        Map<String, String> properties = new HashMap<>();
        properties.put("line.separator", "\n");
        properties.put("file.separator", "/");
        properties.put("path.separator", ":");
        properties.put("file.encoding", "UTF-8");
        properties.put("os.name", "Linux");
        properties.put("os.arch", "amd64");
        properties.put("java.specification.version", "17");
        String[] pairs = Raw.vmProperties();
        for (int i = 0; i + 1 < pairs.length && pairs[i] != null; i += 2) properties.put(pairs[i], pairs[i + 1]);
        return properties;
    }

    private static final class Raw {
        /** Keys and values in turn, up to the end or a null key. */
        private static native String[] vmProperties();
    }
}
