# The cache is built once, rebuilt when it is not exactly right, and pruned.
# timeout: 300
# stress: off
echo 'public class Main { public static void main(String[] a) { System.out.println("ran"); } }' > Main.java
"$JAVAC" Main.java
export XDG_CACHE_HOME="$PWD/cachés here"
folder="$XDG_CACHE_HOME/rjvm"
state() { ls "$folder" | sed 's/.*\.//' | xargs; }

"$RJVM" -Xshare:off Main
test -e "$folder" || echo "off: no folder"

for run in $(seq 20); do SECRET=hunter2 "$RJVM" -Dsecret=hunter2 Main > "out$run" 2>&1 & done
wait
echo "twenty at once: $(cat out* | uniq -c | xargs), $(state), mode $(stat -c %a "$folder" "$folder"/* | xargs)"
cache=$(echo "$folder"/*.cache)
echo "traces of the user: $(grep -cF -e hunter2 -e "$PWD" "$cache" || true)"

# A second name keeps the old file's inode from being used again.
after() {
  ln -f "$cache" before
  eval "$2"
  result=$("$RJVM" -Xshare:on Main)
  if [ "$cache" -ef before ]; then echo "$1: $result, kept"; else echo "$1: $result, rebuilt"; fi
}
keeping_time() { touch -r "$cache" time; "$@"; touch -r time "$cache"; }
overwrite() { printf garbage! | dd of="$cache" bs=8 seek="$1" conv=notrunc status=none; }
after untouched true
after truncated 'keeping_time truncate -s -4096 "$cache"'
after foreign 'keeping_time overwrite 0'
after "of another build" 'keeping_time overwrite 1'
after damaged 'overwrite 300000'
after "writable by others" 'chmod o+w "$cache"'

for day in $(seq 12); do touch -d "$day days ago" "$folder/day$day.cache"; done
touch "$folder/killed.partial" "$folder/notes.txt"
test "$("$RJVM" -Xshare:dump)" = "$cache" && echo "dump names the file"
echo "pruned to: $(ls "$folder" | grep -v ^jdk | xargs)"

rm "$folder"/*
"$RJVM" Main <&- >&- 2>&-
echo "with no standard streams: $(state)"

# The same JDK by another path, and then upgraded in place.
rm "$folder"/*
mkdir jdk
ln -s "$JAVA_HOME/lib" "$JAVA_HOME/conf" jdk
cp "$JAVA_HOME/release" jdk
"$RJVM" --jdk=jdk Main
echo 'UPGRADED="yes"' >> jdk/release
"$RJVM" --jdk=jdk Main
echo "upgraded: $(state)"
