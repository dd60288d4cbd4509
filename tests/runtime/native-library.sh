# A third-party JNI library: arguments, varargs, references, exceptions and a foreign thread.
cc -shared -fPIC -pthread -I "$JAVA_HOME/include" -I "$JAVA_HOME/include/linux" "$FILES/sample.c" -o libsample.so
"$JAVAC" -d . "$FILES/Main.java"
"$RJVM" --enable-native-access=ALL-UNNAMED -Djava.library.path=. Main
