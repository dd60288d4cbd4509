# SIGTERM runs the shutdown hooks on the built-in runtime too.
cat > Main.java <<'END'
public class Main {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.err.println("ready");
        Thread.sleep(50_000);
    }
}
END
"$JAVAC" Main.java
mkfifo ready
"$RJVM" --runtime=builtin Main 2>ready &
read -r _ <ready
kill -TERM $!
wait $! || echo "status $?"
