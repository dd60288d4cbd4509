# --explain lists every place searched and the near misses, and tells the first failure.
cat > Main.java <<'J'
public class Main {
    public static void main(String[] args) {
        for (String name : new String[] {"shop.Basket", "Broken", "Broken", "Orphan"}) {
            try { Class.forName(name); } catch (Throwable expected) {}
        }
        System.exit(0);
    }
}
class Broken { static int value = 1 / Integer.parseInt("0"); }
class Gone {}
class Orphan extends Gone {}
J
echo 'package shop; class Baskets {}' > Baskets.java
echo 'package store; class Basket {}' > Basket.java
"$JAVAC" -d out ./*.java
rm out/Gone.class
"$RJVM" --explain shop.Basket --explain Broken --explain Orphan --explain Gone --explain Baskets -cp out:absent.jar Main 2>&1 |
    sed -E "s|$(pwd -P)/||g; s/, at [0-9.]+s//; s/ in .*lib\/modules//" | grep -vE '^  time|^ +(at j|\.\.\.)'
