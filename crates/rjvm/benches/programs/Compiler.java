import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A real application: the JDK's compiler compiles forty generated classes in memory. */
public class Compiler {
    static final String TEMPLATE = """
        import java.util.*;
        import java.util.function.*;
        class NAME<T extends Comparable<T>> implements Iterable<T> {
            private final List<T> items = new ArrayList<>();
            public Iterator<T> iterator() { return items.iterator(); }
            <R> Map<R, List<T>> group(Function<? super T, R> key) {
                Map<R, List<T>> groups = new HashMap<>();
                for (T item : this) groups.computeIfAbsent(key.apply(item), k -> new ArrayList<>()).add(item);
                return groups;
            }
            String describe(int style) {
                return switch (style) { case 0 -> "none"; default -> items.stream().sorted().map(Object::toString).toList() + "!"; };
            }
        }
        """;

    public static void main(String[] args) {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            String text = TEMPLATE.replace("NAME", "Bag" + i);
            sources.add(new SimpleJavaFileObject(URI.create("text:/Bag" + i + ".java"), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean lenient) {
                    return text;
                }
            });
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = new ForwardingJavaFileManager<>(compiler.getStandardFileManager(null, null, null)) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("none:/" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return OutputStream.nullOutputStream();
                    }
                };
            }
        };
        System.out.println(compiler.getTask(null, files, null, List.of("-proc:none"), null, sources).call());
    }
}
