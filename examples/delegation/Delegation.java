import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Delegation {
    public static void main(String[] args) throws Exception {
        Class<?> shared = new FolderLoader("polite", false).loadClass("Greeter");
        Class<?> own = new FolderLoader("child-first", true).loadClass("Greeter");
        System.out.println("polite gives the application's class: " + (shared == Greeter.class));
        System.out.println("child-first gives the application's class: " + (own == Greeter.class));
        try {
            System.out.println((Greeter) own.getConstructor().newInstance());
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
        kept = own;
    }

    static Class<?> kept;
}

class FolderLoader extends ClassLoader {
    private final boolean looksFirst;

    FolderLoader(String name, boolean looksFirst) {
        super(name, getSystemClassLoader());
        this.looksFirst = looksFirst;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!looksFirst || !name.equals("Greeter")) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = Files.readAllBytes(Path.of("out", name + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
