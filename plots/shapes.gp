# A heat map of implementation by shape. Column 6 is 0 for a run that was stopped.
row_height = 46.0
top_margin = 92
bottom_margin = 52
right_margin = 16
eval named_rows
eval frame
unset border
unset grid
unset xtics
unset colorbox
set xrange [0.5:|shape| + 0.5]
set for [j=1:|shape|] label shape[j] at first j, graph 1 center offset 0,0.7 font ",11"
set palette defined (0 "#FFFDF2", 1 "#FDE3A7", 2 "#F4A261")
set cbrange [log(least) - 0.01:log(most) + 0.01]
set label "Red: over the ".sprintf("%g", time_limit)." ms limit" at screen 1 - 16 / width, 34 / height right \
  font ",12" textcolor rgb alarm
short(value) = sprintf(value < 9.995 ? "%.2f" : value < 99.95 ? "%.1f" : "%.0f", value)

plot $data using 2:1:(0.485):(0.47):(log($3)) with boxxyerror fillstyle solid noborder fillcolor palette, \
     $data using 2:($1 - 0.15 * $6):(row_note($0)):($3 >= time_limit ? 0xB00020 : 0) with labels textcolor rgb variable, \
     $data using 2:($1 + 0.22):($6 > 0 ? short($4)."–".short($5) : "") with labels font ",10" textcolor rgb "#444444"
