# Two threads whose class initializations wait for each other. The report needs no flag.
. "$(dirname "$0")/../common.sh"
"$JAVAC" -Xlint -Werror -d out "$HERE"/*.java
show -cp out Deadlock
