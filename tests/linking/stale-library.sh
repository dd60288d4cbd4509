# Each incompatible change gives its error when the reference is first used, and the same one again (JLS 13).
mkdir old new
cat > old/Lib.java <<'EOF'
class Lib { static int gone, turnsInstance, turnsFinal; static void method() {} static void turnsPrivate() {} }
class Missing {}
class TurnsAbstract {}
class TurnsInterface { static void f() {} }
class TurnsFinal {}
interface Grows {}
interface Other {}
interface Clashes { default void f() {} }
class Base {}
class Leaves extends Base {}
EOF
cat > new/Lib.java <<'EOF'
class Lib { int turnsInstance; static final int turnsFinal = 1; private static void turnsPrivate() {} }
abstract class TurnsAbstract {}
interface TurnsInterface { static void f() {} }
final class TurnsFinal {}
interface Grows { void added(); static void call(Grows it) { it.added(); } }
interface Other { default void f() {} }
interface Clashes { default void f() {} }
class Base {}
class Leaves {}
EOF
sed -i 's/interface Grows {}/interface Grows { static void call(Grows it) {} }/' old/Lib.java
cat > Main.java <<'EOF'
public class Main {
    static class Heir extends TurnsFinal {}
    static class Both implements Grows, Other, Clashes {}
    static class Upcasts { static Base f() { return new Leaves(); } }

    static void use(int which) {
        switch (which) {
            case 0 -> Lib.gone++;
            case 1 -> Lib.turnsInstance++;
            case 2 -> Lib.turnsFinal++;
            case 3 -> Lib.method();
            case 4 -> Lib.turnsPrivate();
            case 5 -> new Missing();
            case 6 -> new TurnsAbstract();
            case 7 -> TurnsInterface.f();
            case 8 -> new Heir();
            case 9 -> Grows.call(new Both());
            case 10 -> ((Clashes) new Both()).f();
            case 11 -> Upcasts.f();
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 24; i++) {
            try { use(i / 2); System.out.print("ok"); } catch (LinkageError e) {
                // The specification allows either for conflicting defaults.
                System.out.print(i / 2 == 10 ? e instanceof IncompatibleClassChangeError : e.getClass().getSimpleName());
            }
            System.out.print(i % 2 == 0 ? " " : "\n");
        }
    }
}
EOF
"$JAVAC" -d old old/Lib.java
"$JAVAC" -d new new/Lib.java
"$JAVAC" -cp old -d out Main.java
"$RJVM" -cp out:new Main
