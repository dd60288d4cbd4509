# A class is unloaded with its loader. One forgotten instance keeps both.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
"$JAVAC" -Xlint -Werror -d plugin "$HERE/plugin/Plugin.java"
show -verbose:class:app -cp out Leak
echo
# Reflection, whose frames differ from JDK to JDK, is left out.
show --explain Plugin -cp out Leak forget | grep -vE "^ +(at j|\.\.\.)"
