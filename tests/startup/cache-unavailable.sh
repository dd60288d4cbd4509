# Where the cache cannot be had or trusted, programs run without it, in silence and without trying again and again.
# timeout: 300
# stress: off
echo 'public class Main { public static void main(String[] a) { System.out.println("ran"); } }' > Main.java
"$JAVAC" Main.java
unset XDG_CACHE_HOME
state() { echo "[$(ls "$1" | sed 's/.*\.//' | xargs)]"; }

echo "no home: $(env -u HOME "$RJVM" Main 2>&1)"
echo "missing home: $(HOME="$PWD/missing" "$RJVM" Main 2>&1) $(test -e missing || echo and still missing)"

# Modes do not bind root, but a file in the folder's place stops everyone.
mkdir locked
touch locked/.cache
chmod a-w locked
echo "read-only home: $(HOME="$PWD/locked" "$RJVM" Main 2>&1)"
chmod u+w locked

export XDG_CACHE_HOME="$PWD/shared"
mkdir -p shared/rjvm
chmod 777 shared/rjvm
echo "open to others: $("$RJVM" Main 2>&1) $(state shared/rjvm)"
"$RJVM" -Xshare:on Main 2>&1 | grep -o 'others can write'

# A limit on file sizes fails the write as a full disk does.
export XDG_CACHE_HOME="$PWD/full"
echo "full disk: $(ulimit -f 1000; "$RJVM" Main 2>&1) $(state full/rjvm), $(cat full/rjvm/* | wc -c) bytes"
(ulimit -f 1000; "$RJVM" -Xshare:dump 2>&1 || echo "status $?")
echo "soon after: $("$RJVM" Main 2>&1) $(state full/rjvm)"
touch -d '2 hours ago' full/rjvm/*
echo "hours after: $("$RJVM" Main 2>&1) $(state full/rjvm)"
