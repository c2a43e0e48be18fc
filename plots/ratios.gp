# Row by row, one time over another.
row_height = 36
eval named_rows
eval frame
eval row_notes
unset key
unset grid
set arrow from first 1, graph 0 to first 1, graph 1 nohead linecolor rgb faint

plot for [i=1:|name|] $data using (only(i, $3)):(mark($1)):4:5 with xerrorbars \
       linecolor rgb colour(i) pointtype marker(i) pointsize 0.8
