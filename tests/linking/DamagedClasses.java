// A class with any one byte changed is accepted or gets a LinkageError; some fail each stage.
import java.util.*;

public class DamagedClasses {
    public static class Sample {
        static long total;
        public static int sum(int[] values, String text) {
            try {
                for (int value : values) total += value;
            } catch (RuntimeException e) {
                return text.length();
            }
            return (int) total;
        }
    }

    static class Definer extends ClassLoader {
        void link(byte[] bytes) { defineClass(null, bytes, 0, bytes.length).getDeclaredMethods(); }
    }

    public static void main(String[] args) throws Exception {
        byte[] original = DamagedClasses.class.getResourceAsStream("DamagedClasses$Sample.class").readAllBytes();
        Set<String> outcomes = new HashSet<>();
        for (int place = 0; place < original.length; place++) {
            for (int change : new int[] {1, 0x40, 0xff}) {
                byte[] bytes = original.clone();
                bytes[place] ^= (byte) change;
                try {
                    new Definer().link(bytes);
                    outcomes.add("accepted");
                } catch (LinkageError | SecurityException e) {
                    outcomes.add(e.getClass().getSimpleName());
                }
            }
        }
        for (String outcome : "accepted ClassFormatError UnsupportedClassVersionError NoClassDefFoundError VerifyError".split(" ")) {
            System.out.println(outcome + " " + outcomes.contains(outcome));
        }
    }
}
