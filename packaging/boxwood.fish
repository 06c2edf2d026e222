# Completion of the boxwood command for fish.

set -l first -c boxwood -n __fish_use_subcommand -f
complete $first -a run -d 'Run a scene'
complete $first -a view -d 'Play a scene in a window'
complete $first -a new -d 'Start a project'
complete $first -l version -d 'Show the version'
complete -c boxwood -s h -l help -d 'Show help'

set -l scene -c boxwood -n '__fish_seen_subcommand_from run view'
complete $scene -s o -l output -r -d 'Save as SVG, PNG, PDF or JSON'
complete $scene -l frames -x -d 'Run this many frames, then end'
complete $scene -l input -r -d 'Replay recorded keys and pointer events'
complete $scene -l state -r -d 'Load and save storage'
complete $scene -l seed -x -d 'Seed math.random'
complete $scene -l mods -x -a '(__fish_complete_directories)' -d 'Load every mod in a folder'
complete $scene -l strict -d 'Fail if a mod does'
complete $scene -l time-limit -x -a none -d 'Seconds for each call into a script'
complete $scene -l memory-limit -x -a none -d 'Megabytes for the scene and its mods'
complete $scene -l trust -d 'Give the script all of the standard library'

complete -c boxwood -n '__fish_seen_subcommand_from view' -l record -r -d 'Record keys and pointer events'
complete -c boxwood -n '__fish_seen_subcommand_from new' -x -a '(__fish_complete_directories)'
