# ClassLoader.loadClass against Class.forName.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
show -verbose:class:app -cp out ForName
