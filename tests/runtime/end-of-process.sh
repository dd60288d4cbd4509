# Hooks run after the last thread, on exit and on a signal, but not on halt.
cat > Main.java <<'EOF'
public class Main {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread main = Thread.currentThread();
        switch (args[0]) {
            case "exit" -> System.exit(4);
            case "halt" -> Runtime.getRuntime().halt(5);
            case "throw" -> throw new Error();
            case "signal" -> {
                new ProcessBuilder("sh", "-c", "kill " + ProcessHandle.current().pid()).start();
                Thread.sleep(50_000);
            }
            default -> new Thread(() -> {
                while (main.isAlive()) Thread.yield();
                System.out.println("outlived main");
            }).start();
        }
    }
}
EOF
"$JAVAC" Main.java
for way in return exit halt throw signal; do
  "$RJVM" Main $way 2>/dev/null && echo "$way: 0" || echo "$way: $?"
done
