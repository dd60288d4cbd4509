package java.lang;

import java.util.IllegalFormatConversionException;
import java.util.MissingFormatArgumentException;
import java.util.MissingFormatWidthException;
import java.util.UnknownFormatConversionException;
import jdk.internal.util.Unsupported;

/** One {@code %} specifier of {@code String.format}, in the root locale. */
final class Printf {
    private final String format;
    private int at;
    private String flags;
    private int width, precision;

    private Printf(String format) { this.format = format; }

    static String format(String format, Object[] arguments) { return new Printf(format).run(arguments); }

    private String run(Object[] arguments) {
        StringBuilder out = new StringBuilder();
        int next = 0, index = -1;
        for (int start; (start = format.indexOf('%', at)) >= 0; ) {
            out.append(format, at, start);
            at = start + 1;
            int explicit = number();
            if (explicit < 0 || !accept("$")) {
                explicit = -1;
                at = start + 1;
            }
            int flagsStart = at;
            while (accept("-#+ 0,(<")) continue;
            flags = format.substring(flagsStart, at);
            width = number();
            precision = accept(".") ? number() : -1;
            if (at == format.length()) {
                throw new UnknownFormatConversionException(start + 1 == at ? "%" : "" + format.charAt(start + 1));
            }
            char conversion = format.charAt(at++);
            if (conversion == 'n' || conversion == '%') {
                out.append(pad(conversion == 'n' ? "\n" : "%"));
                continue;
            }
            if ("aAgGtT".indexOf(conversion) >= 0) throw Unsupported.feature("The format %" + conversion);
            if ("sSbBhHcCdoxXeEf".indexOf(conversion) < 0) throw new UnknownFormatConversionException("" + conversion);
            if (width < 0 && (has('-') || has('0'))) throw new MissingFormatWidthException(format.substring(start, at));
            if (!has('<')) index = explicit >= 0 ? explicit - 1 : next++;
            if (arguments != null && (index < 0 || index >= arguments.length)) {
                throw new MissingFormatArgumentException(format.substring(start, at));
            }
            String text = convert(Character.toLowerCase(conversion), arguments == null ? null : arguments[index]);
            out.append(pad(conversion < 'a' ? text.toUpperCase() : text));
        }
        return out.append(format, at, format.length()).toString();
    }

    private boolean has(char flag) { return flags.indexOf(flag) >= 0; }

    private boolean accept(String choices) {
        boolean found = at < format.length() && choices.indexOf(format.charAt(at)) >= 0;
        if (found) at++;
        return found;
    }

    private int number() {
        int start = at;
        while (accept("0123456789")) continue;
        return start == at ? -1 : Integer.parseInt(format.substring(start, at));
    }

    private String convert(char conversion, Object value) {
        if (conversion == 'b') return cut("" + (value != null && !Boolean.FALSE.equals(value)));
        if (conversion == 's' || value == null) return cut("" + value);
        if (conversion == 'h') return cut(Integer.toHexString(value.hashCode()));
        int bits = value instanceof Integer ? 32 : value instanceof Long ? 64 : value instanceof Short ? 16
                : value instanceof Byte ? 8 : 0;
        if (conversion == 'c') {
            if (value instanceof Character) return value.toString();
            if (bits > 0 && bits < 64) return Character.toString(((Number) value).intValue());
        } else if (conversion == 'e' || conversion == 'f') {
            if (value instanceof Double || value instanceof Float) {
                return floating(conversion, ((Number) value).doubleValue());
            }
        } else if (bits > 0) {
            long whole = ((Number) value).longValue();
            if (conversion == 'd') return signed(whole < 0, Digits.unsigned(Math.abs(whole), 10), true);
            String prefix = !has('#') ? "" : conversion == 'x' ? "0x" : "0";
            return zeroPad(prefix, Digits.unsigned(whole & -1L >>> 64 - bits, conversion == 'x' ? 16 : 8));
        }
        throw new IllegalFormatConversionException(conversion, value.getClass());
    }

    private String floating(char conversion, double value) {
        if (value != value) return "NaN";
        boolean negative = Double.doubleToRawLongBits(value) < 0;
        if (Double.isInfinite(value)) return signed(negative, "Infinity", false);
        Decimal decimal = Decimal.of(Math.abs(value));
        int places = precision < 0 ? 6 : precision;
        StringBuilder text = new StringBuilder(conversion == 'f' ? decimal.fixed(places) : decimal.scientific(places));
        if (places == 0 && has('#')) text.insert(conversion == 'f' ? text.length() : 1, '.');
        return signed(negative, text.toString(), true);
    }

    private String signed(boolean negative, String magnitude, boolean finite) {
        StringBuilder text = new StringBuilder(magnitude);
        if (finite && has(',')) {
            for (int i = (magnitude + ".").indexOf('.') - 3; i > 0; i -= 3) text.insert(i, ',');
        }
        if (negative && has('(')) text.append(')');
        String sign = negative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "";
        return finite ? zeroPad(sign, text.toString()) : sign + text;
    }

    private String cut(String text) {
        return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text;
    }

    private String fill(String with, int used) { return with.repeat(Math.max(width - used, 0)); }

    private String pad(String text) {
        return has('-') ? text + fill(" ", text.length()) : fill(" ", text.length()) + text;
    }

    private String zeroPad(String prefix, String text) {
        return prefix + (has('0') ? fill("0", prefix.length() + text.length()) : "") + text;
    }
}
