// What only old compilers and bytecode generators make: subroutines, static finals assigned after
// initialization, and monitors that are never left.
import java.io.*;
import java.lang.reflect.Method;

public class OldBytecode extends ClassLoader {
    static final int CONST_0 = 3, CONST_1 = 4, CONST_2 = 5, BIPUSH = 16, ILOAD = 21, ALOAD = 25, ISTORE = 54, ASTORE = 58, POP = 87,
        IADD = 96, IDIV = 108, IINC = 132, IFEQ = 153, IFGT = 157, GOTO = 167, JSR = 168, RET = 169, IRETURN = 172, GETSTATIC = 178,
        PUTSTATIC = 179, NEWARRAY = 188, ARRAYLENGTH = 190, MONITORENTER = 194, INT = 10, FIELD = 11;

    /** Numbers are bytes, "name:" is a label, and "name" is the offset to it. A handler is its start, end and code. */
    static void method(DataOutputStream out, int name, String handler, Object... items) throws IOException {
        var labels = new java.util.HashMap<String, Integer>();
        var code = new ByteArrayOutputStream();
        for (int pass = 0; pass < 2; pass++) {
            code.reset();
            for (Object item : items) {
                if (item instanceof Integer value) code.write(value);
                else if (item.toString().endsWith(":")) labels.put(item.toString(), code.size());
                else new DataOutputStream(code).writeShort(labels.getOrDefault(item + ":", 0) - code.size() + 1);
            }
        }
        shorts(out, 9, name, 6, 1, 5, 0, 12 + code.size() + (handler == null ? 0 : 8), 4, 8, 0, code.size());
        code.writeTo(out);
        if (handler == null) shorts(out, 0, 0);
        else shorts(out, 1, labels.get(handler + "Start:"), labels.get(handler + "End:"), labels.get(handler + ":"), 0, 0);
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) out.writeShort(value);
    }

    static byte[] assemble() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        shorts(out, 0xcafe, 0xbabe, 0, 48, 19);
        String[] pool = {"Old", "java/lang/Object", "7 1", "7 2", "Code", "(I)I", "value", "I", "unused", "12 7 8", "9 3 10", "mixed", "nested", "escapes", "set", "get", "returns", "throws"};
        for (String entry : pool) {
            String[] words = entry.split(" ");
            out.write(words.length == 1 ? 1 : Integer.parseInt(words[0]));
            if (words.length == 1) out.writeUTF(entry);
            for (int index = 1; index < words.length; index++) out.writeShort(Integer.parseInt(words[index]));
        }
        shorts(out, 0x21, 3, 4, 0, 1, 0x18, 7, 8, 0, 7);
        // Local 1 is an array at one call and an int at the other, while the subroutine loops and allocates.
        method(out, 12, null, ILOAD, 0, NEWARRAY, INT, ASTORE, 1, JSR, "sub", ALOAD, 1, ARRAYLENGTH, ISTORE, 1, JSR, "sub", ILOAD, 1, IRETURN,
            "sub:", ASTORE, 2, BIPUSH, 9, ISTORE, 3, "loop:", BIPUSH, 100, NEWARRAY, INT, POP, IINC, 3, -1, ILOAD, 3, IFGT, "loop", RET, 2);
        // One inner subroutine returns to the outer one, and the other from both.
        method(out, 13, null, CONST_0, ISTORE, 3, JSR, "outer", ILOAD, 3, IRETURN,
            "outer:", ASTORE, 1, ILOAD, 0, IFEQ, "skip", JSR, "near", "skip:", JSR, "far", CONST_0, IRETURN,
            "near:", ASTORE, 2, IINC, 3, 10, RET, 2, "far:", ASTORE, 2, IINC, 3, 1, RET, 1);
        // An exception leaves the subroutine, which is then called again.
        method(out, 14, "caught", "again:", JSR, "sub", ILOAD, 0, IRETURN,
            "sub:", ASTORE, 1, "caughtStart:", BIPUSH, 100, ILOAD, 0, IDIV, ISTORE, 0, "caughtEnd:", RET, 1,
            "caught:", POP, CONST_2, ISTORE, 0, GOTO, "again");
        method(out, 15, null, ILOAD, 0, PUTSTATIC, 0, FIELD, CONST_1, IRETURN);
        method(out, 16, null, GETSTATIC, 0, FIELD, ILOAD, 0, IADD, IRETURN);
        method(out, 17, null, CONST_1, NEWARRAY, INT, MONITORENTER, CONST_1, IRETURN);
        method(out, 18, null, CONST_1, NEWARRAY, INT, MONITORENTER, CONST_1, CONST_0, IDIV, IRETURN);
        shorts(out, 0);
        return bytes.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = assemble();
        Class<?> old = new OldBytecode().defineClass("Old", bytes, 0, bytes.length);
        for (String name : "mixed nested escapes get set get".split(" ")) {
            Method method = old.getMethod(name, int.class);
            long sum = 0;
            for (int call = 0; call < 3000; call++) sum += (int) method.invoke(null, call < 2000 ? 1 + call % 7 : call % 7);
            System.out.println(name + " " + sum);
        }
        for (String name : "returns throws".split(" ")) {
            try {
                System.out.println(old.getMethod(name, int.class).invoke(null, 0));
            } catch (java.lang.reflect.InvocationTargetException e) {
                System.out.println(name + " " + e.getCause().getClass());
            }
        }
    }
}
