# Outlives a run, however that ends, and then kills what its players left.
# $1 is in the environment of each of their processes, and $2 is a folder to remove, if any.
# Each line of input lists the process groups that are alive.
trap '' HUP INT TERM
while read -r line && [ "$line" != end ]; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done

# Linux also shows those that left their groups. One may fork while it is looked for.
for _ in 1 2 3; do
  strays=$(grep -lsF "$1" /proc/[0-9]*/environ | cut -d/ -f3)
  [ -n "$strays" ] || break
  for stray in $strays; do kill -s KILL "$stray"; done
done
[ -z "$2" ] || rm -rf -- "$2"
