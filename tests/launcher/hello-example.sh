# The example that `make run` shows.
# library: core
"$JAVAC" -Xlint -Werror -d out "$EXAMPLES/hello/Hello.java"
"$RJVM" -cp out Hello
