# Which uses of a class initialize it, and which do not.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
show -verbose:class:app -cp out References
