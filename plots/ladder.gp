# Implementations ranked by time, between the floor and the limit.
row_height = 36.0
top_margin = 92
right_margin = 34 + glyph * note_width
eval named_rows
eval frame
set arrow from first time_limit, graph 0 to first time_limit, graph 1 nohead linewidth 1.5 linecolor rgb alarm
set label time_limit_label at first time_limit, graph 1 center offset 0,0.7 textcolor rgb alarm
if (floor_time > 0) {
  set arrow from first floor_time, graph 0 to first floor_time, graph 1 nohead dashtype 2 linecolor rgb faint
  set label floor_label at first floor_time, graph 1 center offset 0,0.7 textcolor rgb faint
}
do for [i=1:|name|] {
  set label note[i] at screen 1 - 16 / width, first i right
  set arrow from graph 0, first i to graph 1, first i nohead back linecolor rgb "#E6E6E6"
}

plot for [i=1:|name|] $data using (only(i, $3)):1:4:5 with xerrorbars \
       linecolor rgb colour(i) linewidth 1.5 pointtype marker(i) pointsize 1.1
