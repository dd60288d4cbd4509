# With -g, the messages name the local variables.
"$JAVAC" -g -d out "$(dirname "$0")/NullShapes.java"
"$RJVM" -cp out NullShapes
