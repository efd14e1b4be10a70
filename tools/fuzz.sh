# Part of ./dev: runs the libFuzzer targets of fuzz/, seeded from the project's own files.
# shellcheck shell=bash

declare -rA fuzz_seeds=(
  [json]='*.json *.meta *.theme' [scene]='*.scene' [lua]='*.lua' [csv]='*.csv'
  [material]='*.material' [shader]='*.shader *.glsl' [clip]='*.clip' [animator]='*.animator'
  [gltf]='*.gltf *.glb' [fbx]='*.fbx' [obj]='*.obj *.mtl'
  [jpeg]='*.jpg' [tga]='*.tga' [pnm]='*.ppm *.pgm' [hdr]='*.hdr'
  [sound]='*.wav *.ogg *.flac' [recording]='*.rec' [cooked]='' [pack]='' [save]='*.save'
)

# seed_corpus TARGET FOLDER
seed_corpus() {
  local patterns project file
  mkdir -p "$2"
  if [[ $1 == cooked ]]; then
    for project in games/glimmer-isle examples/gallery; do
      build/release/bin/helio cook "$project" >/dev/null
      cp "$project"/.helio/cooked/* "$2"
    done
    return
  fi
  if [[ $1 == pack ]]; then
    project=$(mktemp -d)
    build/release/bin/helio new "$project/demo" >/dev/null
    build/release/bin/helio pack "$project/demo" --out "$2/demo.pack" >/dev/null
    build/release/bin/helio pack "$project/demo" --patch-from "$2/demo.pack" \
      --out "$2/patch.pack" >/dev/null
    rm -r "$project"
    return
  fi
  read -r -a patterns <<<"${fuzz_seeds[$1]}"
  while read -r -d '' file; do
    cp "$file" "$2/${file//\//_}"
  done < <(files "${patterns[@]}")
}

# fuzz_one SECONDS TARGET: what it finds stays in build/fuzz/TARGET, for the next run to go on from.
fuzz_one() {
  local folder=build/fuzz/$2
  seed_corpus "$2" "$folder/corpus"
  local -x LSAN_OPTIONS=suppressions=tools/sanitizers/leaks.txt
  if build/fuzz/bin/helio_fuzz "--target=$2" "-max_total_time=$1" -max_len=16384 -timeout=30 \
    -rss_limit_mb=4096 "-artifact_prefix=$folder/" "$folder/corpus" 2>"$folder/log"; then
    say "$2: $(tail -n 1 "$folder/log")"
  else
    tail -n 40 "$folder/log" >&2
    say "$2: failed; the whole report is in $folder/log"
    return 1
  fi
}

# fuzz [SECONDS [TARGET...]]
fuzz() {
  local seconds=${1:-600} target failed=0
  shift || true
  if (($# == 0)); then set -- "${!fuzz_seeds[@]}"; fi
  for target in "$@"; do
    if [[ ! -v fuzz_seeds[$target] || ! $seconds =~ ^[1-9][0-9]*$ ]]; then
      say "usage: ./dev fuzz [SECONDS [TARGET...]], where the targets are ${!fuzz_seeds[*]}"
      exit 2
    fi
  done
  use_environment fuzz tools/environments/fuzz.yml
  build release helio
  build fuzz helio_fuzz
  for target in "$@"; do
    fuzz_one "$seconds" "$target" || failed=1
  done
  return "$failed"
}
