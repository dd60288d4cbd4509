# Serialization initializes a class by reflection, whichever way the JDK goes about it.
cat > Main.java <<'END'
public class Main {
    static class Saved implements java.io.Serializable { static Object made = new Object(); }

    public static void main(String[] args) {
        java.io.ObjectStreamClass.lookup(Saved.class).getSerialVersionUID();
    }
}
END
"$JAVAC" Main.java
"$RJVM" -verbose:class:app Main | grep -o 'Saved cause.*'
