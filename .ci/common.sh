# Shared by .ci/run and .ci/full, whose steps are the functions named step_*.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

clang_version=22.1.0
jobs=$(nproc)

# Prints the prefix, inside build/, of an environment with the given conda-forge packages. Installs it on first use.
environment() {
  local prefix=$PWD/build/tools/$1 conda log
  shift
  if [[ ! -f $prefix/installed || $(<"$prefix/installed") != "$*" ]]; then
    conda=$(command -v micromamba || command -v conda) || {
      echo "This step needs micromamba or conda on PATH, to install $*" >&2
      return 1
    }
    rm -rf "$prefix"
    log=$("$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" 2>&1) || {
      echo "$log" >&2
      return 1
    }
    echo "$*" >"$prefix/installed"
  fi
  echo "$prefix"
}

clang_environment() {
  environment clang clang-tools=$clang_version clangxx=$clang_version compiler-rt=$clang_version
}

# Lists the project's files that match the given git pathspecs, committed or not.
project_files() {
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -f $file ]]; then echo "$file"; fi
  done
}

# Runs the given steps in order, and stops at the first that fails.
run_steps() {
  local step start
  for step in "$@"; do
    if ! declare -F "step_$step" >/dev/null; then
      echo "No step '$step'. The steps are: $(compgen -A function step_ | sed 's/^step_//' | xargs)" >&2
      exit 2
    fi
  done
  for step in "$@"; do
    echo "== $step"
    start=$SECONDS
    "step_$step"
    echo "== $step passed in $((SECONDS - start)) s"
  done
}
