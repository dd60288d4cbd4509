# A loader asks its parent first. One that does not makes a second class of the same name.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
# Reflection, whose frames differ from JDK to JDK, is left out.
show --explain Greeter -cp out Delegation | grep -vE "^ +(at j|\.\.\.)"
