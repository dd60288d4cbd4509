# A bad command line gives java's first line and status.
for line in -cp -jar -m --add-opens --no-such -XX:+Nope -Xmx64q -Xssbig @absent; do
  "$RJVM" $line > out 2> err || echo "$line: status $?, $(head -1 err)"
done
"$RJVM" --help | head -1 | cut -c1-6
