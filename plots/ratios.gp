# Two runs, row by row: the newer one's time over the older one's.
row_height = 22.0
right_margin = 34 + glyph * note_width
eval named_rows
eval frame
set arrow from first 1, graph 0 to first 1, graph 1 nohead linecolor rgb faint
do for [i=1:|name|] {
  set label note[i] at screen 1 - 16 / width, first i right font ",12"
  set arrow from graph 0, first i to graph 1, first i nohead back linecolor rgb "#EFEFEF"
}

plot for [i=1:|name|] $data using (only(i, $3)):1:4:5 with xerrorbars \
       linecolor rgb colour(i) pointtype marker(i) pointsize 0.8
