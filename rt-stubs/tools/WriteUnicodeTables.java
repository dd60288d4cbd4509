import java.util.Locale;
import java.util.function.IntUnaryOperator;

/** Prints src/java/lang/UnicodeTables.java from what the running JDK answers for each code point. */
public final class WriteUnicodeTables {
    private WriteUnicodeTables() {}

    public static void main(String[] args) {
        System.out.println("package java.lang;\n");
        System.out.println("/** Unicode character data, written by tools/WriteUnicodeTables.java and read by {@link Unicode}. */");
        System.out.println("final class UnicodeTables {\n    private UnicodeTables() {}");
        constant("KIND", runs(WriteUnicodeTables::kind));
        constant("UPPER", runs(c -> Character.toUpperCase(c) - c));
        constant("LOWER", runs(c -> Character.toLowerCase(c) - c));
        StringBuilder expanding = new StringBuilder(), expansions = new StringBuilder();
        for (char c = 0; c < 0xFFFF; c++) {
            String upper = String.valueOf(c).toUpperCase(Locale.ROOT);
            if (upper.length() > 1) {
                expanding.append(c);
                expansions.append(String.format("%-3s", upper));
            }
        }
        constant("EXPANDING", expanding);
        constant("EXPANSIONS", expansions);
        System.out.println("}");
    }

    private static int kind(int c) {
        return (Character.isLetter(c) ? 1 : 0) | (Character.isUpperCase(c) ? 2 : 0) | (Character.isLowerCase(c) ? 4 : 0)
                | (Character.isAlphabetic(c) ? 8 : 0) | (Character.isWhitespace(c) ? 16 : 0)
                | (Character.isDigit(c) ? 32 | Character.digit(c, 10) << 6 : 0);
    }

    private static StringBuilder runs(IntUnaryOperator property) {
        StringBuilder table = new StringBuilder();
        for (int c = 0, start = 0; c <= Character.MAX_CODE_POINT; c++) {
            if (c > 0 && property.applyAsInt(c) == property.applyAsInt(start)) continue;
            table.append(Integer.toString(c - start, 36) + " " + Integer.toString(property.applyAsInt(c), 36) + " ");
            start = c;
        }
        return table;
    }

    private static void constant(String name, CharSequence text) {
        System.out.print("\n    static final String " + name + " = \"\"");
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            line.append(c < 0x80 ? String.valueOf(c) : String.format("\\u%04x", (int) c));
            if (line.length() >= 100 || i == text.length() - 1) {
                System.out.print("\n        + \"" + line + "\"");
                line.setLength(0);
            }
        }
        System.out.println(";");
    }
}
