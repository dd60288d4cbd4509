// Scoped values, memory segments and an instance main method.
// jdk: 25
import java.lang.foreign.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import static java.nio.file.StandardOpenOption.*;

public class NewestLibrary {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    void main() throws Exception {
        ScopedValue.where(USER, "outer").run(() -> {
            ScopedValue.where(USER, "inner").run(() -> System.out.println(USER.get()));
            System.out.println(USER.get());
        });
        System.out.println(USER.isBound());
        MemorySegment mapped;
        try (Arena arena = Arena.ofShared(); var file = FileChannel.open(Path.of("data"), CREATE, READ, WRITE)) {
            mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, 6, arena);
            mapped.copyFrom(arena.allocateFrom("hello")).set(ValueLayout.JAVA_BYTE, 5, (byte) '!');
            mapped.load();
            mapped.force();
        }
        try {
            mapped.get(ValueLayout.JAVA_BYTE, 0);
        } catch (IllegalStateException e) {
            System.out.println(Files.readString(Path.of("data")) + " " + e.getMessage());
        }
    }
}
