import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.ToolProvider;

/** Runs javac for each line of input: an output folder, then arguments, parted by tabs. Messages go to FOLDER.log. */
public class CompileAll {
    public static void main(String[] args) throws IOException {
        String jobs = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        jobs.lines().toList().parallelStream().forEach(job -> compile(List.of(job.split("\t"))));
    }

    static void compile(List<String> job) {
        Path folder = Path.of(job.get(0));
        try {
            Path draft = Files.createTempDirectory(Files.createDirectories(folder.getParent()), "draft");
            List<String> arguments = new ArrayList<>(List.of("-d", draft.toString(), "-cp", draft.toString()));
            arguments.addAll(job.subList(1, job.size()));
            try (OutputStream log = new FileOutputStream(folder + ".log")) {
                if (ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new)) == 0) {
                    Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
