# A launch error is followed by its likely cause.
mkdir p
echo 'package p; public class Main { public static void main(String[] args) {} }' > p/Main.java
"$JAVAC" -d out p/Main.java
for line in '-cp out Main' '-cp out/p Main' '-cp out p.Main.class' '-cp absent p.Main'; do
  "$RJVM" $line 2>&1 | grep Hint | sed "s|$PWD/||"
done
