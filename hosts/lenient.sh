#!/usr/bin/env bash
# Runs a compiler's command so that code which built on another machine builds here.
kit=${0%/*} words=()
while (($#)); do
  case $1 in
    -W[alp],*) words+=("$1") ;;
    # Warnings, some of which only clang knows, and what only a Mac takes.
    -W* | -pedantic* | -stdlib=*) ;;
    -undefined) shift ;;
    # Git keeps no empty folder.
    -o) mkdir -p "$(dirname "$2")" && words+=(-o) ;;
    *) words+=("$1") ;;
  esac
  shift
done
words+=(-w -fPIC -idirafter "$kit/include")
# The headers come second, since their names may clash with those of a program that does not need them.
"${words[@]}" 2>/dev/null || exec "${words[@]}" -include "$kit/usual-headers.h"
