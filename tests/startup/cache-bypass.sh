# Options that change the boot layer or the library's classes win over the cache, and cached classes keep their events.
# timeout: 300
mkdir -p patch/java/util out
cat > Main.java <<'JAVA'
public class Main {
    public static void main(String[] args) {
        Module base = Object.class.getModule();
        System.out.println(base.isOpen("java.lang", Main.class.getModule()) + " "
            + ModuleLayer.boot().findModule("java.sql").isPresent() + " " + new java.util.LinkedList<>().getClass().getInterfaces()[1].getFields().length);
    }
}
JAVA
# The cached LinkedList was built on the JDK's own Queue.
echo 'package java.util; public interface Queue<E> extends Collection<E> { int PATCHED = 1; }' > patch/java/util/Queue.java
"$JAVAC" --patch-module java.base=patch -d out patch/java/util/Queue.java
"$JAVAC" Main.java
"$RJVM" Main
"$RJVM" --add-opens java.base/java.lang=ALL-UNNAMED Main
"$RJVM" --limit-modules java.base Main
"$RJVM" --patch-module java.base=out Main
for share in auto off; do
  "$RJVM" -Xshare:$share -verbose:class Main | grep -o 'class,[a-z]*\] java.util.LinkedList\( .*\)\?$' > $share
done
cmp auto off
cut -d' ' -f1 auto
