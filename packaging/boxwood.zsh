#compdef boxwood
# Completion of the boxwood command for zsh.

local context state state_descr line
local -A opt_args
local -a options_of_scenes=(
  '*'{-o+,--output=}'[save as SVG, PNG, PDF or JSON]:file:_files'
  '--frames=[run this many frames, then end]:frames: '
  '--input=[replay recorded keys and pointer events]:file:_files'
  '--state=[load and save storage]:file:_files'
  '--seed=[seed math.random]:seed: '
  '*--mods=[load every mod in a folder]:folder:_files -/'
  '--strict[fail if a mod does]'
  '--time-limit=[limit each call into a script]:seconds:(none)'
  '--memory-limit=[limit the scene and its mods]:megabytes:(none)'
  '--trust[give the script all of the standard library]'
  '(- *)'{-h,--help}'[show help]'
  '*:scene:_files'
)

_arguments \
  '(- : *)'{-h,--help}'[show help]' \
  '(- : *)--version[show the version]' \
  '1:command:((run\:"run a scene" view\:"play a scene in a window" new\:"start a project"))' \
  '*:: :->rest' && return

[[ $state == rest ]] || return
case $words[1] in
  run) _arguments -S $options_of_scenes ;;
  view) _arguments -S $options_of_scenes '--record=[record keys and pointer events]:file:_files' ;;
  new) _arguments '1:folder:_files -/' ;;
esac
