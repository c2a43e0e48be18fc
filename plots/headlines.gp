# The comparisons that the study exists for, as pairs of bars. Column 6 is 1 for the second of a pair.
plot_height = 190
below = 58
left_margin = 38
right_margin = edge
eval frame
unset key
unset xtics
unset grid
set xrange [0.3:2.6 * |group| + 0.1]
set yrange [0:most * 1.14]
set ytics nomirror out scale 0.5 offset 0.5,0
set arrow from graph 0, first time_limit to graph 1, first time_limit nohead front linewidth 1.5 linecolor rgb alarm
set label time_limit_label at graph 1, first time_limit right offset 0,0.6 textcolor rgb alarm
set for [g=1:|group|] label group[g] at first 2.6 * g - 1.1, graph 0 center offset 0,-1.8 font "sans-serif Bold,12"
set for [g=1:|group|] label timed[g] at first 2.6 * g - 1.1, graph 0 center offset 0,-2.7 font ",11" textcolor rgb faint

above_line(ms) = ms < time_limit && ms > time_limit - most / 8 ? time_limit : ms

plot $data using 2:3:(0.8):($6 > 0 ? 0x0072B2 : 0x9AA5B1) with boxes fillstyle solid noborder linecolor rgb variable, \
     $data using 2:(above_line($3)):(row_note($0)) with labels offset 0,0.6, \
     $data using 2:(0):(name[int($1)]) with labels offset 0,-0.7 font ",11"
