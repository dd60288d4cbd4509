// Touching a mapped file past its end is an error that the program survives.
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import static java.nio.file.StandardOpenOption.*;

public class TruncatedMapping {
    static void attempt(String what, Runnable access) throws Exception {
        try {
            access.run();
            Thread.sleep(1); // The error may be delivered late.
            System.out.println(what + " worked");
        } catch (InternalError e) {
            System.out.println(what + " failed");
        }
    }

    public static void main(String[] args) throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("data"), CREATE, READ, WRITE)) {
            MappedByteBuffer map = file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 16);
            file.truncate(4096);
            attempt("write inside", () -> map.putShort(9, (short) -2).putDouble(16, 0.5).put(11, (byte) 7));
            System.out.println(map.getInt(8) + " " + map.getDouble(16));
            attempt("read", () -> map.getInt(8192));
            attempt("write", () -> map.putLong(8192, 1));
            attempt("bulk write", () -> map.put(0, new byte[20000]));
        }
    }
}
