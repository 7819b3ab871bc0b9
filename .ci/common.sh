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

oracle_environment() {
  environment oracle python=3.12 numpy=2.5 scipy=1.18 ml_dtypes=0.5 nanobind=2.12 hypothesis=6.170 pytest=9.1
}

# Builds the oracle's modules, with more CMake arguments, and sets `python` to an interpreter that can import them.
build_oracle() {
  local folder=${oracle_folder:-build/oracle}
  python=$(oracle_environment)/bin/python
  cmake --preset oracle -B "$folder" -DPython_EXECUTABLE="$python" "$@"
  cmake --build "$folder" --parallel "$jobs" --target ${oracle_targets:-all}
  export PYTHONPATH=$PWD/$folder/tests/oracle:$PWD/tests/oracle HYPOTHESIS_STORAGE_DIRECTORY=$folder/hypothesis
}

# Runs the topics that are listed on the input with the given number of drawn cases, a topic to a process.
compare_with_numpy() {
  ORACLE_EXAMPLES=$1 OPENBLAS_NUM_THREADS=1 xargs -d '\n' -n 1 -P "$jobs" "$python" -m pytest --quiet -p no:cacheprovider |
    awk '{ print } / cases compared / { total += $1 } END { print total " cases in all" }'
}

run_oracle() {
  local python
  build_oracle
  project_files 'tests/oracle/test_*.py' | compare_with_numpy "$1"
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
