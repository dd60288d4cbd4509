# The timeline names its threads, escapes odd text, and closes the spans that an exit cuts short.
cat > Main.java <<'J'
public class Main {
    public static void main(String[] args) { new Thread(() -> new Quitter(), "a \"quoted\"\\\n").start(); }
}
class Quitter { static { System.exit(0); } }
J
"$JAVAC" -d out Main.java
"$RJVM" --timeline trace.json -cp out Main
grep -oE '"name":"[a-z]+ Quitter"' trace.json
grep 'init Quitter' trace.json | grep -oE '"(cause|unfinished)":[^,}]*'
grep -o '"name":"a .*n"}' trace.json
tail -1 trace.json
"$RJVM" --timeline absent/trace.json -cp out Main 2>&1 || echo "status $?"
