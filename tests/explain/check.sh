# --check finds each kind of linkage error, and with a main class keeps to what that reaches.
mkdir old new
cat > new/Lib.java <<'J'
class Lib { static int field; static void hidden() {} void moved() {} static void referred() {} }
class Made {}
class Gone {}
interface Task {}
J
cat > old/Lib.java <<'J'
class Lib { private static void hidden() {} static void moved() {} }
abstract class Made {}
interface Task { void run(); static void start(Task task) { task.run(); } }
J
cat > Main.java <<'J'
class Main {
    static { System.out.println("RAN"); }
    int read() { return Lib.field; }
    void call(Lib lib) { Lib.hidden();
        lib.moved(); }
    Runnable refer() { return Lib::referred; }
    Object make() { return new Made(); }
}
class Job implements Task {}
class Orphan extends Gone {}
class Sound { Runnable task = () -> System.out.println("RAN " + this); }
J
"$JAVAC" -d new/out new/Lib.java
"$JAVAC" -d old/out old/Lib.java
"$JAVAC" -cp new/out -d out Main.java
mkdir out/misplaced && cp out/Sound.class out/misplaced
check() { { "$RJVM" --check "$@" 2>&1 || echo "status $?"; } | sed -E "s|$(pwd -P)/||g; s/ \(Main and .*loader 'app'\)//"; }
check -cp out:old/out
check -cp out:old/out Sound
check -cp out:old/out Orphan
check -cp out:old/out Absent
