// The parts of the library that rest on the JDK's C code: files, zip, sockets and processes.
import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.List;
import java.util.zip.*;

public class LibraryServices {
    public static void main(String[] args) throws Exception {
        Path file = Path.of("é x.gz");
        try (var out = new ObjectOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            out.writeObject(List.of(1, "two"));
        }
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket accepted = server.accept()) {
            Files.copy(file, client.getOutputStream());
            client.shutdownOutput();
            System.out.println(new ObjectInputStream(new GZIPInputStream(accepted.getInputStream())).readObject());
        }
        Process child = new ProcessBuilder("sh", "-c", "ls; exit 3").start();
        System.out.println(new String(child.getInputStream().readAllBytes(), "UTF-8").strip() + " " + child.waitFor());
    }
}
