# Each solution's time on its slowest test (column 2) and, where column 6 is 1, on its worst input (column 3).
above = 24
entries = 2
eval keyed
eval named_rows
eval frame
eval row_notes
unset grid
set object rectangle from graph 0, 0 to first time_limit, graph 1 behind fillcolor rgb "#EEF7EE" fillstyle solid noborder
set arrow from first time_limit, graph 0 to first time_limit, graph 1 nohead linewidth 1.5 linecolor rgb alarm
set label "the limit" at first time_limit, graph 1 center offset 0,0.6 textcolor rgb alarm

plot $data using 2:(mark($1)):($3 - $2):(0) with vectors nohead linecolor rgb faint notitle, \
     $data using 2:(mark($1)) with points linecolor rgb "#0072B2" pointtype 7 pointsize 1 title "slowest test", \
     $data using ($6 == 1 ? $3 : NaN):(mark($1)) with points linecolor rgb "#D55E00" pointtype 5 pointsize 1 title "worst input"
