#!/usr/bin/env bash
# The shell that `fogwalk class` gives make. It puts the machine's compiler in the place of one that the machine lacks,
# and says so on standard error. It sees each recipe with its variables filled in, so no makefile need be edited.
# In a lenient build it also puts lenient.sh before each compiler.
rest=${!#} recipe=
start='(^|[;&|({`]|then |else |do |time |ccache )([[:space:]\\]|[A-Z_]+=[^[:space:]]* )*'
compiler='([[:alnum:]_./+-]*[/-])?(g\+\+|clang\+\+|c\+\+|gcc|clang|cc)(-?[0-9][0-9.]*)?'
pattern="$start($compiler)[[:space:]]"
while [[ $rest =~ $pattern ]]; do
  found=${BASH_REMATCH[0]} name=${BASH_REMATCH[3]} kind=${BASH_REMATCH[5]}
  recipe+=${rest%%"$found"*} rest=${rest#*"$found"}
  if [[ $name != -* ]]; then
    own=$name
    if ! command -v "$name" >/dev/null; then
      [[ $kind == *++ ]] && own=c++ || own=cc
      echo "fogwalk-replaced $name $own" >&2
    fi
    found="${found%"$name"?}${FOGWALK_LENIENT:+\$FOGWALK_LENIENT }$own "
  fi
  recipe+=$found
done
exec bash "${@:1:$#-1}" "$recipe$rest"
