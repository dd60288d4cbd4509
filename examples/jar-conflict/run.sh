# An old jar comes before the new one that the program was compiled against.
. "$(dirname "$0")/../common.sh"
for version in old new; do
    "$JAVAC" -Xlint -Werror -d $version "$HERE/$version/Text.java"
    "$JAR" cf text-$version.jar -C $version .
done
"$JAVAC" -Xlint -Werror -cp text-new.jar -d out "$HERE/Conflict.java"
show --explain Text -cp out:text-old.jar:text-new.jar Conflict
echo
show --check -cp out:text-old.jar:text-new.jar
