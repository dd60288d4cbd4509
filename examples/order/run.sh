# Supertypes are loaded, linked and initialized before their subclass, and each only once.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
show -verbose:class:app -cp out Order
