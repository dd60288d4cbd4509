# Preparation gives static fields their defaults. The initializer then runs from top to bottom.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
show -verbose:class:app -cp out Preparation
