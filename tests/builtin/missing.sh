# What the built-in runtime lacks is a linkage error that says how to get a JDK.
cat > Main.java <<'J'
public class Main {
    public static void main(String[] args) {
        try { java.util.regex.Pattern.compile("a"); } catch (LinkageError e) { System.out.println(e); }
        try { String.class.getMethods(); } catch (LinkageError e) { System.out.println(e); }
        try { java.lang.invoke.MethodHandles.lookup(); } catch (LinkageError e) { System.out.println(e); }
        try { Gone.run(); } catch (LinkageError e) { System.out.println(e); }
    }
}
class Gone { static void run() {} }
J
"$JAVAC" -d out Main.java
rm out/Gone.class
"$RJVM" --runtime=builtin -cp out Main
