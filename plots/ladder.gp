# Implementations ranked by time, between the floor and the limit.
above = 24
eval named_rows
eval frame
eval row_notes
unset key
unset grid
cut = time_limit
eval row_line." linewidth 1.5 linecolor rgb alarm"
set label "limit" at first time_limit, graph 1 center offset 0,0.6 textcolor rgb alarm
if (floor_time > 0) {
  cut = floor_time
  eval row_line." linecolor rgb faint"
  set label "floor" at first floor_time, graph 1 center offset 0,0.6 textcolor rgb faint
}

plot for [i=1:|name|] $data using (only(i, $3)):(mark($1)):4:5 with xerrorbars \
       linecolor rgb colour(i) linewidth 1.5 pointtype marker(i) pointsize 1, \
     $data using (rough($3)):(mark($1)) @ring
