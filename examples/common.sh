# Each run.sh starts here: it moves to a scratch folder, with the example's own folder in $HERE.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
RJVM=${RJVM:-$(command -v rjvm || echo "$HERE/../../target/release/rjvm")}
JAVAC=${JAVAC:-javac}
JAR=${JAR:-jar}
cd -P "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

# Prints a command and runs it, taking out what changes from run to run: times, addresses and this folder.
show() {
    echo "\$ rjvm $*"
    { "$RJVM" "$@" 2>&1 || echo "(status $?)"; } | sed -E "s|$PWD/||g
        s/^\[[0-9.]+s\]\[info\]//; s/[0-9.]+ ms( \(own [0-9.]+ ms\))?/_ ms/g; s/[0-9]+\.[0-9]+s/_s/
        s/ 0x[0-9a-f]+//; s/ @[0-9a-f]+//g"
}
