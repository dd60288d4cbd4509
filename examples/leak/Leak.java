import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class Leak {
    static final List<Object> listeners = new ArrayList<>();

    static void usePlugin(boolean forgetsToRemove) throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {Path.of("plugin").toUri().toURL()})) {
            Object plugin = loader.loadClass("Plugin").getConstructor().newInstance();
            listeners.add(plugin);
            if (!forgetsToRemove) listeners.remove(plugin);
        }
    }

    public static void main(String[] args) throws Exception {
        usePlugin(args.length > 0);
        System.gc();
    }
}
