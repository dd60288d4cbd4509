import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Changes programs' class files at random, keeping the changes that pass the verifier. Arguments are as for Harness. */
public class Mutator {
    static final int ATTEMPTS = 150, INVOKESTATIC = 184;
    /** By opcode, an instruction's length; 0 for a switch. */
    static final String LENGTHS = "1".repeat(16) + "23233" + "22222" + "1".repeat(28) + "22222" + "1".repeat(73) + "3"
        + "1".repeat(20) + "3".repeat(16) + "200" + "111111" + "3333333" + "55" + "323" + "11" + "33" + "11" + "643355";

    /** Gives a class a loader of its own, so that it can be verified many times. */
    static class Trial extends ClassLoader {
        boolean accepts(byte[] bytes) {
            try {
                return defineClass(null, bytes, 0, bytes.length).getDeclaredMethods() != null;
            } catch (VerifyError rejected) {
                return false;
            }
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.")) return super.loadClass(name, resolve);
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            byte[] bytes = read(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static byte[] read(String name) {
        try {
            return Files.readAllBytes(Path.of(name + ".class"));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Constants, loads, stores, shuffles, arithmetic and comparisons that are one byte long. */
    static boolean isPlain(int opcode) {
        return opcode <= 152 && LENGTHS.charAt(opcode) == '1';
    }

    /** The offsets of the instructions that may change, in the generated methods (JVMS 4.1). */
    static List<Integer> places(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(8);
        String[] names = new String[in.getChar()];
        for (int index = 1; index < names.length; index++) {
            int tag = in.get(), size = tag == 1 ? in.getChar() : "..04488224444..32.44".charAt(tag) - '0';
            if (tag == 1) names[index] = new String(bytes, in.position(), size);
            if (size == 8 && tag != 1) index++;
            in.position(in.position() + size);
        }
        in.position(in.position() + 8);
        List<Integer> places = new ArrayList<>();
        for (int kind = 0; kind < 2; kind++) {
            for (int members = in.getChar(); members > 0; members--) {
                boolean isGenerated = names[in.getInt() & 0xffff].matches("m\\d+|first|second");
                for (int attributes = in.getInt() & 0xffff; attributes > 0; attributes--) {
                    boolean isCode = names[in.getChar()].equals("Code");
                    int length = in.getInt(), start = in.position();
                    if (isGenerated && isCode) {
                        in.putChar(start, (char) (in.getChar(start) + 4));
                        addPlaces(in, start + 8, in.getInt(start + 4), places);
                    }
                    in.position(start + length);
                }
            }
        }
        return places;
    }

    static void addPlaces(ByteBuffer in, int start, int length, List<Integer> places) {
        for (int at = start; at < start + length; ) {
            int opcode = in.get(at) & 0xff, table = start + (at - start + 4 & ~3);
            if (isPlain(opcode) || opcode == INVOKESTATIC) places.add(at);
            at = switch (opcode) {
                case 170 -> table + 16 + 4 * (in.getInt(table + 8) - in.getInt(table + 4));
                case 171 -> table + 8 + 8 * in.getInt(table + 4);
                default -> at + LENGTHS.charAt(opcode) - '0';
            };
        }
    }

    static void mutate(byte[] bytes, int at, Random random) {
        int opcode = bytes[at] & 0xff, near = Math.max(0, opcode + random.nextInt(17) - 8);
        if (opcode == INVOKESTATIC) {
            // `nop`, or one from `pop` to `swap`.
            for (int index = 0; index < 3; index++) bytes[at + index] = (byte) (random.nextInt(5) == 0 ? 0 : 87 + random.nextInt(9));
        } else if (random.nextInt(3) == 0) {
            bytes[at] = (byte) (87 + random.nextInt(9));
        } else if (isPlain(near)) {
            bytes[at] = (byte) near;
        }
    }

    public static void main(String[] args) throws IOException {
        for (int index = 0; index < Integer.parseInt(args[1]); index++) {
            long seed = Long.parseLong(args[0]) + index;
            Random random = new Random(seed);
            byte[] bytes = read("P" + seed);
            // At this version the verifier infers types, and so accepts more.
            bytes[7] = 49;
            List<Integer> places = places(bytes);
            int kept = 0;
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                byte[] mutant = bytes.clone();
                mutate(mutant, places.get(random.nextInt(places.size())), random);
                if (!java.util.Arrays.equals(mutant, bytes) && new Trial().accepts(mutant)) {
                    bytes = mutant;
                    kept++;
                }
            }
            if (kept == 0) throw new AssertionError("the verifier refused every change to P" + seed);
            Files.write(Path.of("P" + seed + ".class"), bytes);
        }
    }
}
