# Each program's time (column 3) and memory (column 2), in percent of their limits.
above = 24
entries = 1
eval keyed
eval named_rows
eval frame
eval row_notes
unset grid
set object rectangle from graph 0, 0 to first 100, graph 1 behind fillcolor rgb "#EEF7EE" fillstyle solid noborder
cut = 100
eval row_line." linewidth 1.5 linecolor rgb alarm"
set label "the limit" at first 100, graph 1 center offset 0,0.6 textcolor rgb alarm

plot $data using 3:(mark($1)):4:5 with xerrorbars linecolor rgb "#0072B2" pointtype 0 notitle, \
     $data using 3:(mark($1)) with points linecolor rgb "#0072B2" pointtype 7 pointsize 1 title "time", \
     $data using (rough($3)):(mark($1)) @ring, \
     $data using 2:(mark($1)) with points linecolor rgb "#D55E00" linewidth 1.5 pointtype 4 pointsize 1.1 title "memory"
